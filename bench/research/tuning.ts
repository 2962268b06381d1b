// The tuning study of qTESLA-p-III: what L does to the attempts of key generation and of signing.
import { createQtesla, exploreParameters, parameterSets } from 'qtesla/research';
import { findRejection } from '../../src/research/qtesla/bounds.js';
import { buildQtesla } from '../../src/research/qtesla/explorer.js';
import { P3 } from '../../src/research/qtesla/parameters.js';
import { createReference } from '../../src/research/qtesla/scheme.js';
import { makeKeys } from './counts.js';
import { plot } from './plot.js';
import { type Report, rate, type Scale, seedFor, show, table, transform, whole } from './report.js';

const [PUBLISHED, TUNED] = [901, 929];
const range = (from: number, to: number, step: number): number[] =>
  Array.from({ length: (to - from) / step + 1 }, (_, i) => from + i * step);

/** The study's own range and step, its two ends of interest, and some way beyond. */
const SWEEP = [...range(880, 940, 4), PUBLISHED, TUNED, 955, 970, 985].sort((a, b) => a - b);

const setWith = (L: number) => ({ ...parameterSets['qTESLA-p-III'], L });
const explore = (L: number) => exploreParameters(setWith(L));

/**
 * How many of the same attempts pass at each L. L changes only the tests, so a key that is light
 * enough for the least L makes the same attempts under all, and neighbours differ by no chance.
 */
async function passingAttempts(count: number): Promise<number[]> {
  const lightest = createQtesla(setWith(Math.min(...SWEEP)));
  const { secretKey } = await lightest.generateKeyPair({ seed: seedFor('sweep') });
  const attempts = createReference(P3).attempter(secretKey);
  let passed = SWEEP.map(() => 0);
  for (let i = 0; i < count; i++) {
    const { z, w } = attempts(new Uint8Array(40), seedFor('sweep', i)).next().value;
    const firstFailing = SWEEP.findIndex((L) => findRejection({ ...P3, L }, z, w));
    passed = passed.map((sum, j) => sum + (firstFailing < 0 || j < firstFailing ? 1 : 0));
  }
  return passed;
}

export async function tuning(scale: Scale): Promise<Report> {
  const [keys, attempts, secrets] = [scale(40), scale(20_000), P3.k + 1];
  const passed = await passingAttempts(attempts);
  const points = SWEEP.map((L, i) => {
    const algorithms = { ...buildQtesla(setWith(L)), name: `L = ${L}` };
    return {
      L,
      keygen: transform(makeKeys(algorithms, keys, secrets).kept, (x) => secrets / x),
      sign: transform(rate(passed[i] as number, attempts), (x) => 1 / x),
    };
  });
  const rows = points.map(({ L, keygen, sign }) => {
    const predicted = explore(L).attempts;
    return [
      `${L}`,
      show(keygen, 1),
      predicted.keygen.toFixed(1),
      show(sign, 2),
      predicted.sign.toFixed(2),
    ];
  });
  const curve = range(880, 985, 1).map((L) => ({ L, ...explore(L).attempts }));
  const heading = ['L', 'Draws for a key', 'Predicted', 'Attempts for a signature', 'Predicted'];
  const caption = `${whole(keys)} keys at each L, and ${whole(attempts)} signing attempts judged at every L.`;
  return {
    text: `${caption}\n\n${table(heading, ...rows)}`,
    plot: plot(points, curve, [PUBLISHED, TUNED]),
  };
}

export function conditions(): Report {
  const [before, after] = [explore(PUBLISHED), explore(TUNED)];
  const figure = (x: number): string =>
    x.toLocaleString('en', { maximumFractionDigits: x < 1e6 ? 2 : 0 });
  const rows = before.conditions.map(({ name, requirement, value }) => [
    requirement,
    figure(value),
    ...[before, after].flatMap(({ conditions }) =>
      conditions
        .filter((other) => other.name === name)
        .map(({ bound, holds }) => `${figure(bound)} ${holds ? '✓' : '✗'}`),
    ),
  ]);
  let limit = TUNED;
  while (explore(limit).valid) limit++;
  const failed = explore(limit).conditions.filter(({ holds }) => !holds);
  const heading = ['Condition', 'Left side', `Right side, L = ${PUBLISHED}`, `L = ${TUNED}`];
  const ending = `The first L to fail is ${limit}, at ${failed.map(({ requirement }) => requirement).join(' and ')}.`;
  return { text: `${table(heading, ...rows)}\n\n${ending}` };
}
