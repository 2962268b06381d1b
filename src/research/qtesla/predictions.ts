// qTESLA's acceptance rates, by counting rather than by running it.
import type { Exploration, QteslaParameters } from '../types.js';
import { limits } from './bounds.js';
import { logBinomials } from './counting.js';
import { magnitudeChances } from './parameters.js';

/** Counting takes time as (sigma sqrt(h))^3. Beyond this, sigma and L are scaled down to estimate. */
const WIDEST = 160;
/** Cases less likely than this are left out. */
const NEGLIGIBLE = 1e-15;

const sum = (terms: readonly number[]): number => terms.reduce((a, b) => a + b, 0);

/** The chances of 0 to `most` successes in n trials. */
function binomial(n: number, p: number, most: number): number[] {
  const logPower = (x: number, exponent: number): number => exponent && exponent * Math.log2(x);
  return logBinomials(n, most).map(
    (ways, i) => 2 ** (ways + logPower(p, i) + logPower(Math.max(1 - p, 0), n - i)),
  );
}

/** The distribution of a sum, up to `most`, from those of its two terms. */
function convolve(f: number[], g: number[], most: number): number[] {
  const out = new Array<number>(Math.min(f.length + g.length - 1, most + 1)).fill(0);
  f.forEach((x, i) => {
    for (let j = 0; j < g.length && i + j < out.length; j++) {
      out[i + j] = (out[i + j] as number) + x * (g[j] as number);
    }
  });
  while (out.length > 1 && (out.at(-1) as number) < NEGLIGIBLE) out.pop();
  return out;
}

/**
 * The chance that the h largest of n Gaussian magnitudes sum to at most L. If the h-th largest is t
 * and j are larger, then they sum to h t and the amounts by which those j exceed t.
 */
function keptRate({ n, h, sigma, L }: QteslaParameters): number {
  const scale = Math.min(WIDEST / (sigma * Math.sqrt(h)), 1);
  const chances = magnitudeChances(sigma * scale).filter((chance) => chance > NEGLIGIBLE);
  let rate = 0;
  chances.forEach((atT, t) => {
    const spare = Math.floor((L + 0.5) * scale) - h * t;
    if (spare < 0) return;
    const [upToT, beyond] = [sum(chances.slice(0, t + 1)), chances.slice(t + 1)];
    const aboveT = sum(beyond);
    // Exactly j exceed t, and at least h - j of the others equal it.
    const cases = binomial(n, aboveT, h - 1).map(
      (chance, j) => chance * Math.max(1 - sum(binomial(n - j, atT / upToT, h - j - 1)), 0),
    );
    if (sum(cases) < NEGLIGIBLE) return;
    const excess = [0, ...beyond.map((chance) => chance / aboveT)];
    let excessOfJ = [1];
    for (const chance of cases) {
      rate += chance * sum(excessOfJ);
      excessOfJ = convolve(excessOfJ, excess, spare);
    }
  });
  return Math.min(rate, 1);
}

/** How many x with |x| <= most have |low(x)| <= lowLimit. */
function countSafe(most: number, lowLimit: number, d: number): number {
  if (most < 0 || lowLimit < 0) return 0;
  const [periods, rest] = [Math.floor((most + 1) / 2 ** d), (most + 1) % 2 ** d];
  const inRest = Math.min(rest, lowLimit + 1) + Math.max(rest - (2 ** d - lowLimit), 0);
  return 2 * (periods * (2 * lowLimit + 1) + inRest) - 1;
}

/** Takes the coefficients of the w_i to be uniform and independent, as the paper does. */
export function predictAcceptance(set: QteslaParameters): Exploration['acceptance'] {
  const { n, k, q, B, d } = set;
  const limit = limits(set);
  const z = (Math.max(2 * limit.z + 1, 0) / (2 * B + 1)) ** n;
  const w = (countSafe(Math.floor(limit.w), limit['low(w)'], d) / q) ** (n * k);
  return { keygen: keptRate(set), z, w, sign: z * w };
}
