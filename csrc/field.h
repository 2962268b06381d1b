/* Arithmetic mod q on single words, in constant time. simd/field.h is the same on vectors. */
#pragma once

#include "debug.h"
#include "params.h"
#include "support.h"

/* A multiplier, with Shoup's precomputed quotient, which is about value * 2^32 / q. Precisely, the
 * remainder r = value * 2^32 - quotient * q lies in [0, q]. */
typedef struct {
  uint32_t value, quotient;
} factor;

/* That condition, for assertions. */
INLINE bool is_valid_factor(factor w) {
  return w.value <= Q && ((uint64_t)w.value << 32) - (uint64_t)w.quotient * Q <= Q;
}

/* w: [0, q), and public, because division does not take constant time */
INLINE factor public_factor(uint32_t w) {
  ASSERT_RANGE(w, 0, Q - 1);
  return (factor){w, (uint32_t)(((uint64_t)w << 32) / Q)};
}

INLINE uint32_t multiply_high(uint32_t a, uint32_t b) { return (uint32_t)((uint64_t)a * b >> 32); }

/* x * w mod q. The result equals (x * r + q * (x * quotient mod 2^32)) / 2^32, and each of the two
 * terms is below q * 2^32.  x: any  out: [0, 2q) */
INLINE uint32_t times(uint32_t x, factor w) {
  ASSERT(is_valid_factor(w));
  const uint32_t out = x * w.value - multiply_high(x, w.quotient) * Q;
  ASSERT_RANGE(out, 0, 2 * Q - 1);
  return out;
}

/* x, plus the bound if x is negative.  bound: at most 2q  x: signed, [-bound, 2q) */
INLINE uint32_t lift(uint32_t x, uint32_t bound) {
  ASSERT_RANGE(bound, 0, 2 * Q);
  ASSERT_RANGE((int32_t)x, -(int64_t)bound, 2 * Q - 1);
  return x + (sign_mask(x) & bound);
}

/* x - bound, or x if that would be negative.  bound: at most 2q  x: below bound + 2q */
INLINE uint32_t reduce(uint32_t x, uint32_t bound) {
  ASSERT_RANGE(bound, 0, 2 * Q);
  ASSERT_RANGE(x, 0, bound + 2 * Q - 1);
  x -= bound;
  return lift(x, bound);
}

/* The representative nearest zero.  x: [0, 2q)  out: [-(q-1)/2, (q-1)/2], called "centred" */
INLINE int32_t centre(uint32_t x) {
  ASSERT_RANGE(x, 0, 2 * Q - 1);
  const int32_t out = (int32_t)(reduce(reduce(x + Q / 2, Q), Q) - Q / 2);
  ASSERT_RANGE(out, -HALF_Q, HALF_Q);
  return out;
}

/* x: (-q, q)  out: [0, q) */
INLINE uint32_t canonical(int32_t x) {
  ASSERT_RANGE(x, 1 - (int32_t)Q, Q - 1);
  const uint32_t out = reduce((uint32_t)x + Q, Q);
  ASSERT_RANGE(out, 0, Q - 1);
  return out;
}

/* (x - low(x)) / 2^d, where low(x) is in (-2^(d-1), 2^(d-1)]. A macro, so that it takes vectors.
 * x: centred, or at most L beyond, as the ranges of high_bits and check_w ensure */
#define HIGH_BITS(x) (((x) + ((1 << (D - 1)) - 1)) >> D)

/* 1/q mod 2^32. Write q = 1 - e. Then q * (1 + e + e^2) = 1 - e^3, and 2^11 divides e. */
#define Q_INVERSE (1u + (1u - Q) + (1u - Q) * (1u - Q))
_Static_assert(Q_INVERSE *Q == 1, "the inverse of q mod 2^32");

/* x / 2^32 mod q, by Montgomery's method: adds the multiple of q, below q * 2^32, that clears x's
 * low word.  x: below q * 2^32, as two products of [0, q) by [0, 2q) are  out: [0, 2q) */
INLINE uint32_t montgomery(uint64_t x) {
  ASSERT_RANGE((uint32_t)(x >> 32), 0, Q - 1);
  const uint32_t multiple = (uint32_t)x * -Q_INVERSE;
  const uint32_t out = (uint32_t)((x + (uint64_t)multiple * Q) >> 32);
  ASSERT_RANGE(out, 0, 2 * Q - 1);
  return out;
}
