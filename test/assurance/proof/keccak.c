/* For Eva: the scalar Keccak, its set-up, and the small functions that streams.c takes by their
 * contracts. */
#include "../../../csrc/shake.c"

void prove(void) {
  shake_setup();
  permute(*ANY(uint64_t[KECCAK_WORDS]));
  cshake_header(any_between(0, UINT32_MAX), any_between(0, UINT16_MAX));
  store32(ANY_BYTES(4), load32(ANY_BYTES(4)));
  store64(ANY_BYTES(8), load64(ANY_BYTES(8)));
  return;
}
