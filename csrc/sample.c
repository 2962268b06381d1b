#include "sample.h"
#include "declassify.h"
#include "field.h"

/* ---- GenA. Everything here is public. ---- */

INLINE shake_job gen_a_refill(uint8_t *out, const uint8_t seed[SEED_BYTES], size_t domain) {
  return cshake(RATE_128, domain, out, GEN_A_REFILL_BYTES, seed, SEED_BYTES);
}

/* The next blocks of the first request. */
INLINE shake_job gen_a_continue(gen_a_scratch *scratch, size_t blocks) {
  const size_t done = scratch->blocks_done;
  shake_job job = cshake(RATE_128, 0, scratch->stream + done * RATE_128, blocks * RATE_128,
                         done == 0 ? scratch->seed : NULL, SEED_BYTES);
  job.saved = scratch->state;
  scratch->blocks_done += blocks;
  return job;
}

/* Appends the stream's values below q to the `filled` that a has; returns how many it then has. */
static NOINLINE size_t keep_below_q(poly_hat a[K], size_t filled, const uint8_t *stream,
                                    size_t length) {
  for (size_t words = length / 4; words > 0 && filled < K * N;) {
    /* This many can't overfill a, so the inner loop has one test. */
    const size_t safe = MIN(words, K * N - filled);
    UNROLL_BY(4) for (size_t i = 0; i < safe; i++, stream += 4) {
      const uint32_t value = load32(stream) % (1u << Q_BITS);
      store32((uint8_t *)a + 4 * filled, value);
      filled += value < Q;
    }
    words -= safe;
  }
  return filled;
}

static void gen_a(poly_hat a[K], const shake_job *alongside, gen_a_scratch *scratch) {
  const uint8_t *const seed = scratch->seed;
  uint8_t *const stream = scratch->stream;
  size_t count = 0, domain = 1;
  if (alongside) scratch->jobs[count++] = *alongside;
  scratch->jobs[count++] = gen_a_continue(scratch, GEN_A_BLOCKS - scratch->blocks_done);
  NO_UNROLL for (size_t at = GEN_A_FIRST_BYTES; at < sizeof scratch->stream;
                 at += GEN_A_REFILL_BYTES) {
    scratch->jobs[count++] = gen_a_refill(stream + at, seed, domain++);
  }
  shake_run(scratch->jobs, count);

  size_t filled = keep_below_q(a, 0, stream, sizeof scratch->stream);
  while (filled < K * N) {
    shake_run_one(gen_a_refill(stream, seed, domain++));
    filled = keep_below_q(a, filled, stream, GEN_A_REFILL_BYTES);
  }
}

/* ---- Gauss ---- */

/* Finds the h-th largest magnitude bit by bit. The weight is h of those, plus whatever the larger
 * ones have beyond it. */
static NOINLINE uint32_t weight(const poly_secret *f) {
  uint32_t cut = 0;
  NO_UNROLL for (uint32_t bit = 128; bit > 0; bit /= 2) {
    cut |= bit & sign_mask(H - 1 - tally_from(f, cut | bit).count);
  }
  const tally large = tally_from(f, cut);
  return H * cut + (large.magnitude_sum - large.count * cut);
}

static bool sample_secrets(poly_secret *const f[K + 1], const uint8_t seeds[(K + 1) * SEED_BYTES],
                           gauss_scratch *scratch, gen_a_scratch *started) {
  size_t done = 0, counter = 1;
  while (done <= K && counter <= COUNTER_MAX) {
    /* Spare lanes make the streams that will be needed if each draw has the likelier verdict:
     * draws of the next polynomials if that is to keep it, and else further draws of this one. */
    size_t draws = MIN(GAUSS_AT_ONCE, COUNTER_MAX + 1 - counter);
    if (MOSTLY_KEPT) draws = MIN(draws, K + 1 - done);
    shake_job jobs[GAUSS_AT_ONCE * GAUSS_CHUNKS + 1];
    for (size_t i = 0; i < draws * GAUSS_CHUNKS; i++) {
      const size_t draw = i / GAUSS_CHUNKS, chunk = i % GAUSS_CHUNKS;
      const uint8_t *seed = seeds + (done + draw * MOSTLY_KEPT) * SEED_BYTES;
      jobs[i] = cshake(RATE, 256 * (counter + draw) + chunk, scratch->streams[draw][chunk],
                       GAUSS_CHUNK_BYTES, seed, SEED_BYTES);
    }
    size_t count = draws * GAUSS_CHUNKS;
    const size_t permutations = GAUSS_CHUNK_BYTES / RATE + 2; /* that those jobs take */
    if (count < LANES && started->blocks_done + permutations < GEN_A_BLOCKS) {
      jobs[count++] = gen_a_continue(started, permutations);
    }
    shake_run(jobs, count);

    for (size_t draw = 0; draw < draws; draw++) {
      for (size_t chunk = 0; chunk < GAUSS_CHUNKS; chunk++) {
        gauss_chunk(f[done]->at + chunk * GAUSS_CHUNK, scratch->streams[draw][chunk]);
      }
      counter++;
      bool kept = weight(f[done]) <= L;
      DECLASSIFY(kept); /* a refused draw is thrown away, and every key's draws pass */
      done += kept;
      if (kept != MOSTLY_KEPT) break; /* the other streams came from the wrong seeds */
    }
  }
  return done > K;
}

