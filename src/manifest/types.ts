import type { HybridSigner, HybridVerifier } from '../hybrid/types.js';
import type { BlobLike, BytesLike } from '../internal/types.js';
import type { Bytes, Long, Message, Signer, Verifier } from '../types.js';

/** A prepared secret key, plain or hybrid. */
export type ManifestSigner = Signer | HybridSigner;

/** A prepared public key, plain or hybrid. */
export type ManifestVerifier = Verifier | HybridVerifier;

/** The content of a manifest or of its signature file. A string stands for its UTF-8 bytes. */
export type ManifestFile = BytesLike | string | BlobLike;

/** The options of `addSignature`. */
export interface ManifestContext {
  /**
   * 1 to 237 bytes that name the product, so that its release is void as another's. All who sign
   * or verify must give the same. It may be left out, but not be `undefined`.
   */
  context?: Uint8Array | string;
}

/** The options of `verifyManifest`. Each may be left out, but none may be `undefined`. */
export interface VerifyManifestOptions extends ManifestContext {
  /** How many distinct keys must have signed: from 1, the default, to as many as are given. */
  threshold?: number;
  /** Refuses a manifest that was signed earlier. Give the `signed` of the release that is installed. */
  notBefore?: Date;
}

/** The options of `signManifest`. `onProgress` is told the bytes that are done, of all the files. */
export interface SignManifestOptions extends ManifestContext, Long {
  /** One signed line, such as the version. It may have no control character. */
  comment?: string | undefined;
}

/** The two files that go with a release. */
export interface SignedManifest {
  /** Text that `sha512sum -c` also reads. */
  manifest: Bytes;
  /** A lone signature, to be saved under the manifest's name with `.sig` added. */
  signature: Bytes;
}

/** A manifest that enough trusted keys have signed. */
export interface Release {
  /** When the manifest was made, to the second, by its maker's clock. */
  readonly signed: Date;
  /** The signed comment, if there is one. */
  readonly comment: string | undefined;
  /** The listed files, in the manifest's order. On Windows, open none that has `\` or `:`. */
  readonly paths: string[];
  /** The fingerprints of the given keys that signed, in the order in which they were given. */
  readonly signers: string[];

  /**
   * Resolves if the message is the file that is listed under this path. It is read once, in constant
   * memory. Use none of it until then.
   *
   * @param path Exactly as in `paths`, with any folders.
   * @throws `ERR_MANIFEST_FILE` if the path is not listed, or the content has another hash.
   */
  verifyFile(path: string, message: Message, options?: Long): Promise<void>;
}
