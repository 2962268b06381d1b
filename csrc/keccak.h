/* Keccak-f[1600]: `permute` for one state, and `permute_lanes` for LANES interleaved ones. */
#pragma once

#include "backend.h"
#include "support.h"
#include "tables/keccak.h"

#define KECCAK_ROUNDS 24
#define KECCAK_WORDS 25
#define KECCAK_ROTATE(word, bits) ((word) << (bits) | (word) >> ((64 - (bits)) % 64))

/* A state does not fit in the host's registers, and some WebAssembly engines then move words to and
 * from the stack far too often. `volatile` keeps it in memory: one load and store a word a round.
 * The empty assembly stops LLVM from putting a step off, which would keep its inputs in registers.
 */
#ifdef __wasm__
#define KECCAK_STORAGE volatile
#define KECCAK_COMPUTE_NOW(word) __asm__ volatile("" : "+r"(word))
#else
#define KECCAK_STORAGE
#define KECCAK_COMPUTE_NOW(word) ((void)0)
#endif

/* Scalar WebAssembly has no AND-NOT. Keeping these six words inverted cancels most of chi's NOTs:
 * the "lane complementing" of the Keccak team's implementation overview, section 2.2. */
#ifdef __wasm__
#define KECCAK_INVERTED_WORDS (1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20)
#else
#define KECCAK_INVERTED_WORDS 0
#endif

/* All ones if word i is in the set. The compiler works out this and the next. */
INLINE uint64_t inversion(uint32_t set, int i) { return -(uint64_t)(set >> i & 1); }

/* Theta adds the parities of the two columns beside a word, and so their inversions too. */
INLINE uint64_t inversion_after_theta(uint32_t set, int i) {
  const uint32_t columns = set ^ set >> 5 ^ set >> 10 ^ set >> 15 ^ set >> 20;
  return inversion(set, i) ^ inversion(columns, (i + 4) % 5) ^ inversion(columns, (i + 1) % 5);
}

#ifdef KECCAK_IN_VECTOR_REGISTERS
/* AVX-512 has 32 registers, rotations and three-input logic. So even one state is permuted faster
 * with each word in the low half of a 128-bit vector. */
typedef uint64_t word_pair __attribute__((vector_size(16)));
#define KECCAK_WORD word_pair
#define KECCAK_PERMUTE keccak_pairs
#define KECCAK_INVERTED 0
#include "keccak_rounds.h"

static NOINLINE void permute(uint64_t state[KECCAK_WORDS]) {
  word_pair pairs[KECCAK_WORDS];
  UNROLL for (int i = 0; i < KECCAK_WORDS; i++) pairs[i] = (word_pair){state[i], 0};
  keccak_pairs(pairs);
  UNROLL for (int i = 0; i < KECCAK_WORDS; i++) state[i] = pairs[i][0];
}
#else
#define KECCAK_WORD uint64_t
#define KECCAK_PERMUTE keccak_words
#define KECCAK_INVERTED KECCAK_INVERTED_WORDS
#include "keccak_rounds.h"

static NOINLINE void permute(uint64_t state[KECCAK_WORDS]) { keccak_words(state); }
#endif

#if LANES > 1
#include "simd/vector.h"
#define KECCAK_WORD vec_u64
#define KECCAK_PERMUTE keccak_vectors
#define KECCAK_INVERTED 0
#include "keccak_rounds.h"

/* gcc 12 leaves the rotations unfolded, and then gains too little. */
#if defined(__aarch64__) && !defined(__ARM_FEATURE_SHA3) && defined(__clang__)
#include "keccak_staggered.h"
static NOINLINE void permute_lanes(vec_u64 states[KECCAK_WORDS]) { keccak_staggered(states); }
#else
static NOINLINE void permute_lanes(vec_u64 states[KECCAK_WORDS]) { keccak_vectors(states); }
#endif
#endif