/* ---- SampleY ---- */

INLINE shake_job y_request(uint8_t *out, size_t length, y_source source, size_t number) {
  return cshake(RATE, 256 * source.counter + number, out, length, source.rand, SEED_BYTES);
}

/* The rare case that some word gave B + 1: closes the gaps, and fills up from further requests. */
static NOINLINE void refill_y(poly *y, y_source source, uint8_t stream[3 * N + Y_STREAM_SLACK]) {
  size_t filled = 0, length = 3 * N;
  for (size_t number = 1;; number++) {
    for (size_t i = 0; i < length && filled < N; i += 3) {
      const int32_t value = (int32_t)(load32(stream + i) % (1u << Z_BITS)) - B;
      bool kept = value <= B;
      DECLASSIFY(kept); /* a dropped word tells nothing of the others */
      if (kept) y->at[filled++] = value;
    }
    if (filled == N) return;
    length = RATE / 3 * 3;
    shake_run_one(y_request(stream, length, source, number));
  }
}

static void sample_y(poly y[], const y_source sources[], size_t count, y_scratch *scratch) {
  shake_job jobs[LANES] = {0};
  for (size_t lane = 0; lane < count; lane++) {
    jobs[lane] = y_request(scratch->streams[lane], 3 * N, sources[lane], 0);
  }
  shake_run(jobs, count);
  for (size_t lane = 0; lane < count; lane++) {
    bool all_kept = unpack_y(&y[lane], scratch->streams[lane]);
    DECLASSIFY(all_kept); /* as in refill_y */
    if (!all_kept) refill_y(&y[lane], sources[lane], scratch->streams[lane]);
  }
}

/* ---- Enc. Everything here is public. ---- */

INLINE shake_job enc_request(uint8_t out[RATE_128], const uint8_t hash[CHALLENGE_BYTES],
                             size_t domain) {
  return cshake(RATE_128, domain, out, RATE_128, hash, CHALLENGE_BYTES);
}

/* stream: the first request's bytes, which are nearly always enough */
INLINE void choose_terms(challenge *c, const uint8_t hash[CHALLENGE_BYTES],
                         uint8_t stream[RATE_128]) {
  uint32_t taken[N / 32] = {0};
  for (size_t terms = 0, domain = 1;; domain++) {
    NO_UNROLL for (size_t i = 0; i < RATE_128; i += 3) {
      const uint32_t position = (uint32_t)(stream[i] << 8 | stream[i + 1]) % N;
      const uint32_t bit = 1u << position % 32;
      if (taken[position / 32] & bit) continue;
      taken[position / 32] |= bit;
      c->exponent[terms++] = (uint16_t)(position + stream[i + 2] % 2u * N);
      if (terms == H) return;
    }
    shake_run_one(enc_request(stream, hash, domain));
  }
}

static NOINLINE void encode_challenges(challenge c[], const uint8_t *hashes, size_t stride,
                                       size_t count) {
  uint8_t streams[LANES][RATE_128];
  shake_job jobs[LANES] = {0};
  NO_UNROLL for (size_t i = 0; i < count; i++) {
    jobs[i] = enc_request(streams[i], hashes + i * stride, 0);
  }
  shake_run(jobs, count);
  NO_UNROLL for (size_t i = 0; i < count; i++) choose_terms(&c[i], hashes + i * stride, streams[i]);
}
