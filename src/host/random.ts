import { QteslaError } from '../errors.js';
import { SEED_LENGTH } from '../sets.js';
import type { Bytes } from '../types.js';

/** The platform's secure source, which is the only one that this package uses. */
function randomSource(): { getRandomValues(out: Bytes): unknown } {
  const source = globalThis.crypto;
  if (typeof source?.getRandomValues === 'function') return source;
  throw new QteslaError(
    'ERR_NO_RANDOMNESS',
    'Making keys and signing need crypto.getRandomValues, which is missing here. ' +
      "Set globalThis.crypto to your platform's Web Crypto object. Verifying works without it.",
  );
}

const unfilled = (index: number): number => 0xa5 ^ index;

/** Only this verdict leaves, and it is the same for every working source. */
function matches(bytes: Bytes, expected: (index: number) => number | undefined): boolean {
  let difference = 0;
  for (let i = 0; i < bytes.length; i++)
    difference |= (bytes[i] as number) ^ (expected(i) as number);
  return difference === 0;
}

/** Fresh bytes for the caller to wipe. Refuses a stand-in that leaves its argument alone. */
export function freshSeed(): Bytes {
  const out = new Uint8Array(new ArrayBuffer(SEED_LENGTH));
  for (let i = 0; i < out.length; i++) out[i] = unfilled(i);
  randomSource().getRandomValues(out);
  if (matches(out, unfilled)) {
    throw new QteslaError('ERR_NO_RANDOMNESS', 'crypto.getRandomValues did not fill its argument.');
  }
  return out;
}

/** The same, and refuses a source that is stuck. Signing mixes in the key, but a key has only this. */
export function freshKeySeed(): Bytes {
  const seed = freshSeed();
  let other: Bytes | undefined;
  try {
    other = freshSeed();
    const isFlat = (draw: Bytes): boolean => matches(draw, () => draw[0]);
    if (!isFlat(seed) && !isFlat(other) && !matches(other, (i) => seed[i])) return seed;
    throw new QteslaError(
      'ERR_NO_RANDOMNESS',
      'crypto.getRandomValues is stuck: it repeats its bytes, so anyone could make the same key.',
    );
  } catch (error) {
    seed.fill(0);
    throw error;
  } finally {
    other?.fill(0);
  }
}
