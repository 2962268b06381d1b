// ring-TESLA: its two sets, from Table 1 of the paper, and its own test on w.
import { sha256 } from '@noble/hashes/sha2.js';
import type { Algorithms } from '../algorithms.js';
import { type AncestorParameters, roundsSafely } from '../bai-galbraith.js';
import { type Poly, within } from '../ring.js';
import { low } from '../rounding.js';
import { tableSampler } from '../streams.js';
import { createRingScheme } from './core.js';

export const RING_TESLA_1: AncestorParameters = {
  name: 'ring-TESLA-I',
  n: 512,
  q: 8399873,
  sigma: 30,
  omega: 11,
  L: 814,
  B: 2 ** 21 - 1,
  U: 993,
  d: 21,
  secretBits: 9,
};

export const RING_TESLA_2: AncestorParameters = {
  name: 'ring-TESLA-II',
  n: 512,
  q: 39960577,
  sigma: 52,
  omega: 19,
  L: 2766,
  B: 2 ** 22 - 1,
  U: 3173,
  d: 23,
  secretBits: 10,
};

/** `asPrinted` uses the paper's weaker test on w. Keys, attempts and the verifier are the same. */
export function ringTesla(set: AncestorParameters, asPrinted: boolean): Algorithms {
  const { name, n, sigma, L, d, secretBits } = set;
  /** Sees a carry into the high bits, but not that w has wrapped round q. */
  const printedTest = (w: Poly): boolean => within(low(w, d), 2 ** (d - 1) - L);

  const algorithms = createRingScheme({
    ...set,
    freshLattice: false,
    digestLength: sha256.outputLen,
    hashLength: sha256.outputLen,
    startHash: () => sha256.create(),
    sampleSecret: tableSampler(n, sigma, secretBits),
    accepts: asPrinted ? printedTest : (w) => roundsSafely(w, set),
  });
  return { ...algorithms, name: asPrinted ? `${name} (as printed)` : name };
}
