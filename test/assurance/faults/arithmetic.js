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

const [SCALAR_NTT, VECTOR_NTT] = ['csrc/portable/ntt.c', 'csrc/simd/ntt.c'];

/** [the step of the NTT whose proof must fail, the back end, edit] */
export const WRONG_STEPS = [
  // Right mod q, but out of range.
  ['forward_a', 'portable', edit(SCALAR_NTT, 'reduce(*a, «2 * Q»)', 'Q')],
  ['forward_b', 'portable', edit(SCALAR_NTT, 'y + «2 * Q»', 'Q')],
  ['forward_b', 'neon', edit(VECTOR_NTT, 'vec_constant(«2» * Q)', '3')],
  ['centre', 'neon', edit(VECTOR, 'vec_constant(«Q / 2»)', '$ + 1')],
  // In range, but the wrong map.
  ['inverse_a', 'portable', edit(SCALAR_NTT, 'lift(«x - y»', 'y - x')],
  ['inverse_a', 'simd128', edit(VECTOR_NTT, 'vec_lift(«x - y»', 'y - x')],
  // Wrong for one input.
  ['inverse_b', 'portable', edit(SCALAR_NTT, 'times(x + y, w)', '$ + (x == 12345)')],
  ['forward_a', 'simd128', edit(VECTOR_NTT, '*a = x + y', '$ + (vec)(x == 12345)')],
  ['reduce_2q', 'portable', UNPROVABLE.reduce],
  // In an instruction set's own code.
  ['times', 'avx512', edit('csrc/simd/avx512.h', 'v, «_MM_PERM_DDBB»', '_MM_PERM_DBBB')],
  ['times', 'avx2', edit('csrc/simd/avx2.h', '0xf5', '0xd5')],
  ['reduce_q', 'neon', edit('csrc/simd/neon.h', 'vminq_u32((uint32x4_t)«a»', '($ + 1)')],
  ['two_products', 'neon', edit('csrc/simd/neon.h', '= (vec)«vuzp1q_u32»((', 'vuzp2q_u32')],
  ['one_product', 'simd128', edit('csrc/simd/simd128.h', 'x.second, 1, 3, «5, 7»', '7, 5')],
];

/** Right steps, wrongly joined: [the verdicts on the NTT's and the products' unit vectors, edit] */
export const WRONG_NETWORKS = [
  ['wrong right', edit(`${SCALAR_NTT} ntt`, 'block < «blocks»', '$ - (half == 1)')],
  ['right wrong', edit('csrc/twiddles.h', 'Q - power', '$ + (i == 123)')],
  ['right wrong', edit(SCALAR_NTT, 'product_at(«b», g', 'a')],
];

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
