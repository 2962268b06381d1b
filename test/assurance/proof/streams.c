/* For WP: the loops whose lengths vary. wp-hints.js has their invariants. */
/* WP does not follow which bytes have been written. */
#undef READABLE
#define READABLE(start, length) \valid_read(BYTES(start, length))

#include "stream_contracts.h"

/* WP's memory has no untyped bytes. So these only check that they are given one whole object. */
/*@ requires holds != 0; assigns \nothing; */
void require(int holds);
#define clear(object, length) require((length) == sizeof(object) || (length) == sizeof *(object))
#define wipe clear

#define IS_STRIDE(stride) (stride == 1 || stride == 2 || stride == 4 || stride == 8)
#define WORDS(state, stride, length) (state + (0 ..((length) + 7) / 8 * stride - stride))
#define STATE(state, stride) (state + (0 .. 24 * stride))
/* What is left of a job lies within its buffers. */
#define IS_SOUND(s) ((s).phase == IDLE || \
  (HAS_OUTPUT((s).job) && ((s).phase == SQUEEZING || HAS_INPUT((s).job))))
#define CAN_STEP(s, state, stride) \
  (IS_STRIDE(stride) && \valid(s) && \valid(STATE(state, stride)))
#define EACH_LANE(holds) (\forall integer l; 0 <= l < LANES ==> (holds))
#define OUTPUT(job) *BYTES((job).out, (job).out_length)
#define HAS_ADVANCED(job, label) ((job).out_length <= \at((job).out_length, label) && \
  (job).out == \at((job).out, label) + (\at((job).out_length, label) - (job).out_length))
#define ARE_JOBS(jobs, count) (\valid_read(jobs + (0 .. count - 1)) && \
  \forall integer j; 0 <= j < count ==> IS_JOB(jobs[j]))

#include "../../../csrc/shake.c"
#include "../../../csrc/portable/sampling.c"
#include "../../../csrc/sample/gen_a.h"

/*@ requires \valid_read(in + (0 .. 3)); assigns \nothing; */
INLINE uint32_t load32(const uint8_t *in);
/*@ requires \valid_read(in + (0 .. 7)); assigns \nothing; */
INLINE uint64_t load64(const uint8_t *in);
/*@ requires \valid(out + (0 .. 3)); assigns out[0 .. 3]; */
INLINE void store32(uint8_t *out, uint32_t word);
/*@ requires \valid(out + (0 .. 7)); assigns out[0 .. 7]; */
INLINE void store64(uint8_t *out, uint64_t word);
/*@ requires \valid(state + (0 .. 24)); assigns state[0 .. 24]; */
static void permute(uint64_t state[KECCAK_WORDS]);

/*@ requires WRITABLE(out, 4 * count) && \valid_read(BYTES(words, 4 * count)) && count <= K * N;
    assigns *BYTES(out, 4 * count);
    ensures \result <= count; */
static size_t keep_below_q(uint8_t *out, const uint8_t *words, size_t count);

/*@ requires IS_STRIDE(stride) && position < 200 && \valid(state + position / 8 * stride);
    assigns state[position / 8 * stride]; */
INLINE void xor_byte(uint64_t *state, size_t stride, size_t position, uint8_t byte);

/*@ requires IS_STRIDE(stride) && length <= 200;
    requires \valid(WORDS(state, stride, length)) && \valid_read(BYTES(in, length));
    assigns *WORDS(state, stride, length); */
INLINE void xor_bytes(uint64_t *state, size_t stride, const uint8_t *in, size_t length);

/*@ requires IS_STRIDE(stride) && length <= 200;
    requires \valid_read(STATE(state, stride)) && WRITABLE(out, length);
    assigns *BYTES(out, length); */
INLINE void read_bytes(uint8_t *out, const uint64_t *state, size_t stride, size_t length);

