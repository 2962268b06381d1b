/* The core's kernels behind the bindings' interface, so that leakage.ts can time each on its own.
 * A whole operation can't vary y or a seed, since that changes public values and so its time. */
#include "../../../csrc/bindings/arena.h"
#include "../../../csrc/core.c"

typedef struct {
  ALIGNED uint8_t input[8192]; /* the secret; leakage.ts fills it */
  uint8_t output[8192];
  public_key_work work;
  poly_multiplier a;
  poly_small small;
  volatile uint32_t verdicts;
} arena;

_Static_assert(GAUSS_CHUNK_BYTES <= 8192 && 4 * N <= 8192, "each kernel's input and output fit");

static void keccak(arena *a) {
  shake_job jobs[LANES];
  for (size_t i = 0; i < LANES; i++) {
    jobs[i] = shake(RATE, a->output + 64 * i, 64, a->input + SEED_BYTES * i, SEED_BYTES);
  }
  shake_run(jobs, LANES);
  shake_run(jobs, 1);
}

static void gauss(arena *a) {
  gauss_chunk((int8_t *)a->output, a->input);
  a->verdicts = weight((const poly_secret *)a->input);
}

/* From y's stream to the high bits of a y, and to the verdicts on z and w. */
static void product(arena *a) {
  poly *f = &a->work.t;
  a->verdicts = unpack_y(f, a->input);
  ntt(&a->work.s, f, &a->work.scratch);
  a->verdicts = add_and_check_z(f, &a->small);
  multiply(f, &a->a, &a->work.s);
  high_bits(a->output, f);
  a->verdicts = check_w(f, &a->small);
}

/* One branch on one bit. A run that doesn't see it shows nothing. */
static void planted_leak(arena *a) {
  keccak(a);
  if (a->input[0] & 1) a->verdicts = 0;
}

static int32_t call(void *memory, uint32_t operation, uint32_t argument) {
  static void (*const kernels[])(arena *) = {keccak, gauss, product, planted_leak};
  arena *a = memory;
  if (operation >= sizeof kernels / sizeof *kernels) return ARENA_BAD_CALL;
  if (argument) { /* once, to make a random */
    copy(&a->work.scratch, a->input, sizeof a->work.scratch);
    to_multiplier(&a->a, &a->work.scratch);
  }
  kernels[operation](a);
  return 0;
}

#ifdef __wasm__
static arena the_arena;

__attribute__((export_name("open"))) void *wasm_open(void) {
  shake_setup();
  qtesla_setup();
  return &the_arena;
}

__attribute__((export_name("call"))) int32_t wasm_call(uint32_t operation, uint32_t argument) {
  return call(&the_arena, operation, argument);
}
#else
const arena_core ARENA_CORE(BACKEND, QTESLA_SET) = {sizeof(arena), sizeof(arena), qtesla_setup,
                                                    call};
#endif
