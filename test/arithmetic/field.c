/* Every input of the functions in field.h and of their namesakes in simd/field.h. */
#include "../../csrc/simd/field.h"
#include "../c/harness.h"
#include "sweep.h"

/* Calls `check` on vectors that hold each x in [0, end), with the words to look at. */
INLINE void for_all(uint64_t end, void check(vec x, uint32_t words)) {
  vec x;
  for (uint32_t i = 0; i < WIDTH; i++) x[i] = i;
  for (uint64_t left = end; left >= WIDTH; left -= WIDTH, x += WIDTH) {
    check(x, WIDTH);
    inputs_checked += WIDTH;
  }
  check(x, (uint32_t)(end % WIDTH));
  inputs_checked += (int64_t)(end % WIDTH);
}

INLINE void check_reduce(vec x, uint32_t words, uint32_t bound) {
  const vec got = vec_reduce(x, bound);
  for (uint32_t i = 0; i < words; i++) {
    const uint32_t expected = x[i] < bound ? x[i] : x[i] - bound;
    require(reduce(x[i], bound) == expected && got[i] == expected, x[i]);
  }
}

INLINE void check_reduce_q(vec x, uint32_t words) { check_reduce(x, words, Q); }
INLINE void check_reduce_2q(vec x, uint32_t words) { check_reduce(x, words, 2 * Q); }

INLINE void check_centre(vec x, uint32_t words) {
  const vec_i32 got = (vec_i32)vec_centre(x);
  for (uint32_t i = 0; i < words; i++) {
    const int64_t expected = centred(x[i]);
    require(centre(x[i]) == expected && got[i] == expected, x[i]);
  }
}

/* What `times` asks of a factor. */
INLINE bool is_factor(factor w) {
  const uint64_t scaled = (uint64_t)w.value << 32, multiple = (uint64_t)w.quotient * Q;
  return scaled >= multiple && scaled - multiple <= Q;
}

/* Each factor also serves to compare vec_times with times, which z3 proves. */
INLINE void check_scaled_factor(vec x, uint32_t words) {
  const vec_factor got = vec_scaled_factor(x);
  const vec product = vec_times(x, got);
  for (uint32_t i = 0; i < words; i++) {
    const factor w = scaled_factor(x[i]);
    require(is_factor(w) && (uint64_t)w.value * N % Q == x[i] % Q, x[i]);
    require(got.value[i] == w.value && got.quotient[i] == w.quotient, x[i]);
    require(product[i] == times(x[i], w), x[i]);
  }
}

static void sweep_reduce_q(void) { for_all(3ull * Q, check_reduce_q); }
static void sweep_reduce_2q(void) { for_all(4ull * Q, check_reduce_2q); }
static void sweep_centre(void) { for_all(2ull * Q, check_centre); }
static void sweep_scaled_factor(void) { for_all(1ull << 32, check_scaled_factor); }

static void sweep_canonical(void) {
  for (int32_t x = 1 - (int32_t)Q; x < (int32_t)Q; x++, inputs_checked++) {
    require(canonical(x) == (x < 0 ? x + (int64_t)Q : x), x);
  }
}

static void sweep_public_factor(void) {
  for (uint32_t w = 0; w < Q; w++, inputs_checked++) {
    require(public_factor(w).value == w && is_factor(public_factor(w)), w);
  }
}

int main(int count, char **arguments) {
  RUN_IF_NAMED(reduce_q)
  RUN_IF_NAMED(reduce_2q)
  RUN_IF_NAMED(centre)
  RUN_IF_NAMED(scaled_factor)
  RUN_IF_NAMED(canonical)
  RUN_IF_NAMED(public_factor)
  return 1;
}