/*@ requires IS_STRIDE(stride) && IS_RATE(rate) && position < rate && \valid(STATE(state, stride));
    assigns *STATE(state, stride); */
INLINE void pad(uint64_t *state, size_t stride, size_t rate, size_t position, uint8_t suffix);

/*@ assigns \nothing; */
INLINE uint64_t cshake_header(size_t rate, uint16_t domain);

/*@ assigns \nothing;
    ensures \result == \null || \valid(\result + (0 .. 24)); */
INLINE uint64_t *cached_state(size_t rate, size_t domain);

/*@ requires \valid_read(stream) && IS_RATE(rate);
    assigns \nothing;
    ensures \result < rate; */
INLINE size_t checked_position(const shake_stream *stream, size_t rate);

/*@ requires CAN_STEP(s, state, stride) && \valid_read(job) && IS_JOB(*job);
    requires \separated(job, s);
    assigns *s, *STATE(state, stride);
    ensures IS_SOUND(*s); */
INLINE void start_job(sponge *s, uint64_t *state, size_t stride, const shake_job *job);

/*@ requires CAN_STEP(s, state, stride) && IS_SOUND(*s);
    assigns s->phase, s->job.in, s->job.in_length, *STATE(state, stride);
    ensures IS_SOUND(*s) && (\old(s->phase) == IDLE <==> s->phase == IDLE); */
INLINE void before_permuting(sponge *s, uint64_t *state, size_t stride);

/*@ requires CAN_STEP(s, state, stride) && IS_SOUND(*s);
    assigns s->phase, s->job.out, s->job.out_length, OUTPUT(s->job), s->job.saved[0 .. 24];
    ensures IS_SOUND(*s) && HAS_ADVANCED(s->job, Pre); */
INLINE void after_permuting(sponge *s, const uint64_t *state, size_t stride);

/*@ requires CAN_STEP(s, state, 1) && IS_SOUND(*s);
    assigns *s, *STATE(state, 1), OUTPUT(s->job), s->job.saved[0 .. 24]; */
static void run_alone(sponge *s, uint64_t state[KECCAK_WORDS]);

/*@ requires ARE_JOBS(jobs, count); */
void shake_run(const shake_job *jobs, size_t count);

#if LANES > 1
/* The vector Keccak stands in by these three contracts. */

/*@ requires \valid(states + (0 .. 24)); assigns states[0 .. 24]; */
static void permute_lanes(vec_u64 states[KECCAK_WORDS]);

/*@ requires \valid(states + (0 .. 24)) && IS_RATE(8 * words) && \valid_read(in + (0 .. LANES - 1));
    requires EACH_LANE(\valid_read(BYTES(in[l] + offset, 8 * words)));
    assigns states[0 .. 24]; */
INLINE void absorb_block(vec_u64 states[KECCAK_WORDS], const uint8_t *const in[LANES],
                         size_t offset, size_t words);

/*@ requires \valid(states + (0 .. 24)) && IS_RATE(8 * words) && \valid_read(out + (0 .. LANES - 1));
    requires EACH_LANE(WRITABLE(out[l] + offset, 8 * words));
    assigns out[0 .. LANES - 1][offset .. offset + 8 * words - 1]; */
INLINE void squeeze_block(uint8_t *const out[LANES], const vec_u64 states[KECCAK_WORDS],
                          size_t offset, size_t words);

/*@ requires \valid(sponges + (0 .. LANES - 1)) && \valid(states + (0 .. 24));
    requires EACH_LANE(IS_SOUND(sponges[l]));
    assigns sponges[0 .. LANES - 1], states[0 .. 24], sponges[0 .. LANES - 1].job.out[..];
    ensures EACH_LANE(IS_SOUND(sponges[l])); */
INLINE void run_in_step(sponge sponges[LANES], vec_u64 states[KECCAK_WORDS]);

/*@ requires ARE_JOBS(jobs, count); */
static void run_in_lanes(const shake_job *jobs, size_t count);
#endif
