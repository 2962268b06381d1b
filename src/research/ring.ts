// Arithmetic in Z_q[x]/(x^n + 1), for a prime q up to 2^31 - 2^16 and a power of two n.
import { once } from './once.js';

export type Poly = Int32Array;

export interface RingParameters {
  readonly n: number;
  readonly q: number;
  /** A primitive 2n-th root of 1 mod q. */
  readonly psi: number;
}

/** f_j, for a j that is known to be in range. */
export const at = (f: Poly, j: number): number => f[j] as number;

/** The representative of x mod m in (-m/2, m/2]. Exact for |x| below 2^51. */
export const centre = (x: number, m: number): number => x - m * Math.ceil(x / m - 0.5);

/** Whether no coefficient is larger than `limit` in magnitude. */
export const within = (f: Poly, limit: number): boolean => f.every((x) => Math.abs(x) <= limit);

/** The sum of the h largest absolute coefficients. It bounds f c for any c of h coefficients ±1. */
export function weight(f: Poly, h: number): number {
  const ascending = f.map(Math.abs).sort();
  return ascending.subarray(-h).reduce((sum, x) => sum + x, 0);
}

/**
 * A representative of x y mod q, of magnitude below q + 2^12, for |x| < 2^32 and |y| < 2^31. Doubles
 * give the quotient to within a rounding, and the remainder fits the 32 bits that `imul` gets right.
 */
const times = (x: number, y: number, q: number): number =>
  (Math.imul(x, y) - Math.imul((x * y) / q, q)) | 0;

/** x % q, which engines are slow to find for numbers that may pass 32 bits. */
const reduce = (x: number, q: number): number => (x - Math.imul(x / q, q)) | 0;

/** g^((q-1)/2n), for the least g that makes it a primitive 2n-th root of 1. q must be 1 mod 2n. */
export function findPsi(n: number, q: number): number {
  function power(x: number, exponent: number): number {
    if (exponent === 0) return 1;
    const half = power(times(x, x, q), exponent >> 1);
    return exponent & 1 ? times(half, x, q) : half;
  }
  for (let g = 2; ; g++) {
    const psi = power(g, (q - 1) / (2 * n));
    if (centre(power(psi, n), q) === -1) return psi;
  }
}

function reverseBits(j: number, n: number): number {
  let reversed = 0;
  for (let bit = 1; bit < n; bit *= 2) reversed = 2 * reversed + (j & bit ? 1 : 0);
  return reversed;
}

/** Every result but an NTT has its coefficients in [-(q-1)/2, (q-1)/2]. */
export function createRing({ n, q, psi }: RingParameters) {
  /** Entry i is psi^rev(i). The blocks of the transform use them in order, from 1. */
  const twiddles = once(() => {
    const table = new Int32Array(n);
    for (let i = 0, x = 1; i < n; i++, x = times(x, psi, q)) table[reverseBits(i, n)] = x;
    return table;
  });

  /** NTT(f)[j] = f(psi^(2 rev(j) + 1)) */
  function ntt(f: Poly): Poly {
    const [out, table] = [f.slice(), twiddles()];
    for (let half = n >> 1, block = 1; half >= 1; half >>= 1) {
      for (let start = 0; start < n; start += 2 * half) {
        const twiddle = at(table, block++);
        for (let j = start; j < start + half; j++) {
          const x = at(out, j);
          const y = times(at(out, j + half), twiddle, q);
          out[j] = reduce(x + y, q);
          out[j + half] = reduce(x - y, q);
        }
      }
    }
    return out;
  }

  /** f g, given NTT(f) and NTT(g): multiplies them, divides by n, and undoes the layers. */
  function product(fHat: Poly, gHat: Poly): Poly {
    const [out, table, inverseOfN] = [new Int32Array(n), twiddles(), (1 - q) / n];
    for (let j = 0; j < n; j++) out[j] = times(times(at(fHat, j), at(gHat, j), q), inverseOfN, q);
    for (let half = 1, block = n - 1; half < n; half *= 2) {
      for (let start = 0; start < n; start += 2 * half) {
        // Read backwards, a layer's twiddles are their own inverses, negated.
        const twiddle = at(table, block--);
        for (let j = start; j < start + half; j++) {
          const x = at(out, j);
          const y = at(out, j + half);
          out[j] = reduce(x + y, q);
          out[j + half] = times(y - x, twiddle, q);
        }
      }
    }
    for (let j = 0; j < n; j++) out[j] = centre(at(out, j), q);
    return out;
  }

  return { ntt, product, ...createSums(q) };
}

/** Sums mod q, of polynomials or of plain vectors. */
export function createSums(q: number) {
  function combine(f: Poly, g: Poly, sign: number): Poly {
    const out = new Int32Array(f.length);
    for (let j = 0; j < f.length; j++) out[j] = centre(at(f, j) + sign * at(g, j), q);
    return out;
  }
  return {
    add: (f: Poly, g: Poly): Poly => combine(f, g, 1),
    subtract: (f: Poly, g: Poly): Poly => combine(f, g, -1),
  };
}
