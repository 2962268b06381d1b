/* GenA: expands seed_a into the public polynomials. Everything here is public.
 * docs/formats.md defines its bytes. */
#pragma once

#include "../kernels.h"
#include "../shake.h"

/* GenA reads one long cSHAKE output, the first request, and then short ones, the refills. It
 * computes as many refills as it usually needs at once, in the lanes beside the first request. */
#define GEN_A_FIRST_BYTES (GEN_A_BLOCKS * RATE_128)
#define GEN_A_REFILL_BYTES 160
#define GEN_A_USUAL_BYTES ((size_t)((4ull * K * N << Q_BITS) / Q))
#define GEN_A_REFILLS ((GEN_A_USUAL_BYTES - GEN_A_FIRST_BYTES) / GEN_A_REFILL_BYTES + 2)
#define GEN_A_JOBS (1 + GEN_A_REFILLS)

typedef struct {
  const uint8_t *seed;
  size_t blocks_done; /* blocks of the first request already in `stream` */
  uint64_t state[25]; /* the Keccak state after those blocks */
  shake_job jobs[GEN_A_JOBS];
  uint8_t stream[GEN_A_FIRST_BYTES + GEN_A_REFILLS * GEN_A_REFILL_BYTES];
  poly_hat a_hat;
} gen_a_scratch;

/* Call first. Returns `scratch`, ready for the functions below.  seed: public */
INLINE gen_a_scratch *start_gen_a(gen_a_scratch *scratch, const uint8_t seed[SEED_BYTES]) {
  scratch->seed = seed;
  scratch->blocks_done = 0;
  return scratch;
}

INLINE shake_job gen_a_refill(uint8_t *out, const uint8_t seed[SEED_BYTES], size_t domain) {
  return cshake(RATE_128, domain, out, GEN_A_REFILL_BYTES, seed, SEED_BYTES);
}

/* The job that computes the next `blocks` blocks of the first request. The caller must run it. */
INLINE shake_job gen_a_continue(gen_a_scratch *scratch, size_t blocks) {
  const size_t done = scratch->blocks_done;
  shake_job job = cshake(RATE_128, 0, scratch->stream + done * RATE_128, blocks * RATE_128,
                         done == 0 ? scratch->seed : NULL, SEED_BYTES);
  job.saved = scratch->state;
  scratch->blocks_done += blocks;
  return job;
}

/* Appends the stream's values below q to a, which holds `filled` values. Returns the new count. */
static NOINLINE size_t append_to_a(poly_multiplier a[K], size_t filled, const uint8_t *stream,
                                   size_t length) {
  for (size_t words = length / 4; words > 0 && filled < K * N;) {
    const size_t safe = MIN(words, K * N - filled); /* a has room even if all these are kept */
    filled += keep_below_q((uint8_t *)a + 4 * filled, stream, safe);
    stream += 4 * safe;
    words -= safe;
  }
  return filled;
}

/* Lists the GEN_A_JOBS jobs that fill the stream, `stride` places apart, the long one first. */
static NOINLINE void list_gen_a_jobs(shake_job jobs[], size_t stride, gen_a_scratch *scratch) {
  jobs[0] = gen_a_continue(scratch, GEN_A_BLOCKS - scratch->blocks_done);
  NO_UNROLL for (size_t i = 0; i < GEN_A_REFILLS; i++) {
    uint8_t *out = scratch->stream + GEN_A_FIRST_BYTES + i * GEN_A_REFILL_BYTES;
    jobs[(i + 1) * stride] = gen_a_refill(out, scratch->seed, i + 1);
  }
}

/* Once those jobs have run: draws NTT(a_1) ... NTT(a_k), and makes them multipliers.  a: [0, q) */
static NOINLINE void finish_gen_a(poly_multiplier a[K], gen_a_scratch *scratch) {
  uint8_t *const stream = scratch->stream;
  size_t filled = append_to_a(a, 0, stream, sizeof scratch->stream);
  for (size_t domain = GEN_A_REFILLS + 1; filled < K * N; domain++) {
    shake_run_one(gen_a_refill(stream, scratch->seed, domain));
    filled = append_to_a(a, filled, stream, GEN_A_REFILL_BYTES);
  }
  NO_UNROLL for (size_t i = 0; i < K; i++) {
    reorder(&scratch->a_hat, a[i].at);
    to_multiplier(&a[i], &scratch->a_hat);
  }
}

/* All of GenA, for one key. */
static NOINLINE void gen_a(poly_multiplier a[K], gen_a_scratch *scratch) {
  list_gen_a_jobs(scratch->jobs, 1, scratch);
  shake_run(scratch->jobs, GEN_A_JOBS);
  finish_gen_a(a, scratch);
}
