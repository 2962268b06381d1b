// Faults that the sweeps, proofs and statistics of the arithmetic must find.
import { edit } from './notation.js';

const [SCALAR, VECTOR, TABLE] = ['csrc/field.h', 'csrc/simd/field.h', 'csrc/tables/gauss.h'];

/** [sweep, edit]. Each makes the result for 12345 wrong, and no other. */
export const ONE_INPUT_WRONG = [
  ['reduce_q', edit(SCALAR, 'x -= «bound»;', '$ + (x == 12345)')],
  ['reduce_2q', edit(VECTOR, 'vec_min(x, x - vec_constant(bound))', '$ + (vec)(x == 12345)')],
  ['centre', edit(SCALAR, '- «Q / 2»);', '$ + (x == 12345)')],
  ['centre', edit(VECTOR, 'reduced - (is_high & vec_constant(Q))', '$ + (vec)(x == 12345)')],
  ['canonical', edit(SCALAR, 'x + Q, Q)', '$ + (x == 12345)')],
  ['public_factor', edit(SCALAR, '32) / Q)', '$ + (w == 12345)')],
  ['lift', edit(VECTOR, 'vec_min(x, x + vec_constant(bound))', '$ + (vec)(x + bound == 12345)')],
  ['products', edit(SCALAR, '«(uint32_t)x» * -Q_INVERSE', '($ + (x == 12345ull * (Q - 2)))')],
  ['products', edit(VECTOR, '«x * w.value» -', '$ + (vec)(x == 12345)')],
];

export const ROUNDING = {
  tie: edit(SCALAR, '((1 << (D - 1)) - 1)', '(1 << (D - 1))'),
  lowBound: edit('csrc/params.h', '(D - 1)) - L «- 1»', ''),
  wBound: edit('csrc/params.h', 'HALF_Q - L «- 1»', ''),
};

/** By the function whose proof must fail. */
export const UNPROVABLE = {
  times: edit(SCALAR, 'multiply_high(x, w.quotient)', '($ - 1)'),
  montgomery: edit(SCALAR, 'multiple * Q) >> «32»', '31'),
  reduce: edit(SCALAR, '(sign_mask(«x») & bound)', '$ - 1'),
};

export const LOST_CHECK_ON_W = edit('csrc/scheme.c', 'i < «K» && accepted', '$ - 1');

/** By set, in the table's first entry. */
export const LAST_BIT_OF_TABLE = {
  1: edit(TABLE, '{«0x0300f915280663d4»', '$ ^ 1'),
  3: edit(TABLE, '{«0x170d81c61e75fca7»', '$ ^ 1'),
};

/** By word. Each adds one to a single 31-bit word of a single entry, as one sampler reads it. */
export const WORD_OF_TABLE = [0, 1, 2, 3].map((word) => ({
  portable: edit(
    'csrc/portable/sampling.c',
    'GAUSS_TABLE[entry][i]',
    `$ - (entry == 40 && i == ${word >> 1}) * ${2 ** (31 * (word % 2))}ull`,
  ),
  vector: edit('csrc/simd/gauss.c', '= «word»;', `$ + (entry == 40 && i == ${word})`),
}));

export const SKEWED_GAUSSIAN = {
  'one sample in 1,000 moved from ±1 to 0': edit(
    TABLE,
    '{«0x0300f915280663d4»',
    '0x0310f915280663d4',
  ),
  'the sign taken from a bit of the magnitude': edit(
    'csrc/simd/gauss.c',
    '(vec_i32)«u[0]» >>',
    '($ << 1)',
  ),
};
