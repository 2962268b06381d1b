// The parameter explorer, against the qTESLA paper's tables, the C core and counted runs.
import { qteslaP1, qteslaP3 } from 'qtesla';
import { createQtesla, exploreParameters, parameterSets } from 'qtesla/research';
import { describe, expect, test } from 'vitest';
import { makeKeys, signAll } from '../../bench/research/counts.ts';
import { rate } from '../../bench/research/report.ts';
import { buildQtesla } from '../../src/research/qtesla/explorer.ts';
import { expectError, pattern, random } from '../support/fixtures.js';

const P3 = parameterSets['qTESLA-p-III'];
const seed = pattern(32, 'key');
const failing = (set) =>
  exploreParameters(set)
    .conditions.filter(({ holds }) => !holds)
    .map(({ name }) => name);

describe.each([
  { core: qteslaP1, paper: { keygen: 0.59, z: 0.34 }, differences: 112050.2277 },
  { core: qteslaP3, paper: { keygen: 0.43, z: 0.42 }, differences: 293613.6564 },
])('$core.name', ({ core, paper, differences }) => {
  const set = parameterSets[core.name];

  test("is valid, and has the paper's sizes and rates", () => {
    const { valid, conditions, lengths, acceptance } = exploreParameters(set);
    expect(valid).toBe(true);
    expect(core.lengths).toMatchObject(lengths);
    for (const name of ['keygen', 'z'])
      expect(Math.abs(acceptance[name] - paper[name])).toBeLessThan(0.01);
    // Worked out in whole numbers of full length.
    expect(conditions.find(({ name }) => name === 'q-differences').bound).toBeCloseTo(
      differences,
      3,
    );
  });

  test("built from its numbers, gives the core's bytes", async () => {
    const scheme = createQtesla(set);
    const keys = await scheme.generateKeyPair({ seed });
    expect(keys).toEqual(await core.generateKeyPair({ seed }));
    expect(await scheme.sign('hello', keys.secretKey, { random })).toEqual(
      await core.sign('hello', keys.secretKey, { random }),
    );
    expect(scheme.lengths).toEqual(core.lengths);
  });
});

test.each([
  [{ L: 929 }, []],
  [{ L: 985 }, []],
  [{ L: 986 }, ['d-acceptance']],
  [{ n: 2047, h: 41 }, ['n-power-of-two', 'q-ntt']],
  [{ q: P3.q + 4096 }, ['q-prime']],
  [{ q: 1_000_000_007 }, ['q-ntt']],
  [{ k: 4 }, ['q-differences']],
  [{ q: 16957441, k: 1 }, ['q-above-d', 'q-differences', 'q-reduction']],
  [{ B: 2 ** 29 - 1 }, ['q-above-B', 'q-differences', 'd-above-B']],
  [{ h: 39 }, ['h-challenges']],
  [{ kappa: 128 }, ['kappa']],
  [{ B: 1_800_000 }, ['B-power-of-two']],
  [{ B: 2 ** 20 - 1 }, ['B-acceptance']],
  [{ M: 0.5 }, ['B-acceptance', 'd-acceptance']],
  [{ bGenA: 0 }, ['bGenA']],
])('p-III with %j fails %j', (change, names) => {
  expect(failing({ ...P3, ...change })).toEqual(names);
  expect(exploreParameters({ ...P3, ...change }).valid).toBe(names.length === 0);
});

const SMALL = {
  ...P3,
  lambda: 32,
  n: 256,
  k: 4,
  q: 2013265921,
  sigma: 3.2,
  h: 12,
  L: 90,
  B: 2 ** 15,
  d: 18,
  bGenA: 1,
};

