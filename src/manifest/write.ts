// Makes a manifest and its signature file from checked arguments, for the entry and the command alike.
import { invalidArgument, QteslaError } from '../errors.js';
import { fingerprint } from '../keys/index.js';
import type { Bytes, Context, Long } from '../types.js';
import { encodeManifest, MAX_MANIFEST_BYTES, type Manifest, timeOf } from './format.js';
import { asList, encodeSignatures, readSignatures } from './signatures.js';
import type { ManifestSigner, SignedManifest } from './types.js';

export async function signHashes(
  { hashes, comment }: Pick<Manifest, 'hashes' | 'comment'>,
  signer: ManifestSigner,
  options: Context & Long,
): Promise<SignedManifest> {
  const key = await fingerprint(signer.publicKey);
  const manifest = encodeManifest({ key, signed: timeOf(new Date()), comment, hashes });
  if (manifest.length > MAX_MANIFEST_BYTES) {
    throw invalidArgument('The manifest would have over 64 MiB. Share the files among several.');
  }
  return { manifest, signature: await signer.sign(manifest, options) };
}

/** The signature file with one more line, or a new one for this key. `maker` is the manifest's `key`. */
export async function cosign(
  { content, maker }: { content: Uint8Array; maker: string },
  signatureFile: Uint8Array,
  signer: ManifestSigner,
  context: Uint8Array,
): Promise<Bytes> {
  const signatures = readSignatures(signatureFile);
  if ('cause' in signatures) {
    const message = `The signature file can't be read: ${signatures.cause}.`;
    throw new QteslaError('ERR_MANIFEST_SIGNATURE', message);
  }
  const list = new Map(asList(signatures, maker));
  list.set(await fingerprint(signer.publicKey), await signer.sign(content, { context }));
  return encodeSignatures(list, maker);
}
