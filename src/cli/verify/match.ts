// Finds which of several keys made a signature, reading the message once.
import { hybridVerify } from '../../hybrid/verify.js';
import { matchLegacy } from '../../legacy/match.js';
import { isPlain, plainOf } from '../schemes.js';
import type { PublicKey } from './public-keys.js';

/** `keys` has at least one, and all are of one scheme. */
export async function findSigner(
  signature: Uint8Array,
  message: AsyncIterable<Uint8Array>,
  keys: readonly PublicKey[],
  context: Uint8Array | string | undefined,
): Promise<PublicKey | undefined> {
  const { scheme } = keys[0] as PublicKey;
  const plain = plainOf(scheme);
  // A hybrid's context comes in after the digest.
  const digest = await plain.digest(message, isPlain(scheme) ? { context } : {});
  for (const candidate of keys) {
    const holds = isPlain(scheme)
      ? (await plain.verifier(candidate.key)).verifyDigest(signature, digest)
      : hybridVerify(plain, true)(signature, digest, candidate.key, { context });
    if (await holds) return candidate;
  }
  return undefined;
}

/** The same for the old form, which only plain schemes have. */
export async function findLegacySigner(
  signature: Uint8Array,
  chunks: AsyncIterable<Uint8Array>,
  keys: readonly PublicKey[],
): Promise<PublicKey | undefined> {
  const { scheme } = keys[0] as PublicKey;
  const publicKeys = keys.map(({ key }) => key);
  return keys[await matchLegacy(plainOf(scheme), signature, chunks, publicKeys)];
}
