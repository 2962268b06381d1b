// Finds collisions in TESLAQ's chameleon hash with its trapdoor. Only the paper's proof needs one.
import { packAll, split } from '../../src/research/packing.ts';
import { high, low } from '../../src/research/rounding.ts';
import { uniformWithin } from '../../src/research/samplers.ts';
import { stream } from '../../src/research/streams.ts';
import {
  DIGIT_BITS,
  DIGITS,
  evaluate,
  inner,
  n,
  R_BITS,
  readRandomness,
  ring,
  WIDTH,
} from '../../src/research/tesla/chameleon.ts';

const { ntt, add, subtract } = ring;

/** Over 9 standard deviations of what the trapdoor adds to a coefficient of r. */
const MARGIN = 3072;

/** Polynomials x_i with coefficients in (-8, 8], for which the sum of 16^i x_i is u. */
function digitsOf(u) {
  let rest = u;
  return Array.from({ length: DIGITS }, () => {
    const digit = low(rest, DIGIT_BITS);
    rest = high(rest, DIGIT_BITS);
    return digit;
  });
}

/**
 * The paper's CH^-1: randomness with which `other` hashes as `message` does with `r`.
 *
 * It draws a mask from a slightly wider range than r's, adds the short correction that the trapdoor
 * gives, and starts again unless the sum is in range. Each answer comes from as many masks as any
 * other, so the result is uniform among them and, like TESLA's own z, hides what was added.
 */
export function collide(key, { R0, R1 }, [message, other], r, randomKey) {
  const target = evaluate(key, message, readRandomness(r));
  const [R0Hat, R1Hat, half] = [R0.map(ntt), R1.map(ntt), 2 ** (R_BITS - 1)];
  for (let nonce = 0; ; nonce++) {
    const mask = split(uniformWithin(half + MARGIN, WIDTH * n, 32, stream(randomKey, nonce)), n);
    const x = digitsOf(subtract(target, evaluate(key, other, mask)));
    const answer = [inner(R0Hat, x), inner(R1Hat, x), ...x].map((f, i) => add(f, mask[i]));
    if (answer.every((f) => f.every((y) => -half <= y && y < half))) return packAll(answer, R_BITS);
  }
}
