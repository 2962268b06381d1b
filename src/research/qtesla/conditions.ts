// The requirements of the qTESLA paper's Table 1, and from its section 3.1 that q is prime.
import type { Exploration, QteslaParameters } from '../types.js';
import { logBinomials, logSum } from './counting.js';

type Condition = Exploration['conditions'][number];
const { log2, max, min } = Math;

function leastFactor(q: number): number {
  for (let factor = 2; factor * factor <= q; factor++) if (q % factor === 0) return factor;
  return q;
}

const nearestPowerOfTwo = (x: number): number => 2 ** Math.round(log2(x));

/** log2 of |ΔS| |ΔL| |ΔH|, the differences of two z, of two w that round alike and of two challenges. */
function logDifferences({ n, k, h, L, B, d }: QteslaParameters): number {
  const terms = logBinomials(k * n, 2 * h).flatMap((first, twiceI) =>
    twiceI % 2 === 1
      ? []
      : logBinomials(k * n - twiceI, h - twiceI / 2).map(
          (second, j) => first + twiceI + second + j,
        ),
  );
  return n * log2(4 * max(B - L, 0) + 1) + n * k * log2(2 ** d + 1) + logSum(terms);
}

/** log2 of 2^(4λ + nkd) 4 q_s^3 (q_s + q_h)^2, with section 3.1's numbers of queries. */
function logReduction({ lambda, n, k, d }: QteslaParameters): number {
  const [signs, hashes] = [min(lambda / 2, 64), min(lambda, 128)];
  return 4 * lambda + n * k * d + 2 + 3 * signs + 2 * logSum([signs, hashes]);
}

export function checkConditions(set: QteslaParameters): Condition[] {
  const { lambda, kappa, n, k, q, h, L, B, d, M, bGenA } = set;
  const test =
    (relation: (value: number, bound: number) => boolean) =>
    (name: string, requirement: string, value: number, bound: number): Condition => ({
      name,
      requirement,
      value,
      bound,
      holds: relation(value, bound),
    });
  const equal = test((value, bound) => value === bound);
  const above = test((value, bound) => value > bound);
  const atLeast = test((value, bound) => value >= bound);
  const near = test((value, bound) => Math.abs(value - bound) <= max(bound / 100, 1));
  const [logKeys, reduction] = [n * k * log2(q), logReduction(set)];
  const logChallenges = h + (logBinomials(n, h)[h] as number);
  const leastB = (M ** (1 / n) + 2 * L - 1) / (2 * (1 - M ** (1 / n)));
  const leastD = log2((2 * L + 1) / (1 - M ** (1 / (n * k))));

  return [
    equal('n-power-of-two', 'n = a power of two', n, nearestPowerOfTwo(n)),
    equal('q-prime', 'the least factor of q = q', leastFactor(q), q),
    equal('q-ntt', 'q mod 2n = 1', q % (2 * n), 1),
    above('q-above-B', 'q > 2B', q, 2 * B),
    above('q-above-d', 'q > 2^(d+1)', q, 2 ** (d + 1)),
    atLeast('q-differences', 'log2 q^(nk) ≥ log2(#ΔS #ΔL #ΔH)', logKeys, logDifferences(set)),
    atLeast('q-reduction', 'log2 q^(nk) ≥ log2(2^(4λ+nkd) 4 qs^3 (qs+qh)^2)', logKeys, reduction),
    atLeast('h-challenges', 'log2(2^h C(n, h)) ≥ 2λ', logChallenges, 2 * lambda),
    atLeast('kappa', 'κ ≥ λ', kappa, lambda),
    near('B-power-of-two', 'B ≈ a power of two, within 1%', B, nearestPowerOfTwo(B)),
    atLeast('B-acceptance', 'B ≥ (M^(1/n) + 2L − 1) / (2 (1 − M^(1/n)))', B, leastB),
    above('d-above-B', 'd > log2 B', d, log2(B)),
    atLeast('d-acceptance', 'd ≥ log2((2L + 1) / (1 − M^(1/nk)))', d, leastD),
    above('bGenA', 'bGenA > 0', bGenA, 0),
  ];
}
