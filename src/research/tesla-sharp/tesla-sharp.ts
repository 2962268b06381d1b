// TESLA#, as its changes to ring-TESLA: no checkE, an exact test on w, its own sampler, and on
// request appendix C's fresh lattice. From Barreto, Longa, Naehrig, Ricardini and Zanon, "Sharper
// Ring-LWE Signatures", 2016; the sets are those of its section 4.
import { blake2b } from '@noble/hashes/blake2.js';
import type { Algorithms } from '../algorithms.js';
import type { AncestorParameters } from '../bai-galbraith.js';
import { at } from '../ring.js';
import { createRingScheme } from '../ring-tesla/core.js';
import { high } from '../rounding.js';
import { sharpSampler } from './sampler.js';

export interface TeslaSharpParameters extends Omit<AncestorParameters, 'sigma' | 'L'> {
  /** sigma = xi / sqrt(2 ln 2) */
  readonly xi: number;
  /** The bits of the hash in a signature. */
  readonly kappa: number;
}

export const TESLA_SHARP_1: TeslaSharpParameters = {
  name: 'TESLA#-I',
  n: 512,
  q: 2 ** 26 - 2 ** 16 + 1,
  xi: 158,
  omega: 19,
  B: 2 ** 24 - 2 ** 14,
  U: 8137,
  d: 24,
  kappa: 128,
  secretBits: 11,
};

export const TESLA_SHARP_2: TeslaSharpParameters = {
  name: 'TESLA#-II',
  n: 1024,
  q: 2 ** 28 - 2 ** 16 + 1,
  xi: 164,
  omega: 37,
  B: 2 ** 26 - 2 ** 14,
  U: 16349,
  d: 26,
  kappa: 256,
  secretBits: 11,
};

export function teslaSharp(set: TeslaSharpParameters, freshLattice: boolean): Algorithms {
  const { name, n, xi, d, kappa, secretBits } = set;
  return createRingScheme({
    ...set,
    name: freshLattice ? `${name} (fresh lattice)` : name,
    sigma: xi / Math.sqrt(2 * Math.LN2),
    L: Infinity,
    freshLattice,
    digestLength: blake2b.outputLen,
    hashLength: kappa / 8,
    startHash: (dkLen) => blake2b.create({ dkLen }),
    sampleSecret: sharpSampler(n, xi, 2 ** (secretBits - 1)),
    // Line 9 of Algorithm 2: the verifier will hash just what the signer did.
    accepts(w, v) {
      const signed = high(v, d);
      return high(w, d).every((x, j) => x === at(signed, j));
    },
  });
}
