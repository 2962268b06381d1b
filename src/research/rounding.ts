// Splits each centred coefficient x as high 2^d + low, with low in (-2^(d-1), 2^(d-1)].
import { at, type Poly } from './ring.js';

export function high(f: Poly, d: number): Poly {
  const out = new Int32Array(f.length);
  for (let j = 0; j < f.length; j++) out[j] = (at(f, j) + (1 << (d - 1)) - 1) >> d;
  return out;
}

export function low(f: Poly, d: number): Poly {
  const out = high(f, d);
  for (let j = 0; j < f.length; j++) out[j] = at(f, j) - (at(out, j) << d);
  return out;
}

/** The largest magnitudes at which w is sure to round as w + e does, whenever |e| <= L. */
export function roundingLimits({ q, d, L }: { q: number; d: number; L: number }) {
  return {
    /** Further out, e could have carried into the high bits. */
    'low(w)': 2 ** (d - 1) - L - 1,
    /** Further out, e could have wrapped round q. TESLA and ring-TESLA as printed lack this. */
    w: (q - 1) / 2 - L - 1,
  };
}
