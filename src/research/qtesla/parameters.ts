import type { GaussianParameters } from '../gaussian.js';
import { XOF_128, XOF_256, type Xof } from '../hashes.js';
import { findPsi, type RingParameters } from '../ring.js';
import type { QteslaParameters } from '../types.js';

/** A set, with what the paper leaves to an implementation. */
export interface Parameters extends QteslaParameters, RingParameters {
  readonly name: string;
  readonly xof: Xof;
  readonly gaussian: GaussianParameters;
}

/** The paper's Table 2. */
export const SETS = Object.freeze({
  'qTESLA-p-I': Object.freeze({
    lambda: 95,
    kappa: 256,
    n: 1024,
    k: 4,
    sigma: 8.5,
    q: 343576577,
    h: 25,
    L: 554,
    B: 2 ** 19 - 1,
    d: 22,
    M: 0.3,
    bGenA: 108,
  }),
  'qTESLA-p-III': Object.freeze({
    lambda: 160,
    kappa: 256,
    n: 2048,
    k: 5,
    sigma: 8.5,
    q: 856145921,
    h: 40,
    L: 901,
    B: 2 ** 21 - 1,
    d: 24,
    M: 0.3,
    bGenA: 180,
  }),
});

/** The authors' roots, by n and q. GenA gives NTTs, so the root is part of the format. */
const PUBLISHED_PSI: Record<string, number> = {
  '1024 343576577': 249751876,
  '2048 856145921': 89095543,
};

/** Whether a set takes p-III's SHAKE256 and sampling precision, or else p-I's. */
const isStrong = (lambda: number): boolean => lambda > 128;

/** The chance of each magnitude of a Gaussian sample, as far out as any table goes. */
export function magnitudeChances(sigma: number): number[] {
  const masses = Array.from(
    { length: Math.ceil(15 * sigma) },
    (_, x) => Math.exp(-(x * x) / (2 * sigma * sigma)) * (x === 0 ? 1 : 2),
  );
  const total = masses.reduce((sum, mass) => sum + mass);
  return masses.map((mass) => mass / total);
}

/** Section 5.1: the table ends where the chance beyond it is below its precision, from Table 3. */
export function gaussianFor({ lambda, sigma }: QteslaParameters): GaussianParameters {
  const [words, precision] = isStrong(lambda) ? [4, 125] : [2, 63];
  const chances = magnitudeChances(sigma);
  for (let size = chances.length, tail = 0; ; size--) {
    tail += chances[size - 1] as number;
    if (tail >= 2 ** -precision) return { sigma, size, words };
  }
}

/** q must be a prime that is 1 mod 2n. */
export function completeSet(name: string, set: QteslaParameters): Parameters {
  const { lambda, n, q } = set;
  return {
    ...set,
    name,
    psi: PUBLISHED_PSI[`${n} ${q}`] ?? findPsi(n, q),
    xof: isStrong(lambda) ? XOF_256 : XOF_128,
    gaussian: gaussianFor(set),
  };
}

export const P1 = /* @__PURE__ */ completeSet('qTESLA-p-I', SETS['qTESLA-p-I']);
export const P3 = /* @__PURE__ */ completeSet('qTESLA-p-III', SETS['qTESLA-p-III']);
