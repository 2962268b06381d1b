// Faults that the checks here must catch. None changes a key or a signature.
const reduction = 'return x + (sign_mask(x) & bound);';

export const FAULTS = {
  /** In WebAssembly this is a `select`, and no branch. */
  choice: ['csrc/field.h', reduction, 'return (int32_t)x < 0 ? x + bound : x;'],
  branch: ['csrc/field.h', reduction, `if (x == 12345) __asm__ volatile(""); ${reduction}`],
  address: [
    'csrc/support.h',
    'return sign_mask(difference - 1) & 1;',
    'static const volatile bool zero[256] = {true}; return zero[difference];',
  ],
  division: [
    'csrc/field.h',
    'return reduce((uint32_t)x + Q, Q);',
    'volatile uint32_t q = Q; return ((uint32_t)x + Q) % q;',
  ],
  /** The sampler's shuffle within a register, done as a look-up in memory. */
  gather: [
    'csrc/simd/avx512.h',
    'return (vec)_mm512_permutexvar_epi32((__m512i)indices, (__m512i)words);',
    'return (vec)_mm512_i32gather_epi32((__m512i)indices, &words, 4);',
  ],
  /** The last verdict of signing: the secrets get here only through every kernel before it. */
  'unmarked verdict': ['csrc/scheme.c', 'DECLASSIFY(accepted); /* w_i', '/* w_i'],
  'unwiped workspace': [
    'csrc/scheme.c',
    'wipe(work, sizeof *work);\n  return finished',
    'wipe(work, offsetof(sign_work, sparse_product));\n  return finished',
  ],
  'unwiped key check': ['csrc/prepare.c', 'wipe(work,', 'if (!intact) wipe(work,'],
  'secret in a spare slot': [
    'csrc/scheme.c',
    '  list_all_rotations(work, &signer->key);',
    '  list_all_rotations(work, &signer->key); copy(&signatures[5], &signer->key.s, 1);',
  ],
  'unwiped stack': ['csrc/bindings/arena.c', '    wipe_stack();\n', '    (void)wipe_stack;\n'],
};
