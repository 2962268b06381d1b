// A chameleon hash from Ring-SIS: CH(m, r) = b m + a_0 r_0 + ... + a_9 r_9, for short m and r. A
// collision is a short solution for (b, a). The a_i hide a gadget trapdoor, after Micciancio and
// Peikert, with which collisions are easy. These parameters are ours and carry no security claim.
import { concatBytes } from '@noble/hashes/utils.js';
import { SEED_LENGTH } from '../../sets.js';
import { invalidKey, readModQ } from '../key-checks.js';
import { bitsFor, packAll, packModQ, split, unpackSigned } from '../packing.js';
import { createRing, findPsi, type Poly } from '../ring.js';
import { type Source, uniformBelow, uniformWithin } from '../samplers.js';
import { derive, stream } from '../streams.js';

export const n = 1024;
const q = 856145921;
/** The gadget is (1, 16, ..., 16^7). */
export const DIGITS = 8;
export const DIGIT_BITS = 4;
/** r is this many polynomials, uniform over all signed numbers of R_BITS bits. */
export const WIDTH = DIGITS + 2;
export const R_BITS = 24;

export const ring = createRing({ n, q, psi: findPsi(n, q) });
const { ntt, add, subtract, product } = ring;

export const KEY_LENGTH = (DIGITS * n * bitsFor(q)) / 8 + SEED_LENGTH;
export const RANDOMNESS_LENGTH = (WIDTH * n * R_BITS) / 8;

/** As NTTs. a_0 is 1, and a_1 and b are uniform. */
export interface EvaluationKey {
  a: Poly[];
  b: Poly;
}

const constant = (value: number): Poly => new Int32Array(n).fill(value, 0, 1);

const uniform = (seed: Uint8Array, nonce: number): Poly =>
  uniformBelow(q, n, 32, stream(seed, nonce));

export const inner = (fHat: Poly[], g: Poly[]): Poly =>
  g.map((gi, i) => product(fHat[i] as Poly, ntt(gi))).reduce(add);

/** The paper's Gen. The trapdoor is ternary, and a_0 R0_i + a_1 R1_i + a_(i+2) = 16^i. */
export function generate(key: Uint8Array) {
  const ternary = (nonce: number): Poly[] =>
    split(uniformWithin(1, DIGITS * n, 32, stream(key, nonce)), n);
  const [R0, R1] = [ternary(0), ternary(1)];
  const seed = derive('chameleon seed', key);
  const a1 = uniform(seed, 0);
  const rest = R1.map((R1i, i) =>
    subtract(constant(2 ** (DIGIT_BITS * i)), add(R0[i] as Poly, product(a1, ntt(R1i)))),
  );
  return { ek: concatBytes(packModQ(rest, q), seed), trapdoor: { R0, R1 } };
}

/** `part` names the key that holds `ek`, for errors. */
export function readKey(ek: Uint8Array, part: string): EvaluationKey {
  const seed = ek.subarray(-SEED_LENGTH);
  const rest = readModQ(ek.subarray(0, -SEED_LENGTH), n, q, part);
  // An a_i of zero would leave its part of r out of the hash, free for anyone to change.
  if (rest.some((ai) => !ai.some(Boolean))) {
    throw invalidKey(`${part} is damaged or was wiped: its chameleon hash's key has a zero part.`);
  }
  return { a: [ntt(constant(1)), uniform(seed, 0), ...rest.map(ntt)], b: uniform(seed, 1) };
}

/** Every string of this length is a valid r, so uniform bytes are a uniform r. */
export function sampleRandomness(source: Source): Uint8Array {
  return packAll([uniformBelow(2 ** R_BITS, WIDTH * n, 32, source)], R_BITS);
}

export function evaluate({ a, b }: EvaluationKey, message: Poly, r: Poly[]): Poly {
  const padded = new Int32Array(n);
  padded.set(message);
  return inner([b, ...a], [padded, ...r]);
}

export const readRandomness = (r: Uint8Array): Poly[] => split(unpackSigned(r, R_BITS), n);

/** The paper's CH, for a message of up to n small entries. */
export const hash = (key: EvaluationKey, message: Poly, r: Uint8Array): Uint8Array =>
  packModQ([evaluate(key, message, readRandomness(r))], q);
