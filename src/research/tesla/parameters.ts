// Table 1 of "TESLA: Tightly-Secure Efficient Signatures from Standard Lattices", 2015.
import type { AncestorParameters } from '../bai-galbraith.js';

export interface TeslaParameters extends AncestorParameters {
  /** A, E and T have m rows of n entries. S has n. */
  readonly m: number;
}

export const TESLA_416: TeslaParameters = {
  name: 'TESLA-416',
  n: 416,
  m: 800,
  q: 2 ** 27 - 39,
  sigma: 114,
  omega: 20,
  L: 6042,
  B: 2 ** 23 - 1,
  U: 7138,
  d: 24,
  secretBits: 11,
};

export const TESLA_768: TeslaParameters = {
  name: 'TESLA-768',
  n: 768,
  m: 1376,
  q: 2 ** 28 - 57,
  sigma: 55,
  omega: 39,
  L: 5535,
  B: 2 ** 23 - 1,
  U: 4809,
  d: 24,
  secretBits: 10,
};
