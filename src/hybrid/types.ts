/// <reference lib="esnext.disposable" preserve="true" />

import type { BytesLike } from '../internal/types.js';
import type { Scheme, SchemeName, SchemeOptions, Signer, Verifier } from '../types.js';

/** The names of the two hybrids. */
export type HybridSchemeName = `${SchemeName}-Ed25519`;

/**
 * qTESLA and Ed25519 as one scheme: a signature is valid only if both its halves are.
 * Ed25519 is the platform's. Without it, calls reject with `ERR_BACKEND_UNAVAILABLE`.
 */
export interface HybridScheme
  extends Pick<
    Scheme,
    'lengths' | 'generateKeyPair' | 'getPublicKey' | 'sign' | 'verify' | 'verifyBatch' | 'backend'
  > {
  /** The hybrid's name. */
  readonly name: HybridSchemeName;

  /**
   * Checks and expands a secret key once, for many signatures.
   *
   * @param secretKey A raw key. Read a key file with `importKey` of `qtesla/keys` first.
   * @throws `ERR_INVALID_ARGUMENT` if the key is not bytes.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is damaged.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the platform has no Ed25519, or the back end can't run
   * here.
   */
  signer(secretKey: BytesLike): Promise<HybridSigner>;

  /**
   * Checks and expands a public key once, for many verifications.
   *
   * @param publicKey A raw key. Read a key file with `importKey` of `qtesla/keys` first.
   * @throws `ERR_INVALID_ARGUMENT` if the key is not bytes.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is not well formed.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the platform has no Ed25519, or the back end can't run
   * here.
   */
  verifier(publicKey: BytesLike): Promise<HybridVerifier>;

  /**
   * The same scheme with other options for its qTESLA half. Those left out keep their values.
   *
   * @throws `ERR_INVALID_ARGUMENT` at once, for an unknown option or back end, or a bad `threads`.
   */
  with(options: SchemeOptions): HybridScheme;
}

/** A prepared secret key. `destroy()` wipes the qTESLA half, and lets go of the platform's key. */
export interface HybridSigner
  extends Pick<Signer, 'publicKey' | 'sign' | 'signBatch' | 'destroy'>,
    Disposable,
    AsyncDisposable {
  /** The scheme that made it. */
  readonly scheme: HybridScheme;
}

/** A prepared public key. Any bad signature bytes give `false`, a wrong length too. */
export interface HybridVerifier extends Pick<Verifier, 'publicKey' | 'verify' | 'verifyBatch'> {
  /** The scheme that made it. */
  readonly scheme: HybridScheme;
}
