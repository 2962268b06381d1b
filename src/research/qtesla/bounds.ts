// The tests that an attempt must pass before its z may be released.
import { at, type Poly } from '../ring.js';
import { low, roundingLimits } from '../rounding.js';
import type { Parameters } from './parameters.js';

/** The first coefficient that failed a test. */
export interface Rejection {
  test: 'z' | 'low(w)' | 'w';
  /** Which w_i, counted from 0. It is 0 for z. */
  polynomial: number;
  index: number;
  value: number;
  /** The largest magnitude that passes. */
  limit: number;
}

/** The largest magnitude that passes each test. */
export function limits(
  set: Pick<Parameters, 'q' | 'B' | 'd' | 'L'>,
): Record<Rejection['test'], number> {
  // Beyond B - L, how likely a value of z is would depend on s.
  return { z: set.B - set.L, ...roundingLimits(set) };
}

export function findRejection(set: Parameters, z: Poly, w: Poly[]): Rejection | undefined {
  function check(test: Rejection['test'], f: Poly, polynomial: number): Rejection | undefined {
    const limit = limits(set)[test];
    const index = f.findIndex((x) => Math.abs(x) > limit);
    return index < 0 ? undefined : { test, polynomial, index, value: at(f, index), limit };
  }
  let rejection = check('z', z, 0);
  for (const [i, wi] of w.entries()) {
    rejection ??= check('low(w)', low(wi, set.d), i) ?? check('w', wi, i);
  }
  return rejection;
}
