/* Stands in for the compiler's header, so that the AVX-512 back end's source runs on any x86-64.
 * SIMDe has all but five of the intrinsics that it uses. */
#pragma once

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef int8_t sixteen_i8 __attribute__((vector_size(16)));
typedef int16_t sixteen_i16 __attribute__((vector_size(32)));
typedef int32_t sixteen_i32 __attribute__((vector_size(64)));

static inline __m512i shuffle_quarters(__m512i in, int order) {
  sixteen_i32 out = {0};
  for (int i = 0; i < 16; i++) out[i] = ((sixteen_i32)in)[i / 4 * 4 + (order >> i % 4 * 2 & 3)];
  return (__m512i)out;
}

#undef _mm512_shuffle_epi32
#undef _mm512_mask_shuffle_epi32
#undef _mm512_cvtepi8_epi32
#undef _mm512_cvtepi16_epi32
#undef _mm512_broadcast_i64x4

#define _MM_PERM_DDBB 0xf5
#define _mm512_shuffle_epi32 shuffle_quarters
#define _mm512_mask_shuffle_epi32(kept, mask, in, order)                                           \
  _mm512_mask_mov_epi32(kept, mask, shuffle_quarters(in, order))
#define _mm512_cvtepi8_epi32(in) ((__m512i) __builtin_convertvector((sixteen_i8)(in), sixteen_i32))
#define _mm512_cvtepi16_epi32(in)                                                                  \
  ((__m512i) __builtin_convertvector((sixteen_i16)(in), sixteen_i32))
#define _mm512_broadcast_i64x4(in) _mm512_inserti64x4(_mm512_castsi256_si512(in), in, 1)
