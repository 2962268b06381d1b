/* The four samplers, and their scratch memory. docs/formats.md defines their bytes. */
#pragma once

#include "kernels.h"
#include "shake.h"

/* GenA reads a long first request and then short refills. As many as it usually needs are
 * requested up front, so that they fill the lanes beside the first. */
#define GEN_A_FIRST_BYTES (GEN_A_BLOCKS * RATE_128)
#define GEN_A_REFILL_BYTES 160
#define GEN_A_USUAL_BYTES ((size_t)((4ull * K * N << Q_BITS) / Q))
#define GEN_A_REFILLS ((GEN_A_USUAL_BYTES - GEN_A_FIRST_BYTES) / GEN_A_REFILL_BYTES + 2)

typedef struct {
  const uint8_t *seed;
  size_t blocks_done; /* of the first request */
  uint64_t state[25]; /* after those */
  shake_job jobs[2 + GEN_A_REFILLS];
  uint8_t stream[GEN_A_FIRST_BYTES + GEN_A_REFILLS * GEN_A_REFILL_BYTES];
} gen_a_scratch;

/* seed: public */
INLINE gen_a_scratch *start_gen_a(gen_a_scratch *scratch, const uint8_t seed[SEED_BYTES]) {
  scratch->seed = seed;
  scratch->blocks_done = 0;
  return scratch;
}

/* NTT(a_1) ... NTT(a_k). `alongside`, unless NULL, is an unrelated hash to run in a spare lane.
 * scratch: started  out: [0, q) */
static void gen_a(poly_hat a[K], const shake_job *alongside, gen_a_scratch *scratch);

/* A Gaussian polynomial comes from GAUSS_CHUNKS streams, so the lanes can hold several. A fourth
 * would seldom be used, and its lanes serve GenA better. */
#define GAUSS_CHUNKS (N / GAUSS_CHUNK)
#define GAUSS_AT_ONCE MIN(3, MAX(1, LANES / GAUSS_CHUNKS))

typedef struct {
  uint8_t streams[GAUSS_AT_ONCE][GAUSS_CHUNKS][GAUSS_CHUNK_BYTES];
} gauss_scratch;

/* Draws each f[i] from seeds[i] until its weight is at most L, with one counter for all of them.
 * False if the counter runs out. A spare lane gives GenA a head start. */
static bool sample_secrets(poly_secret *const f[K + 1], const uint8_t seeds[(K + 1) * SEED_BYTES],
                           gauss_scratch *scratch, gen_a_scratch *started);

/* The sum of the h largest magnitudes in f, which bounds every coefficient of f * c. */
static uint32_t weight(const poly_secret *f);

typedef struct {
  uint8_t streams[LANES][3 * N + Y_STREAM_SLACK];
} y_scratch;

/* What one y is drawn from. */
typedef struct {
  const uint8_t *rand; /* SEED_BYTES of it */
  size_t counter;
} y_source;

/* count: [1, LANES]  out: [-B, B] */
static void sample_y(poly y[], const y_source sources[], size_t count, y_scratch *scratch);

/* Enc of `count` hashes that lie `stride` bytes apart.  hashes: public  count: [1, LANES] */
static void encode_challenges(challenge c[], const uint8_t *hashes, size_t stride, size_t count);
