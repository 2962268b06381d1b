/* The NTT and its products. */
#pragma once

#include "harness.h"

static poly_hat ntt_scratch;

/* psi^i mod q, for i in [0, 2n). */
static const uint32_t *powers_of_psi(void) {
  static uint32_t powers[2 * N] = {1};
  for (size_t i = 1; i < 2 * N; i++) powers[i] = (uint32_t)((uint64_t)powers[i - 1] * PSI % Q);
  return powers;
}

/* The NTT's value j is the polynomial's at psi to this power. */
static size_t root_exponent(size_t j) {
  size_t reversed = 0;
  for (int bit = 0; bit < LOG_N; bit++) reversed |= (j >> bit & 1) << (LOG_N - 1 - bit);
  return 2 * reversed + 1;
}

static const char *ntt_evaluates_at_the_roots(const subject *s) {
  static poly f;
  static poly_hat f_hat;
  const uint32_t *powers = powers_of_psi();
  EACH(j) f.at[j] = (int32_t)pick_value(ROUNDS, j, 1 - (int64_t)Q, Q - 1);
  s->ntt(&f_hat, &f, &ntt_scratch);
  EACH(j) {
    const size_t root = root_exponent(j);
    int64_t value = 0;
    EACH(i) value += (int64_t)f.at[i] * powers[i * root % (2 * N)] % Q;
    CHECK(f_hat.at[stored_place(j)] % Q == modulo(value, Q));
  }
  return NULL;
}

/* This and the next settle the transforms for all inputs: see assurance/arithmetic/ntt.test.js. */
static const char *ntt_is_right_on_every_unit_vector(const subject *s) {
  static poly unit;
  static poly_hat got;
  static size_t roots[N];
  const uint32_t *powers = powers_of_psi();
  EACH(j) roots[stored_place(j)] = root_exponent(j);
  EACH(i) {
    unit.at[i] = 1;
    s->ntt(&got, &unit, &ntt_scratch);
    unit.at[i] = 0;
    EACH(j) CHECK(got.at[j] % Q == powers[i * roots[j] % (2 * N)]);
  }
  return NULL;
}

/* The polynomial whose value is n m at psi^root, and zero at the other roots. */
static void interpolate(poly *out, size_t root, uint64_t m, const uint32_t powers[2 * N]) {
  EACH(i) out->at[i] = (int32_t)((m * powers[-(i * root) % (2 * N)] + HALF_Q) % Q) - HALF_Q;
}

/* No two values of a and b are the same, so a product with the wrong one shows. */
static const char *products_are_right_on_every_unit_vector(const subject *s) {
  static poly got, expected;
  static poly_hat values, unit, zero;
  static poly_multiplier a, b;
  const uint32_t *powers = powers_of_psi();
  EACH(j) values.at[stored_place(j)] = (uint32_t)(N * (j + 1));
  s->to_multiplier(&a, &values);
  EACH(j) values.at[stored_place(j)] = (uint32_t)(N * (j + 1 + N));
  s->to_multiplier(&b, &values);
  EACH(j) {
    unit.at[stored_place(j)] = 1;
    interpolate(&expected, root_exponent(j), j + 1, powers);
    s->multiply(&got, &a, &unit);
    EACH(i) CHECK(got.at[i] == expected.at[i]);
    s->multiply_add(&got, &a, &unit, &b, &zero);
    EACH(i) CHECK(got.at[i] == expected.at[i]);
    interpolate(&expected, root_exponent(j), j + 1 + N, powers);
    s->multiply_add(&got, &a, &zero, &b, &unit);
    EACH(i) CHECK(got.at[i] == expected.at[i]);
    unit.at[stored_place(j)] = 0;
  }
  return NULL;
}

static const char *reordering_transposes_each_square(const subject *s) {
  static uint32_t values[N];
  static poly_hat got;
  EACH(j) values[j] = (uint32_t)j;
  s->reorder(&got, values);
  EACH(j) CHECK(got.at[j] == (j & ~255u) + (j & 15) * 16 + (j >> 4 & 15));
  EACH(j) CHECK(got.at[stored_place(j)] == j);
  return NULL;
}

