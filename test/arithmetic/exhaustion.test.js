// Each reduction and rounding, on every input of its stated range, against its definition.
import { describe, expect, test } from 'vitest';
import { describeUnless } from '../support/skip.js';
import { obstacle, outputs, PARAMETERS, VECTOR } from './programs.js';

async function expectSweeps(name, build, sizes) {
  const got = await outputs(name, build, ...Object.keys(sizes));
  expect(got).toEqual(Object.values(sizes).map((size) => `${size} right`));
}

describeUnless(obstacle, 'exhaustion', () => {
  describe.concurrent.each(PARAMETERS)('set $set', ({ set, q, L }) => {
    test('the reductions and factors, on words and on vectors', () =>
      expectSweeps(
        'field',
        { set },
        {
          reduce_q: 3 * q,
          reduce_2q: 4 * q,
          centre: 2 * q,
          canonical: 2 * q - 1,
          public_factor: q,
          scaled_factor: 2 ** 32,
        },
      ));

    test.each(['portable', VECTOR])('high and low on %s', (backend) =>
      expectSweeps('rounding', { set, backend }, { high: q, low: q + 2 * L }),
    );
  });

  // Each makes one input wrong.
  const [scalar, vector] = ['csrc/field.h', 'csrc/simd/field.h'];
  test.each([
    ['reduce_q', scalar, 'x -= bound;', 'x -= bound + (x == 12345);'],
    ['reduce_2q', vector, 'vec_min(x, x - bound)', 'vec_min(x, x - bound) + (vec)(x == 12345)'],
    ['centre', scalar, '- HALF_Q;', '- HALF_Q + (x == 12345);'],
    ['centre', vector, '- Q / 2;', '- Q / 2 + (vec)(x == 12345);'],
    ['canonical', scalar, 'x + Q, Q)', 'x + Q, Q) + (x == 12345)'],
    ['public_factor', scalar, '32) / Q)', '32) / Q) + (w == 12345)'],
    ['scaled_factor', scalar, '+ 1, quotient}', '+ 1, quotient + (x == 12345)}'],
    ['scaled_factor', vector, '+ 1, quotient}', '+ 1 + (vec)(x == 12345), quotient}'],
  ])('a fault planted in %s of %s is found', async (sweep, ...fault) => {
    expect(await outputs('field', { set: 1, fault }, sweep)).toEqual(['wrong at 12345']);
  });

  const { q, L, d } = PARAMETERS[0];
  const firstTie = 2 ** (d - 1) - Math.floor((q / 2 + 2 ** (d - 1)) / 2 ** d) * 2 ** d;
  test.each([
    ['high', 'portable', firstTie, 'csrc/field.h', '((1 << (D - 1)) - 1)', '(1 << (D - 1))'],
    ['low', 'portable', firstTie - L, 'csrc/params.h', '(D - 1)) - L - 1', '(D - 1)) - L'],
    ['low', VECTOR, L - (q - 1) / 2, 'csrc/params.h', 'HALF_Q - L - 1', 'HALF_Q - L'],
  ])('a fault planted in %s on %s is found', async (sweep, backend, input, ...fault) => {
    const got = await outputs('rounding', { set: 1, backend, fault }, sweep);
    expect(got).toEqual([`wrong at ${input}`]);
  });
});
