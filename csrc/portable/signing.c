/* Rounding, sparse products and bound checks, one word at a time. Contracts: kernels.h. */
#include "../field.h"
#include "../kernels.h"

static void high_bits(uint8_t out[N], const poly *v) {
  for (size_t j = 0; j < N; j++) out[j] = (uint8_t)HIGH_BITS((uint32_t)v->at[j]);
}

static void sparse_multiply(poly_small *out, const poly_rotations *f, const challenge *c) {
  enum { BLOCK = 8 }; /* sums that stay in registers over all h terms */
  for (size_t j = 0; j < N; j += BLOCK) {
    int32_t sum[BLOCK] = {0};
    NO_UNROLL for (size_t i = 0; i < H; i++) {
      const int16_t *term = rotation(f, c->exponent[i]) + j;
      UNROLL for (size_t m = 0; m < BLOCK; m++) sum[m] += term[m];
    }
    UNROLL for (size_t m = 0; m < BLOCK; m++) out->at[j + m] = (int16_t)sum[m];
  }
}

/* Negative if |x| > max.  x: signed  x, max: below 2^30 in magnitude */
INLINE int32_t margin(uint32_t x, uint32_t max) { return (int32_t)((max - x) | (max + x)); }

static bool add_and_check_z(poly *z, const poly_small *sc) {
  int32_t margins = 0;
  for (size_t j = 0; j < N; j++) {
    z->at[j] = wrapping_add(z->at[j], sc->at[j]);
    margins |= margin((uint32_t)z->at[j], Z_MAX);
  }
  return margins >= 0;
}

static bool check_w(const poly *v, const poly_small *ec) {
  int32_t margins = 0;
  for (size_t j = 0; j < N; j++) {
    const uint32_t w = (uint32_t)v->at[j] - (uint32_t)ec->at[j];
    margins |= margin(w, W_MAX) | margin(w - HIGH_BITS(w) * (1 << D), LOW_W_MAX);
  }
  return margins >= 0;
}
