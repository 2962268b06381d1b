/* Each step of the transforms, on one back end, as a function of four words or vectors.
 * ntt.test.js makes its models from clang's translation, and compares them with what main prints.
 */
#include "../../core/harness.h"

#ifdef VECTOR_BYTES
#include "../../../csrc/simd/ntt.c"
typedef vec words;
#define FIELD(name) vec_##name
#define FORWARD_BUTTERFLY(a, b, w) butterfly(FORWARD, a, b, w)
#define INVERSE_BUTTERFLY(a, b, w) butterfly(INVERSE, a, b, w)
#define PRODUCT vec_multiply_wide
#define SUM vec_add_wide
#else
#include "../../../csrc/portable/ntt.c"
typedef uint32_t words;
#define FIELD(name) name
#define FORWARD_BUTTERFLY butterfly
#define INVERSE_BUTTERFLY inverse_butterfly
#define PRODUCT(a, b) ((uint64_t)(a) * (b))
#define SUM(a, b) ((a) + (b))
#endif

#define FACTOR ((FIELD(factor)){value, quotient})

#define STEPS(X)                                                                                   \
  X(forward_a, (FORWARD_BUTTERFLY(&a, &b, FACTOR), a))                                             \
  X(forward_b, (FORWARD_BUTTERFLY(&a, &b, FACTOR), b))                                             \
  X(inverse_a, (INVERSE_BUTTERFLY(&a, &b, FACTOR), a))                                             \
  X(inverse_b, (INVERSE_BUTTERFLY(&a, &b, FACTOR), b))                                             \
  X(reduce_q, FIELD(reduce)(a, Q))                                                                 \
  X(reduce_2q, FIELD(reduce)(a, 2 * Q))                                                            \
  X(centre, (words)FIELD(centre)(a))                                                               \
  X(times, FIELD(times)(a, FACTOR))                                                                \
  X(one_product, FIELD(montgomery)(PRODUCT(a, b)))                                                 \
  X(two_products, FIELD(montgomery)(SUM(PRODUCT(a, b), PRODUCT(value, quotient))))

#define DEFINE(name, result)                                                                       \
  words step_##name(words a, words b, words value, words quotient) {                               \
    (void)b, (void)value, (void)quotient;                                                          \
    return result;                                                                                 \
  }
STEPS(DEFINE)

uint32_t model_montgomery(uint64_t x) { return montgomery(x); }

int printf(const char *format, ...); /* the other targets have no headers here */

static void print_words(const words *list, size_t count) {
  for (size_t i = 0; i < count * sizeof *list; i += 4)
    printf(" %u", load32((const uint8_t *)list + i));
  printf("\n");
}

/* Lines of a step's name, its arguments and its result. The words are edges or random. */
int main(void) {
  for (int round = 0; round < 32; round++) {
    words in[5];
    for (size_t i = 0; i < sizeof in; i += 4) {
      const uint32_t choices[] = {
          0, Q, 2 * Q, 1u << 31, UINT32_MAX, random_word(), random_word(), random_word()};
      store32((uint8_t *)in + i, choices[random_word() % COUNT(choices)]);
    }
#define PRINT(name, result)                                                                        \
  in[4] = step_##name(in[0], in[1], in[2], in[3]);                                                 \
  print(#name);                                                                                    \
  print_words(in, COUNT(in));
    STEPS(PRINT)
  }
  return 0;
}
