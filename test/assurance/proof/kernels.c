/* For Eva: the set-up, and each function of contracts.h on objects of the exact size. */
#include "contracts.h"
#include "jobs.h"

#include "../../../csrc/core.c"

void prove(void) {
  qtesla_setup();
  any_bytes(&forward_twiddles, sizeof forward_twiddles);
  any_bytes(&inverse_twiddles, sizeof inverse_twiddles);

  ntt(ANY(poly_hat), ANY(poly), ANY(poly_hat));
  reorder(ANY(poly_hat), ANY(poly_hat)->at);
  to_multiplier(ANY(poly_multiplier), ANY(poly_hat));
  multiply(ANY(poly), ANY(poly_multiplier), ANY(poly_hat));
  multiply_add(ANY(poly), ANY(poly_multiplier), ANY(poly_hat), ANY(poly_multiplier), ANY(poly_hat));

  high_bits(ANY_BYTES(N), ANY(poly));
  sparse_multiply(ANY(poly_small), ANY(poly_rotations), ANY(challenge));
  add_and_check_z(ANY(poly), ANY(poly_small));
  check_w(ANY(poly), ANY(poly_small));

  unpack_y(ANY(poly), ANY_BYTES(3 * N + Y_STREAM_SLACK));
  unpack_z(ANY(poly), ANY_BYTES(Z_BYTES + Z_SLACK));
  tally_at_least(ANY(poly_secret), any_between(0, UINT32_MAX));
  gauss_chunk((int8_t *)ANY_BYTES(GAUSS_CHUNK), ANY_BYTES(GAUSS_CHUNK_BYTES));

  pack(ANY_BYTES(N / 8 * Q_BITS), ANY(poly), Q_BITS);
  pack(ANY_BYTES(N / 8 * Z_BITS), ANY(poly), Z_BITS);
  unpack(ANY(poly), ANY_BYTES(N / 8 * Q_BITS), Q_BITS, UNSIGNED);

  const y_source source = {ANY_BYTES(SEED_BYTES), *ANY(size_t)};
  refill_y(ANY(poly), source, ANY_BYTES(3 * N + Y_STREAM_SLACK));
  challenge unwritten;
  choose_terms(&unwritten, ANY_BYTES(CHALLENGE_BYTES), ANY_BYTES(RATE_128));
  return;
}
