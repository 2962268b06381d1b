// Bouncy Castle up to 1.65 wrote secret keys without their last field, g = G(t).
import { type Backend, backendOf, Call, performHere } from '../internal/index.js';
import type { Bytes } from '../types.js';
import { type AnyScheme, type DecodedKey, type KeyScheme, plainOf } from './key.js';
import { isShortKey } from './short-key.js';

/** Undefined for a hybrid, which has no old form. */
export function oldKeyLength(scheme: KeyScheme): number | undefined {
  const { name, lengths } = plainOf(scheme);
  return name === scheme.name ? lengths.secretKey - lengths.digest : undefined;
}

/** Makes the whole secret key of a seed, or of a key that lacks g, and wipes that. Others pass through. */
export async function completeKey(scheme: AnyScheme, decoded: DecodedKey): Promise<Bytes> {
  const { key } = decoded;
  const isSeed = isShortKey(decoded);
  if (!isSeed && key.length !== oldKeyLength(scheme)) return key;
  try {
    if (isSeed) return (await scheme.generateKeyPair({ seed: key })).secretKey;
    // The caller's scheme may be of another copy of this package, such as a `require`d one.
    const backend = (backendOf(scheme) ?? backendOf(plainOf(scheme))) as Backend;
    return await performHere(backend, new Call(), key, (engine, bytes) => engine.restoreG(bytes));
  } finally {
    key.fill(0);
  }
}
