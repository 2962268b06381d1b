// The NTT and its products, for all inputs. A transform is a fixed network of the steps below. z3
// shows that each step keeps its range and is linear mod q, in every word of every back end. So a
// transform is linear too, and is right if it is right on the n unit vectors: test/core/ntt_checks.h
// tries those, and its debug build asserts that each twiddle is the valid factor assumed here.
//
// No tool shows that the loops of ntt.c are such a network: that they only move words, add q to the
// input, pair a multiplier's value j with the other's, and give each step the range that it asks for.
// That is read from the code. test:ct finds no branch or address that depends on data, and the debug
// build asserts each range on extreme inputs.

import { describe, expect, test } from 'vitest';
import { BACKEND_FLAGS } from '../../../scripts/lib/toolchain.mjs';
import { describeUnless } from '../../support/skip.js';
import { solve } from '../../support/z3.js';
import { WRONG_NETWORKS, WRONG_STEPS } from '../faults/arithmetic.js';
import { defineModel, translate } from './ir.js';
import { irOf, obstacleToProofs, outputs, PARAMETERS, VECTOR } from './programs.js';
import { declare, INTEGERS, lemma, SIMPLEX, shoup, trueProduct, WORD } from './smt.js';

const ARGUMENTS = ['a', 'b', 'value', 'quotient'];

/** What each step of ntt_steps.c is given, and what must then hold of its `result`. */
function contracts(q) {
  const below = (bound, ...terms) => terms.map((term) => `(< -1 ${term} ${bound})`).join(' ');
  /** Naming the few multiples of q that may lie between them spares z3 a search. */
  const congruent = (a, b) =>
    `(or ${['(- 2)', '(- 1)', 0, 1, 2].map((k) => `(= ${a} (+ ${b} (* ${k} ${q})))`).join(' ')})`;
  const is = (wanted, bound) => `${below(bound, 'result')} ${congruent('result', wanted)}`;

  /** proofs.test.js proves the lemma for any word x and valid factor. */
  const multiplying = (x) => `(= x ${x}) ${below(WORD, 'x')} ${lemma(q)}
    (= (product x value) (product value x)) (= (product x quotient) (product quotient x))`;
  const forward = `${below(4 * q, 'a', 'b')} ${multiplying('b')}`;
  const inverse = `${below(2 * q, 'a', 'b')} ${multiplying('(+ a b)')}`;

  const products = ['(product a b)', '(product quotient value)'];
  const eachOfQBy2Q = below(2n * BigInt(q) ** 2n, ...products);
  /** `model` is the scalar `montgomery`, which proofs.test.js proves for such an x. */
  const isMontgomery = `${below(BigInt(q) * WORD, 'x')} (= result (model x))`;
  const signed = `(ite (< result ${WORD / 2n}) result (- result ${WORD}))`;

  return {
    forward_a: [forward, is(`(+ a ${shoup(q)})`, 4 * q)],
    forward_b: [forward, is(`(- a ${shoup(q)})`, 4 * q)],
    inverse_a: [inverse, is('(- a b)', 2 * q)],
    inverse_b: [inverse, is(shoup(q), 2 * q)],
    reduce_q: [below(2 * q, 'a'), is('a', q)],
    reduce_2q: [below(4 * q, 'a'), is('a', 2 * q)],
    centre: [below(2 * q, 'a'), `(<= (abs ${signed}) ${(q - 1) / 2}) ${congruent(signed, 'a')}`],
    times: [multiplying('a'), is(shoup(q), 2 * q)],
    one_product: [`${eachOfQBy2Q} (= x ${products[0]})`, isMontgomery],
    two_products: [`${eachOfQBy2Q} (= x (+ ${products.join(' ')}))`, isMontgomery],
  };
}

const widthOf = (ir) => Number(ir.match(/<(\d+) x i32> @step_/)?.[1] ?? 1);

/**
 * z3's verdicts on the words of a step's result. Each word's own arguments have the plain names,
 * and the others may be anything. Words that come out as the same term share a query.
 */
async function refute(ir, step, q) {
  const places = [...Array(widthOf(ir)).keys()];
  const named = (own) =>
    ARGUMENTS.map((name) => places.map((i) => (i === own ? name : `${name}${i}`)));
  const terms = new Set(places.map((i) => translate(ir, `step_${step}`, named(i), INTEGERS)[i]));
  const [given, claim] = contracts(q)[step];
  const verdicts = new Set();
  for (const term of terms) {
    const query = `${SIMPLEX} ${declare('Int', 'x', ...ARGUMENTS, ...named().flat())}
      ${defineModel(ir, 'model_montgomery', ['x'], INTEGERS)}
      (declare-fun product (Int Int) Int) (define-fun result () Int ${term})
      (assert (and ${given})) (assert (not (and ${claim})))`;
    verdicts.add(await solve(query));
  }
  return [...verdicts];
}

/** Whether the models differ from the compiled steps on some of their samples. */
async function refuteModels(ir, build) {
  const [output] = await outputs('ntt_steps', build, '');
  const width = widthOf(ir);
  const differences = output.split('\n').flatMap((line) => {
    const [step, ...words] = line.split(' ');
    const args = ARGUMENTS.map(() => words.splice(0, width));
    const terms = translate(ir, `step_${step}`, args, INTEGERS);
    return words.map((result, i) => `(distinct ${terms[i]} ${result})`);
  });
  expect(differences).toHaveLength(32 * 10 * width);
  return solve(`${trueProduct('Int')} (assert (or ${differences.join(' ')}))`);
}

describeUnless(obstacleToProofs, 'the NTT', () => {
  describe.each(PARAMETERS)('set $set', ({ set, q }) => {
    test.each(Object.keys(BACKEND_FLAGS))('each step is right on %s', async (backend) => {
      const ir = await irOf('ntt_steps', { set, backend });
      for (const step of Object.keys(contracts(q))) {
        expect(await refute(ir, step, q), step).toEqual(['unsat']);
      }
    });
  });

  const [, { set, q }] = PARAMETERS;

  test.each(WRONG_STEPS)(
    'a fault planted in %s on %s fails its proof',
    async (step, backend, fault) => {
      expect(await refute(await irOf('ntt_steps', { set, backend, fault }), step, q)).toContain(
        'sat',
      );
    },
  );

  test.each(['portable', VECTOR])('the models agree with the compiled C on %s', async (backend) => {
    const ir = await irOf('ntt_steps', { set, backend });
    expect(await refuteModels(ir, { set, backend })).toBe('unsat');
    expect(await refuteModels(ir, { set: 1, backend })).toBe('sat');
  });

  test.each(WRONG_NETWORKS)('planted fault %$ fails on a unit vector', async (verdicts, fault) => {
    expect(await outputs('unit_vectors', { set: 1, backend: 'portable', fault }, '')).toEqual([
      verdicts,
    ]);
  });
});
