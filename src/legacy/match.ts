// The command imports this file too, to try several keys on one reading of a message.
import {
  type Backend,
  backendOf,
  Call,
  capture,
  checkKeyLength,
  checkMessage,
  checkSignature,
  performDigest,
  performHere,
  readCallOptions,
} from '../internal/index.js';
import { LEGACY_DIGEST_LENGTH } from '../sets.js';
import type { Scheme } from '../types.js';

/** The index of the first key that made this signature of the old form, or -1. */
export async function matchLegacy(
  scheme: Scheme,
  signature: unknown,
  message: unknown,
  publicKeys: readonly unknown[],
  options?: unknown,
): Promise<number> {
  const backend = backendOf(scheme) as Backend;
  const source = checkMessage(message, 'message');
  const call = new Call(readCallOptions(options, 'signal', 'onProgress'));
  const keys = publicKeys.map((key) => capture(checkKeyLength(key, scheme.name, 'publicKey')));
  const claimed = capture(checkSignature(signature, 'signature'));
  const digest = await performDigest(backend, call, source, {
    length: LEGACY_DIGEST_LENGTH,
    before: (engine) => engine.prepareVerifier(keys[0] as Uint8Array),
  });
  for (const [index, key] of keys.entries()) {
    const holds = performHere(backend, call, key, (engine) =>
      engine.verifyLegacy(claimed, digest, key),
    );
    if (await holds) return index;
  }
  return -1;
}
