/* Arithmetic mod q on single words, in constant time. simd/field.h is the same on vectors. */
#pragma once

#include "params.h"
#include "support.h"

/* A multiplier with Shoup's precomputed quotient: value * 2^32 - quotient * q lies in [0, q]. */
typedef struct {
  uint32_t value, quotient;
} factor;

/* w: public, as this divides; in [0, q) */
INLINE factor public_factor(uint32_t w) { return (factor){w, (uint32_t)(((uint64_t)w << 32) / Q)}; }

INLINE uint32_t multiply_high(uint32_t a, uint32_t b) { return (uint32_t)((uint64_t)a * b >> 32); }

/* x * w mod q.  x: any  out: [0, 2q) */
INLINE uint32_t times(uint32_t x, factor w) {
  return x * w.value - multiply_high(x, w.quotient) * Q;
}

/* x - bound, unless that is negative.  bound: at most 2q  x: below bound + 2q */
INLINE uint32_t reduce(uint32_t x, uint32_t bound) {
  x -= bound;
  return x + (sign_mask(x) & bound);
}

/* The representative nearest zero.  x: [0, 2q)  out: [-(q-1)/2, (q-1)/2] */
INLINE int32_t centre(uint32_t x) { return (int32_t)reduce(reduce(x + Q / 2, Q), Q) - HALF_Q; }

/* x: (-q, q)  out: [0, q) */
INLINE uint32_t canonical(int32_t x) { return reduce((uint32_t)x + Q, Q); }

/* (x - low(x)) / 2^d, where low(x) is in (-2^(d-1), 2^(d-1)].  x: centred */
#define HIGH_BITS(x) (((x) + ((1 << (D - 1)) - 1)) >> D)

/* q = 1 - e with e a multiple of 2^11, so 1/q = 1 + e + e^2 mod 2^32. */
#define Q_INVERSE (1u + (1u - Q) + (1u - Q) * (1u - Q))
_Static_assert(Q_INVERSE *Q == 1, "the inverse of q mod 2^32");

/* -2^32 / n mod q */
#define FACTOR_SCALE (Q - (uint32_t)((1ull << (32 - LOG_N)) % Q))

/* The factor for x / n, without dividing. With r = 2^32 * x / n mod q in (0, q], the quotient is
 * what makes quotient * q + r a multiple of 2^32, and the value is that multiple.
 * x: any  value: (0, q], so q stands for zero */
INLINE factor scaled_factor(uint32_t x) {
  const uint32_t r = Q - reduce(times(x, public_factor(FACTOR_SCALE)), Q);
  const uint32_t quotient = r * -Q_INVERSE;
  return (factor){multiply_high(quotient, Q) + 1, quotient};
}