describe.each([
  ['narrow', SMALL],
  ['wide', { ...SMALL, k: 5, sigma: 40, L: 1130, B: 2 ** 24 - 1, d: 25 }],
])("a %s set of one's own", (_, set) => {
  const { lengths, acceptance } = exploreParameters(set);

  test('runs, with the predicted sizes', async () => {
    const { generateKeyPair, sign, verify } = createQtesla(set);
    const { publicKey, secretKey } = await generateKeyPair({ seed });
    const signature = await sign('hello', secretKey, { random });
    expect({
      publicKey: publicKey.length,
      secretKey: secretKey.length,
      signature: signature.length,
    }).toEqual(lengths);
    expect(await verify(signature, 'hello', publicKey)).toBe(true);
    expect(await verify(signature, 'hullo', publicKey)).toBe(false);
  });

  test('accepts at the predicted rates', () => {
    const algorithms = buildQtesla(set);
    const { keys, kept } = makeKeys(algorithms, 100, set.k + 1);
    const { signatures, attempts, failures } = signAll(algorithms, keys.slice(0, 4), 200);
    expect(failures).toBe(0);
    // The width of a 95% interval is about four standard errors.
    for (const [{ estimate, least, most }, predicted] of [
      [kept, acceptance.keygen],
      [rate(signatures, attempts), acceptance.sign],
    ]) {
      expect(Math.abs(predicted - estimate)).toBeLessThan(most - least);
    }
  });
});

test('the chance of keeping a polynomial is that of listing every case', () => {
  const masses = Array.from({ length: 12 }, (_, x) => Math.exp(-(x * x) / 4.5) * (x ? 2 : 1));
  const total = masses.reduce((a, b) => a + b);
  let kept = 0;
  for (let i = 0; i < 12 ** 4; i++) {
    const f = [0, 1, 2, 3].map((j) => Math.floor(i / 12 ** j) % 12).sort((a, b) => b - a);
    if (f[0] + f[1] <= 4) kept += f.reduce((chance, x) => (chance * masses[x]) / total, 1);
  }
  const { acceptance } = exploreParameters({ ...P3, n: 4, h: 2, sigma: 1.5, L: 4 });
  expect(acceptance.keygen).toBeCloseTo(kept, 10);
});

test('a set that no attempt can pass is predicted to need endless ones', () => {
  expect(exploreParameters({ ...P3, L: 2 ** 30 }).attempts.sign).toBe(Infinity);
  expect(exploreParameters({ ...P3, L: 1 }).attempts.keygen).toBe(Infinity);
});

test('a valid set whose keys are too rare gives up', () =>
  expectError(
    createQtesla({ ...SMALL, L: 40 }).generateKeyPair({ seed }),
    'ERR_ATTEMPTS_EXHAUSTED',
    /Raise L/,
  ));

test('a valid set whose signatures are too rare gives up', async () => {
  const set = { ...SMALL, L: 870, M: 0.001 };
  expect(exploreParameters(set).attempts.sign).toBeGreaterThan(255 ** 2);
  const { generateKeyPair, sign } = createQtesla(set);
  const { secretKey } = await generateKeyPair({ seed });
  await expectError(sign('', secretKey, { random }), 'ERR_ATTEMPTS_EXHAUSTED', /attempts\.sign/);
});

test('a z whose bound is a power of two gets the bit that its largest value needs', () => {
  const signature = (L) => exploreParameters({ ...SMALL, B: 2 ** 15 + 90, L }).lengths.signature;
  expect([90, 91].map(signature)).toEqual([32 * 17 + 32, 32 * 16 + 32]);
});

test.each([
  [exploreParameters, undefined, /parameters must be an object/],
  [exploreParameters, { ...P3, L: undefined }, /parameters.L must be a whole number.*undefined/],
  [exploreParameters, { ...P3, L: 900.5 }, /got 900.5/],
  [exploreParameters, { ...P3, q: `${P3.q}` }, /got a string/],
  [exploreParameters, { ...P3, sigma: Number.NaN }, /sigma must be a number from 1 to 1000/],
  [exploreParameters, { ...P3, l: 929 }, /unknown member, 'l'/],
  [exploreParameters, { ...P3, n: 32 }, /h must be at most n/],
  [createQtesla, { ...P3, L: 986 }, /fail: d ≥ log2/],
  [createQtesla, { ...P3, kappa: 512 }, /kappa must be 256/],
])('refuses bad parameters, case %#', (call, parameters, message) =>
  expectError((async () => call(parameters))(), 'ERR_INVALID_ARGUMENT', message),
);
