/* Calls once each function that model.ts reports on. None branches on its values, so zeros will do.
 * The pointers are volatile, so that the compiler can't fit a function to its one call. */
#include "../csrc/core.c"
#include "../csrc/shake.c"

/* Never called, which keeps the trace short. Without it the compiler would know the twiddles. */
void (*volatile setup)(void) = qtesla_setup;

static void (*volatile one_state)(uint64_t *) = permute;
static void (*volatile in_lanes)(vec_u64 *) = permute_lanes;
static void (*volatile forward)(poly_hat *, const poly *, poly_hat *) = ntt;
static void (*volatile inverse)(poly *, const poly_multiplier *, const poly_hat *) = multiply;

int main(void) {
  static uint64_t state[KECCAK_WORDS];
  static vec_u64 states[KECCAK_WORDS];
  static poly f;
  static poly_hat f_hat, scratch;
  static poly_multiplier a;
  one_state(state);
  in_lanes(states);
  forward(&f_hat, &f, &scratch);
  inverse(&f, &a, &f_hat);
  return 0;
}
