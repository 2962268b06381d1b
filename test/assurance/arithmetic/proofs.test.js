// z3 proves `times` for every word and factor, `montgomery` for every 64-bit input of its range, and
// `reduce`, and so `lift`, for every bound. Each query asks for a counterexample, so 'unsat' is the
// proof. The models are translated from the C.

import { describe, expect, test } from 'vitest';
import { describeUnless } from '../../support/skip.js';
import { solve } from '../../support/z3.js';
import { UNPROVABLE } from '../faults/arithmetic.js';
import { defineModel } from './ir.js';
import { irOf, obstacleToProofs, outputs, PARAMETERS } from './programs.js';
import { BIT_VECTORS, declare, INTEGERS, lemma, SIMPLEX, shoup, trueProduct, WORD } from './smt.js';

async function modelsOf(set, fault) {
  const ir = await irOf('models', { set, fault });
  return {
    times: defineModel(ir, 'model_times', ['x', 'value', 'quotient'], INTEGERS),
    montgomery: defineModel(ir, 'model_montgomery', ['x'], INTEGERS),
    reduce: defineModel(ir, 'model_reduce', ['x', 'bound'], BIT_VECTORS),
  };
}

/** Over the reals, and so for whole numbers too. */
const refuteLemma = (q, slack = q) =>
  solve(`${declare('Real', 'x', 'value', 'quotient')} ${trueProduct('Real')}
    (assert (and (<= 0 x ${WORD - 1n}) (<= 0 quotient ${WORD - 1n})))
    (assert (<= 0 (- (* ${WORD} value) (* ${q} quotient)) ${slack}))
    (assert (not ${lemma(q)}))`);

/** The result is x * value less a multiple of q, and below 2q. */
const refuteTimes = ({ times }, q) =>
  solve(`${SIMPLEX} ${declare('Int', 'x', 'value', 'quotient')}
    (declare-fun product (Int Int) Int) ${times}
    (define-fun result () Int (model x value quotient))
    (assert ${lemma(q)})
    (assert (not (and (<= 0 result ${2 * q - 1}) (= result ${shoup(q)}))))`);

/** -1/q mod 2^32, by Newton's method, which doubles the right bits at each step. */
function minusInverse(q) {
  let inverse = 1n;
  for (let bits = 1; bits < 32; bits *= 2) inverse *= 2n - BigInt(q) * inverse;
  return BigInt.asUintN(32, -inverse);
}

/** The result is x * u less a multiple of q, where u * 2^32 is 1 mod q, and it is below 2q. */
function refuteMontgomery({ montgomery }, q) {
  const u = (1n + minusInverse(q) * BigInt(q)) / WORD;
  expect((u * WORD) % BigInt(q)).toBe(1n);
  const wanted = `(- (* ${u} x) (* ${q} (div (* x ${minusInverse(q)}) ${WORD})))`;
  return solve(`${declare('Int', 'x')} ${montgomery}
    (assert (<= 0 x ${BigInt(q) * WORD - 1n}))
    (assert (not (and (<= 0 ${wanted} ${2 * q - 1}) (= (model x) ${wanted}))))`);
}

const word = (value) => BIT_VECTORS.constant(value, 32);

const refuteReduce = ({ reduce }, q) =>
  solve(`${declare(BIT_VECTORS.sort, 'x', 'bound')} ${reduce}
    (assert (and (bvule bound ${word(2 * q)}) (bvult x (bvadd bound ${word(2 * q)}))))
    (assert (distinct (model x bound) (ite (bvult x bound) x (bvsub x bound))))`);

/** Whether each model differs from the compiled function on some of its samples. */
async function refuteModels({ times, montgomery, reduce }, build) {
  const [output] = await outputs('models', { ...build, backend: 'portable' }, '');
  const samples = output.split('\n').map((line) => line.split(' '));
  expect(samples).toHaveLength(512);
  const anyOf = (differs) => `(assert (or ${samples.map(differs).join(' ')}))`;
  const timesDiffers = ([x, y, z, result]) => `(distinct (model ${x} ${y} ${z}) ${result})`;
  const reduceDiffers = ([x, y, , , result]) =>
    `(distinct (model ${word(x)} ${word(y)}) ${word(result)})`;
  const montgomeryDiffers = ([high, low, , , , result]) =>
    `(distinct (model ${BigInt(high) * WORD + BigInt(low)}) ${result})`;
  return {
    montgomery: await solve(`${montgomery} ${anyOf(montgomeryDiffers)}`),
    times: await solve(`${trueProduct('Int')} ${times} ${anyOf(timesDiffers)}`),
    reduce: await solve(`${reduce} ${anyOf(reduceDiffers)}`),
  };
}

describeUnless(obstacleToProofs, 'proofs', () => {
  describe.each(PARAMETERS)('set $set', ({ set, q }) => {
    test('times gives x * w mod q in [0, 2q), for any x and any factor', async () => {
      expect(await refuteLemma(q)).toBe('unsat');
      expect(await refuteTimes(await modelsOf(set), q)).toBe('unsat');
    });

    test('montgomery gives x / 2^32 mod q in [0, 2q), for any x below q 2^32', async () => {
      expect(await refuteMontgomery(await modelsOf(set), q)).toBe('unsat');
    });

    test('reduce is right for any bound up to 2q', async () => {
      expect(await refuteReduce(await modelsOf(set), q)).toBe('unsat');
    });

    test('the models agree with the compiled C', async () => {
      const verdicts = await refuteModels(await modelsOf(set), { set });
      expect(verdicts).toEqual({ times: 'unsat', montgomery: 'unsat', reduce: 'unsat' });
    });

    test('the lemma fails for a factor that is one further off', async () => {
      expect(await refuteLemma(q, q + 1)).toBe('sat');
    });

    test.each([
      ['times', refuteTimes],
      ['montgomery', refuteMontgomery],
      ['reduce', refuteReduce],
    ])('a fault planted in %s fails its proof, and the true model', async (name, refute) => {
      const fault = UNPROVABLE[name];
      expect(await refute(await modelsOf(set, fault), q)).toBe('sat');
      const verdicts = await refuteModels(await modelsOf(set), { set, fault });
      expect(verdicts).toEqual({
        times: 'unsat',
        montgomery: 'unsat',
        reduce: 'unsat',
        [name]: 'sat',
      });
    });
  });
});
