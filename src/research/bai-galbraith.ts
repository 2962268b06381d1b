// What TESLA, ring-TESLA and TESLA# all take from Bai and Galbraith's scheme.
import { concatBytes } from '@noble/hashes/utils.js';
import { firstKept } from './algorithms.js';
import { bitsFor, pack, reader, unpackSigned } from './packing.js';
import { type Poly, within } from './ring.js';
import { low, roundingLimits } from './rounding.js';
import type { Source } from './samplers.js';
import { stream } from './streams.js';

export interface AncestorParameters {
  readonly name: string;
  readonly n: number;
  readonly q: number;
  readonly sigma: number;
  /** How many coefficients of a challenge are not zero. */
  readonly omega: number;
  /** The largest allowed `weight` of an e_i, or of a row of E. Infinity if there is no checkE. */
  readonly L: number;
  /** The coefficients of y lie in [-B, B], and those of z in [-(B-U), B-U]. */
  readonly B: number;
  readonly U: number;
  /** How many low bits rounding drops. */
  readonly d: number;
  /** The bits of a stored secret coefficient, its sign included. */
  readonly secretBits: number;
}

/**
 * Returns a function that draws secrets, each from the next nonce, until one is acceptable. The
 * papers restart the whole key instead. The draws are independent, so the distribution is the same.
 */
export function secretsFrom(key: Uint8Array, sample: (source: Source) => Poly) {
  let nonce = 0;
  const draw = (): Poly => sample(stream(key, nonce++));
  return (acceptable?: (f: Poly) => boolean) => firstKept(draw, acceptable);
}

/** The test on w with its later fix, after which the verifier is sure to round as the signer did. */
export function roundsSafely(w: Poly, set: { q: number; d: number; L: number }): boolean {
  const limits = roundingLimits(set);
  return within(low(w, set.d), limits['low(w)']) && within(w, limits.w);
}

/** A signature is z, then the hash from which its challenge comes. */
export function signatureFormat({ n, B, U }: AncestorParameters, hashLength: number) {
  const zBits = bitsFor(2 * (B - U) + 1);
  return {
    length: (n * zBits) / 8 + hashLength,
    encode: (z: Poly, hash: Uint8Array): Uint8Array => concatBytes(pack(z, zBits), hash),
    decode(bytes: Uint8Array): { z: Poly; hash: Uint8Array } {
      const next = reader(bytes);
      return { z: unpackSigned(next((n * zBits) / 8), zBits), hash: next(hashLength) };
    },
  };
}
