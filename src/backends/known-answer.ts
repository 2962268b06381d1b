// Some addons are built for machines that nobody tested them on, and an engine can compile
// WebAssembly wrongly. A wrong key or signature can give the secret key away.
import { equalPublicBytes } from '../encoding/bytes.js';
import { QteslaError } from '../errors.js';
import { DIGEST_LENGTH, SEED_LENGTH } from '../sets.js';
import type { Bytes } from '../types.js';
import type { Engine } from './engine.js';

/**
 * By the length of a signature. `fill` is every byte of the seed and of the randomness, chosen to
 * need few attempts. `answer` is how the signature's digest starts, and depends on the whole key pair.
 */
const CASES: Record<number, { fill: number; answer: number[] }> = {
  2592: { fill: 241, answer: [112, 91, 251, 25, 15, 180, 209, 177] },
  5664: { fill: 103, answer: [217, 129, 136, 166, 245, 201, 218, 78] },
};

/** Makes a key pair, signs a digest of zeros, and verifies for that digest and for another. */
export function givesKnownAnswer(engine: Engine, signatureLength: number): boolean {
  const known = CASES[signatureLength];
  if (!known) return false;
  const random = new Uint8Array(SEED_LENGTH).fill(known.fill);
  const zeros = { message: new Uint8Array(DIGEST_LENGTH), hashed: true, context: undefined };
  try {
    const { publicKey, secretKey } = engine.generateKeyPair(random);
    const verifier = engine.prepareVerifier(publicKey);
    const signature = engine.sign([
      { ...zeros, kind: 'sign', secretKey, prepared: false, random },
    ])[0] as Bytes;
    const digest = engine.digest([signature]);
    const judgesRightly = (key: Uint8Array, prepared: boolean): boolean => {
      const valid = { ...zeros, kind: 'verify', publicKey: key, prepared, signature } as const;
      return `${engine.verify([valid, { ...valid, message: digest }])}` === 'true,false';
    };
    return (
      known.answer.every((byte, i) => digest[i] === byte) &&
      judgesRightly(verifier, true) &&
      judgesRightly(publicKey, false) &&
      // Last, as an operation on secrets leaves the stack clear.
      equalPublicBytes(engine.getPublicKey(secretKey), publicKey)
    );
  } catch (error) {
    // A bad status or a trap is the code's fault. A lack of stack or memory is not.
    if (error instanceof QteslaError || (error as Error).name === 'RuntimeError') return false;
    throw error;
  }
}
