/* What every file needs from the compiler: attributes, byte access, masks and wiping. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are loaded little-endian");
_Static_assert(-2 >> 1 == -1, "signed shifts are arithmetic");

#define INLINE static inline __attribute__((always_inline, unused))
#define NOINLINE __attribute__((noinline))
#define ALIGNED __attribute__((aligned(64)))
#define PRAGMA(text) _Pragma(#text)
#define UNROLL_BY(count) PRAGMA(GCC unroll count)
#ifdef __clang__
#define UNROLL PRAGMA(clang loop unroll(full)) /* clang 14 leaves some loops rolled otherwise */
#else
#define UNROLL UNROLL_BY(32) /* in full, as no UNROLL loop runs more than 32 times */
#endif
#define NO_UNROLL UNROLL_BY(1)

#define QUOTE_(text) #text
#define QUOTE(text) QUOTE_(text)
#define JOIN_(a, b) a##_##b
#define JOIN(a, b) JOIN_(a, b)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The only two library functions that the core calls. */
INLINE void copy(void *out, const void *in, size_t length) { __builtin_memcpy(out, in, length); }
INLINE void clear(void *out, size_t length) { __builtin_memset(out, 0, length); }

/* A clear that the optimiser can't drop. */
INLINE void wipe(void *secret, size_t length) {
  clear(secret, length);
  __asm__ volatile("" : : "r"(secret) : "memory");
}

INLINE uint32_t load32(const uint8_t *in) {
  uint32_t word;
  copy(&word, in, sizeof word);
  return word;
}

INLINE uint64_t load64(const uint8_t *in) {
  uint64_t word;
  copy(&word, in, sizeof word);
  return word;
}

INLINE void store32(uint8_t *out, uint32_t word) { copy(out, &word, sizeof word); }
INLINE void store64(uint8_t *out, uint64_t word) { copy(out, &word, sizeof word); }

/* For coefficients that come from a prepared key, which may hold any bytes. */
INLINE int32_t wrapping_add(int32_t a, int32_t b) { return (int32_t)((uint32_t)a + (uint32_t)b); }

/* All ones if x, read as signed, is negative. The empty assembly hides from the optimiser where x
 * came from and that there are only two outcomes, so it can't make a branch or a select of this. */
INLINE uint32_t sign_mask(uint32_t x) {
  __asm__("" : "+r"(x));
  uint32_t mask = (uint32_t)((int32_t)x >> 31);
  __asm__("" : "+r"(mask));
  return mask;
}

/* Compares in constant time. */
INLINE bool equal(const uint8_t *a, const uint8_t *b, size_t length) {
  uint32_t difference = 0;
  for (size_t i = 0; i < length; i++) difference |= (uint32_t)(a[i] ^ b[i]);
  return sign_mask(difference - 1) & 1;
}
