// The discrete Gaussian, sampled by comparing a uniform number with a cumulative table.
import { once } from './once.js';
import { at, type Poly } from './ring.js';

/** 1 in fixed point, with far more bits than a table keeps. Unlike Math.exp, the same everywhere. */
export const ONE = 1n << 384n;

export interface GaussianParameters {
  readonly sigma: number;
  /** Magnitudes stay below this. */
  readonly size: number;
  /** The 32-bit words that one sample reads. */
  readonly words: number;
}

/** exp(-x) in fixed point, by its Taylor series. */
export function expMinus(x: bigint): bigint {
  let [sum, term] = [0n, ONE];
  for (let i = 1n; term !== 0n; i++) {
    sum += term;
    term = (-term * x) / (ONE * i);
  }
  return sum;
}

/** Entry j is the chance of a magnitude up to j, in 31-bit words, the most significant first. */
function cumulativeTable({ sigma, size, words }: GaussianParameters): Poly[] {
  // A double of 1 or more is a whole number of 2^-52.
  const scaled = BigInt(sigma * 2 ** 52);
  const twiceVariance = 2n * scaled * scaled; // Babel makes ** Math.pow, which takes no BigInt
  let mass = 0n;
  const masses = Array.from({ length: size }, (_, x) => {
    mass += expMinus(((BigInt(x * x) * ONE) << 104n) / twiceVariance) * (x === 0 ? 1n : 2n);
    return mass;
  });
  return masses.slice(0, -1).map((below) => {
    const word = (i: number): bigint => ((below << BigInt(31 * (i + 1))) / mass) & 0x7fffffffn;
    return Int32Array.from({ length: words }, (_, i) => Number(word(i)));
  });
}

/** Whether a table entry is at most the number made of the low 31 bits of the words at `start`. */
function isAtMost(entry: Poly, random: Poly, start: number): boolean {
  for (let i = 0; i < entry.length; i++) {
    const word = at(random, start + i) & 0x7fffffff;
    if (word !== at(entry, i)) return at(entry, i) < word;
  }
  return true;
}

/** Returns a function that turns uniform words into one sample for every `words` of them. */
export function createGaussian(parameters: GaussianParameters): (random: Poly) => Poly {
  const { words } = parameters;
  const getTable = once(() => cumulativeTable(parameters));

  return (random) => {
    const table = getTable();
    return new Int32Array(random.length / words).map((_, j) => {
      // The magnitude is how many entries are at most the uniform number.
      let least = 0;
      for (let most = table.length; least < most; ) {
        const middle = (least + most) >> 1;
        if (isAtMost(table[middle] as Poly, random, j * words)) least = middle + 1;
        else most = middle;
      }
      return at(random, j * words) < 0 ? -least : least;
    });
  };
}
