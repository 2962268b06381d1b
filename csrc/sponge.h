/* One hash job, advanced a permutation at a time, so that several can share a vector Keccak. */
#pragma once

#include "keccak.h"
#include "shake.h"

#define SHAKE_SUFFIX 0x1f
#define CSHAKE_SUFFIX 0x04

/* A state's words lie `stride` apart: 1 on its own, LANES when interleaved with others. */

INLINE void xor_byte(uint64_t *state, size_t stride, size_t position, uint8_t byte) {
  state[position / 8 * stride] ^= (uint64_t)byte << (position % 8 * 8);
}

INLINE void xor_bytes(uint64_t *state, size_t stride, const uint8_t *in, size_t length) {
  UNROLL_BY(4) for (size_t i = 0; i < length / 8; i++) state[i * stride] ^= load64(in + 8 * i);
  NO_UNROLL for (size_t i = length / 8 * 8; i < length; i++) xor_byte(state, stride, i, in[i]);
}

INLINE void read_bytes(uint8_t *out, const uint64_t *state, size_t stride, size_t length) {
  UNROLL_BY(4) for (size_t i = 0; i < length / 8; i++) store64(out + 8 * i, state[i * stride]);
  NO_UNROLL for (size_t i = length / 8 * 8; i < length; i++) {
    out[i] = (uint8_t)(state[i / 8 * stride] >> (i % 8 * 8));
  }
}

INLINE void pad(uint64_t *state, size_t stride, size_t rate, size_t position, uint8_t suffix) {
  xor_byte(state, stride, position, suffix);
  xor_byte(state, stride, rate - 1, 0x80);
}

/* cSHAKE's first block is this word and zeros: left_encode(rate) ‖ encode_string("") ‖
 * encode_string(domain), where each length is a count of bytes (1) and then a count of bits. */
INLINE uint64_t cshake_header(size_t rate, uint16_t domain) {
  const uint8_t header[8] = {
      1, (uint8_t)rate, 1, 0, 1, 16, (uint8_t)domain, (uint8_t)(domain >> 8)};
  return load64(header);
}

/* cSHAKE's state after that block, for the usual domains, which saves each job a permutation.
 * GenA and Enc count their domains from 0, at one rate. SampleY takes 256 times its counter. */
#define CACHED_DOMAINS 136
#define CACHED_COUNTERS 32
static uint64_t cached_states[CACHED_DOMAINS + 2 * CACHED_COUNTERS][KECCAK_WORDS];

/* That state, or NULL. shake_setup computes them all. */
INLINE uint64_t *cached_state(size_t rate, size_t domain) {
  if (rate == RATE_128 && domain < CACHED_DOMAINS) return cached_states[domain];
  if (domain % 256 != 0 || domain / 256 >= CACHED_COUNTERS) return NULL;
  return cached_states[CACHED_DOMAINS + domain / 256 * 2 + (rate == RATE_128)];
}

/* A job under way: what is left of it, and what the next permutation is for. */
typedef struct {
  shake_job job;
  enum { IDLE, HEADER, ABSORBING, SQUEEZING } phase;
} sponge;

INLINE void start_job(sponge *s, uint64_t *state, size_t stride, const shake_job *job) {
  s->job = *job;
  s->phase = ABSORBING;
  const uint64_t *initial = NULL;
  if (job->saved && !job->in) {
    initial = job->saved;
    s->phase = SQUEEZING;
  } else if (job->customised) {
    initial = cached_state(job->rate, job->domain);
  }
  if (initial) {
    for (size_t i = 0; i < KECCAK_WORDS; i++) state[i * stride] = initial[i];
    return;
  }
  for (size_t i = 0; i < KECCAK_WORDS; i++) state[i * stride] = 0;
  if (job->customised) {
    state[0] = cshake_header(job->rate, job->domain);
    s->phase = HEADER;
  }
}

INLINE void before_permuting(sponge *s, uint64_t *state, size_t stride) {
  if (s->phase != ABSORBING) return;
  shake_job *job = &s->job;
  const size_t length = MIN(job->in_length, job->rate);
  xor_bytes(state, stride, job->in, length);
  job->in += length;
  job->in_length -= length;
  if (length < job->rate) {
    pad(state, stride, job->rate, length, job->customised ? CSHAKE_SUFFIX : SHAKE_SUFFIX);
    s->phase = SQUEEZING;
  }
}

INLINE void after_permuting(sponge *s, const uint64_t *state, size_t stride) {
  if (s->phase == HEADER) s->phase = ABSORBING;
  if (s->phase != SQUEEZING) return;
  shake_job *job = &s->job;
  const size_t length = MIN(job->out_length, job->rate);
  read_bytes(job->out, state, stride, length);
  job->out += length;
  job->out_length -= length;
  if (job->out_length > 0) return;
  s->phase = IDLE;
  if (!job->saved) return;
  NO_UNROLL for (size_t i = 0; i < KECCAK_WORDS; i++) job->saved[i] = state[i * stride];
}

static void run_alone(sponge *s, uint64_t state[KECCAK_WORDS]) {
  while (s->phase != IDLE) {
    before_permuting(s, state, 1);
    permute(state);
    after_permuting(s, state, 1);
  }
}
