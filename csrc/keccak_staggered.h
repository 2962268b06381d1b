/* Two Keccak states on AArch64 without the SHA3 instructions, where NEON alone is no faster than
 * one state after the other. Becker and Kannwischer (ePrint 2022/1243) give both remedies: put off
 * the rotations, and keep the scalar and vector units busy at once. This is a part of keccak.h. */
#pragma once

/* To the left, by any number of bits, mod 64. */
INLINE uint64_t rotate(uint64_t word, int bits) { return KECCAK_ROTATE(word, bits & 63); }

/* The word that pi moves to place i. */
INLINE int pi_source(int i) { return (i % 5 + 3 * (i / 5)) % 5 + 5 * (i % 5); }

/* A scalar XOR or AND-NOT rotates one operand for free. So rho is never done on its own: between
 * rounds, word i of the state is rotate(words[i], owed(i)). */
INLINE int owed(int i) { return KECCAK_RHO[pi_source(i)]; }

/* Turns a word that owes what word `from` does into one that owes what word `to` does. */
INLINE uint64_t align(uint64_t word, int from, int to) {
  return rotate(word, owed(from) - owed(to));
}

INLINE void scalar_round(uint64_t words[KECCAK_WORDS], uint64_t iota) {
  uint64_t parity[5], theta[5], moved[KECCAK_WORDS], out[KECCAK_WORDS];
  UNROLL for (int x = 0; x < 5; x++) {
    parity[x] = words[x];
    UNROLL for (int i = x + 5; i < KECCAK_WORDS; i += 5) parity[x] ^= align(words[i], i, x);
  }
  UNROLL for (int x = 0; x < 5; x++) {
    const int left = (x + 4) % 5, right = (x + 1) % 5;
    theta[x] = rotate(parity[left], owed(left)) ^ rotate(parity[right], owed(right) + 1);
  }
  UNROLL for (int y = 0; y < KECCAK_WORDS; y += 5) {
    UNROLL for (int i = y; i < y + 5; i++) {
      const int pi = pi_source(i);
      moved[i] = theta[pi % 5] ^ rotate(words[pi], owed(pi));
    }
    UNROLL for (int i = y; i < y + 5; i++) {
      const int b = y + (i + 1) % 5, c = y + (i + 2) % 5;
      out[i] = moved[i] ^ align(~align(moved[b], b, c) & moved[c], c, i);
    }
  }
  UNROLL for (int i = 0; i < KECCAK_WORDS; i++) words[i] = out[i];
  words[0] ^= iota; /* word 0 owes nothing */
}

/* A vector round takes about as long as two scalar ones. So while the scalar units permute lane 0,
 * the vector units take lane 1 halfway, and the scalar units then finish it. */
INLINE void keccak_staggered(vec_u64 states[KECCAK_WORDS]) {
  uint64_t words[KECCAK_WORDS];
  vec_u64 vectors[KECCAK_WORDS], next[KECCAK_WORDS], parity[5];
  UNROLL for (int i = 0; i < KECCAK_WORDS; i++) {
    words[i] = rotate(states[i][0], -owed(i));
    vectors[i] = states[i];
  }
  NO_UNROLL for (int round = 0; round < KECCAK_ROUNDS / 2; round++) {
    /* Summed afresh, since there are no registers to carry them from the last round. */
    UNROLL for (int i = 0; i < KECCAK_WORDS; i++) {
      parity[i % 5] = i < 5 ? vectors[i] : parity[i % 5] ^ vectors[i];
    }
    scalar_round(words, KECCAK_IOTA[2 * round]);
    keccak_vectors_round(next, vectors, parity, KECCAK_IOTA[round]);
    scalar_round(words, KECCAK_IOTA[2 * round + 1]);
    UNROLL for (int i = 0; i < KECCAK_WORDS; i++) vectors[i] = next[i];
  }
  UNROLL for (int i = 0; i < KECCAK_WORDS; i++) {
    states[i][0] = rotate(words[i], owed(i));
    words[i] = rotate(vectors[i][1], -owed(i));
  }
  NO_UNROLL for (int round = KECCAK_ROUNDS / 2; round < KECCAK_ROUNDS; round += 2) {
    scalar_round(words, KECCAK_IOTA[round]);
    scalar_round(words, KECCAK_IOTA[round + 1]);
  }
  UNROLL for (int i = 0; i < KECCAK_WORDS; i++) states[i][1] = rotate(words[i], owed(i));
}
