/* All that operations.c knows of the loops that it calls. kernels.c proves it of the portable ones.
 * None asks for a range of coefficients, since a prepared key may hold any bytes. */
#pragma once

#include "../../../csrc/kernels.h"
#include "../../../csrc/pack.h"
#include "../../../csrc/sample/sample_y.h"

#define IN(object) READABLE(object, sizeof(*(object)))
#define OUT(object) (\valid(object) && IN(object))
#define OUT_BYTES(start, length) (WRITABLE(start, length) && READABLE(start, length))
#define CAN_BE_NEGATED(f) \subset((f)->at[0 .. N - 1], (-INT32_MAX .. INT32_MAX))

/*@ requires OUT(out) && IN(f) && OUT(scratch);
    assigns *out, *scratch \from \nothing; */
static void ntt(poly_hat *out, const poly *f, poly_hat *scratch);

/*@ requires OUT(out) && READABLE(values, 4 * N);
    assigns *out \from \nothing; */
static void reorder(poly_hat *out, const uint32_t values[N]);

/*@ requires OUT(out) && IN(f);
    assigns *out \from \nothing; */
static void to_multiplier(poly_multiplier *out, const poly_hat *f);

/*@ requires OUT(out) && IN(a) && IN(f);
    assigns *out \from \nothing; */
static void multiply(poly *out, const poly_multiplier *a, const poly_hat *f);

/*@ requires OUT(out) && IN(a) && IN(f) && IN(b) && IN(g);
    assigns *out \from \nothing; */
static void multiply_add(poly *out, const poly_multiplier *a, const poly_hat *f,
                         const poly_multiplier *b, const poly_hat *g);

/*@ requires OUT_BYTES(out, N) && IN(v);
    assigns *BYTES(out, N) \from \nothing; */
static void high_bits(uint8_t out[N], const poly *v);

/*@ requires OUT(out) && IN(f) && IN(c);
    assigns *out \from \nothing; */
static void sparse_multiply(poly_small *out, const poly_rotations *f, const challenge *c);

/*@ requires OUT(z) && IN(sc);
    assigns *z, \result \from \nothing;
    ensures 0 <= \result <= 1; */
static bool add_and_check_z(poly *z, const poly_small *sc);

/*@ requires IN(v) && IN(ec);
    assigns \result \from \nothing;
    ensures 0 <= \result <= 1; */
static bool check_w(const poly *v, const poly_small *ec);

/*@ requires OUT(y) && READABLE(words, 3 * N + Y_STREAM_SLACK);
    assigns *y, \result \from \nothing;
    ensures 0 <= \result <= 1; */
static bool unpack_y(poly *y, const uint8_t words[3 * N + Y_STREAM_SLACK]);

/*@ requires OUT(z) && READABLE(bytes, Z_BYTES + Z_SLACK);
    assigns z->at[0 .. N - 1] \from \nothing;
    ensures CAN_BE_NEGATED(z); */
static void unpack_z(poly *z, const uint8_t bytes[Z_BYTES + Z_SLACK]);

/*@ requires IN(f);
    assigns \result \from \nothing; */
static tally tally_at_least(const poly_secret *f, uint32_t threshold);

/*@ requires OUT_BYTES(out, GAUSS_CHUNK) && READABLE(stream, GAUSS_CHUNK_BYTES);
    assigns *BYTES(out, GAUSS_CHUNK) \from \nothing; */
static void gauss_chunk(int8_t out[GAUSS_CHUNK], const uint8_t stream[GAUSS_CHUNK_BYTES]);

/*@ requires bits == Q_BITS || bits == Z_BITS;
    requires OUT_BYTES(out, N / 8 * bits) && IN(f) && \separated(BYTES(out, N / 8 * bits), f);
    assigns *BYTES(out, N / 8 * bits) \from \nothing; */
INLINE void pack(uint8_t *restrict out, const poly *restrict f, unsigned bits);

/*@ requires (bits == Q_BITS && kind == UNSIGNED) || (bits == Z_BITS && kind == SIGNED);
    requires OUT(f) && READABLE(in, N / 8 * bits) && \separated(BYTES(in, N / 8 * bits), f);
    assigns f->at[0 .. N - 1] \from \nothing;
    ensures CAN_BE_NEGATED(f); */
INLINE void unpack(poly *restrict f, const uint8_t *restrict in, unsigned bits, signedness kind);

/*@ requires \valid(c) && READABLE(hash, CHALLENGE_BYTES) && OUT_BYTES(stream, RATE_128);
    assigns *c, *BYTES(stream, RATE_128) \from \nothing;
    ensures IN(c); */
INLINE void choose_terms(challenge *c, const uint8_t hash[CHALLENGE_BYTES],
                         uint8_t stream[RATE_128]);

/*@ requires OUT(y) && READABLE(source.rand, SEED_BYTES);
    requires OUT_BYTES(stream, 3 * N + Y_STREAM_SLACK);
    assigns *y, *BYTES(stream, 3 * N + Y_STREAM_SLACK) \from \nothing; */
static void refill_y(poly *y, y_source source, uint8_t stream[3 * N + Y_STREAM_SLACK]);