static const char *ntt_products_equal_schoolbook_products(const subject *s) {
  static poly f, g, got, expected;
  static poly_hat f_hat, g_hat;
  static poly_multiplier f_multiplier, g_multiplier;
  for (int round = 0; round < 5; round++) {
    EACH(j) f.at[j] = (int32_t)pick_value(round, j, 1 - (int64_t)Q, Q - 1);
    EACH(j) g.at[j] = (int32_t)pick_value(round, j, 1 - (int64_t)Q, Q - 1);
    s->ntt(&f_hat, &f, &ntt_scratch);
    s->ntt(&g_hat, &g, &ntt_scratch);
    s->to_multiplier(&f_multiplier, &f_hat);
    s->to_multiplier(&g_multiplier, &g_hat);
    schoolbook(&expected, &f, &g);
    s->multiply(&got, &f_multiplier, &g_hat);
    CHECK(SAME(got, expected));
    s->multiply_add(&got, &f_multiplier, &g_hat, &g_multiplier, &f_hat);
    EACH(j) CHECK(got.at[j] == centred(2 * (int64_t)expected.at[j]));
  }
  return NULL;
}

static const char *transforms_equal_the_portable_ones_and_stay_in_range(const subject *s) {
  static poly f;
  static poly_hat got, expected;
  for (int round = 0; round < ROUNDS; round++) {
    EACH(j) f.at[j] = (int32_t)pick_value(round, j, 1 - (int64_t)Q, Q - 1);
    s->ntt(&got, &f, &ntt_scratch);
    reference.ntt(&expected, &f, &ntt_scratch);
    CHECK(SAME(got, expected));
    EACH(j) CHECK(got.at[j] < 2 * Q);
  }
  return NULL;
}

/* A constant transforms to itself, so these reach the ends of the inverse NTT's centring. */
static const char *products_are_centred_at_the_boundary(const subject *s) {
  static poly f;
  static poly_hat f_hat;
  static poly_multiplier one;
  EACH(j) f_hat.at[j] = 1;
  s->to_multiplier(&one, &f_hat);
  const int64_t wanted[] = {0, 1, -1, HALF_Q, -HALF_Q};
  for (size_t i = 0; i < 2 * COUNT(wanted); i++) {
    EACH(j) f_hat.at[j] = (uint32_t)(modulo(wanted[i / 2], Q) + (i % 2 ? Q : 0));
    s->multiply(&f, &one, &f_hat);
    EACH(j) CHECK(f.at[j] == (j == 0 ? wanted[i / 2] : 0));
  }
  return NULL;
}

/* What a multiplier's value j holds beyond the NTT's: 2^32 / n, negated for each one in j. */
static int64_t scale_at(size_t j) {
  int64_t scale = (1ll << 32) / N;
  for (; j > 0; j &= j - 1) scale = -scale;
  return scale;
}

static const char *multipliers_are_scaled_from_any_words(const subject *s) {
  static poly_hat f;
  static poly_multiplier got;
  for (int round = 0; round < ROUNDS; round++) {
    EACH(j) f.at[j] = (uint32_t)pick_value(round, j, 0, UINT32_MAX);
    s->to_multiplier(&got, &f);
    EACH(j) CHECK(got.at[j] == modulo(f.at[j] * scale_at(j), Q));
  }
  return NULL;
}

/* Transforms each product again, to compare it point by point. */
static const char *products_are_exact_at_the_ends_of_their_ranges(const subject *s) {
  static poly product;
  static poly_hat f[2], got;
  static poly_multiplier a[2];
  for (int round = 0; round < 2 * ROUNDS * ROUNDS; round++) {
    const int terms = 1 + round % 2;
    for (int i = 0; i < terms; i++) {
      EACH(j) a[i].at[j] = (uint32_t)pick_value(round / 2 % ROUNDS, j, 0, Q - 1);
      EACH(j) f[i].at[j] = (uint32_t)pick_value(round / 2 / ROUNDS, j, 0, 2 * Q - 1);
    }
    if (terms == 1)
      s->multiply(&product, &a[0], &f[0]);
    else
      s->multiply_add(&product, &a[0], &f[0], &a[1], &f[1]);
    EACH(j) CHECK(absolute(product.at[j]) <= HALF_Q);
    s->ntt(&got, &product, &ntt_scratch);
    EACH(j) {
      int64_t sum = 0;
      for (int i = 0; i < terms; i++) sum += (int64_t)a[i].at[j] * f[i].at[j];
      CHECK(modulo(got.at[j] * scale_at(j), Q) == sum % Q);
    }
  }
  return NULL;
}
