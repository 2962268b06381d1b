/* All that operations.c knows of the loops whose lengths vary. streams.c proves it. */
#pragma once

#include "../../../csrc/poly.h"
#include "../../../csrc/shake.h"

#define IS_RATE(rate) ((rate) == RATE_128 || (rate) == RATE_256)
#define IS_RESUMED(job) ((job).saved != \null && (job).in == \null)
#define HAS_INPUT(job) \valid_read(BYTES((job).in, (job).in_length))
#define HAS_OUTPUT(job) (IS_RATE((job).rate) && WRITABLE((job).out, (job).out_length) && \
  ((job).saved == \null || \valid((job).saved + (0 .. 24))))
#define IS_JOB(job) (HAS_OUTPUT(job) && (IS_RESUMED(job) || HAS_INPUT(job)))

/*@ requires \valid(stream) && IS_RATE(rate) && READABLE(in, length);
    assigns *stream \from \nothing; */
void shake_absorb(shake_stream *stream, size_t rate, const uint8_t *in, size_t length);

/*@ requires \valid(stream) && IS_RATE(rate) && READABLE(customisation, length);
    assigns *stream \from \nothing; */
void shake_customise(shake_stream *stream, size_t rate, const uint8_t *customisation,
                     size_t length);

/*@ requires \valid(stream) && IS_RATE(rate) && WRITABLE(out, length) && length <= rate;
    assigns *stream, *BYTES(out, length) \from \nothing; */
void shake_finish(shake_stream *stream, size_t rate, uint8_t *out, size_t length);

/*@ requires WRITABLE(a, 4 * K * N) && filled <= K * N && READABLE(stream, length);
    assigns *BYTES(a, 4 * K * N), \result \from \nothing;
    ensures \result <= K * N; */
static size_t append_to_a(poly_multiplier a[K], size_t filled, const uint8_t *stream,
                          size_t length);
