/* Runs every operation that sees a secret, as src/backends/engine.ts does, with the secrets marked
 * undefined. Valgrind then reports each branch or address that depends on one and has not passed
 * through DECLASSIFY, and each byte derived from one that is left in memory.
 *
 * Arguments, in hex: a key's seed, and randomness with which SampleY refills for the empty message.
 * Prints the last 32 bytes of that signature. */
#include <stdio.h>
#include <stdlib.h>

#include "core.h"

enum { SEED_BYTES = 32, G_BYTES = 40, MOST_MESSAGES = 16 };
enum { OK, TOO_HEAVY = 4, DAMAGED = 5 }; /* of qtesla_status */

static opened_core core;

static uint8_t *field(arena_field name) { return core.arena + core_call(OP_FIELD_OFFSET, name); }
static size_t length_of(arena_field name) { return (size_t)core_call(OP_FIELD_LENGTH, name); }

static void publish(arena_field name) {
  (void)VALGRIND_MAKE_MEM_DEFINED(field(name), length_of(name));
}

static void expect(int32_t status, arena_operation operation, uint32_t argument) {
  if (core_call(operation, argument) == status) return;
  fprintf(stderr, "operation %d did not give status %d\n", operation, status);
  exit(2);
}

static void place_seeds(const char *hex) {
  for (size_t i = 0; i < SEED_BYTES; i++) sscanf(hex + 2 * i, "%2hhx", field(FIELD_SEEDS) + i);
  (void)VALGRIND_MAKE_MEM_UNDEFINED(field(FIELD_SEEDS), length_of(FIELD_SEEDS));
}

static void wipe_inputs_and_look_for_secrets(void) {
  clear(field(FIELD_SEEDS), length_of(FIELD_SEEDS));
  clear(field(FIELD_SECRET_KEY), length_of(FIELD_SECRET_KEY));
  (void)VALGRIND_CHECK_MEM_IS_DEFINED(core.memory, core.memory_bytes);
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  core = core_open();
  uint8_t *const key = field(FIELD_SECRET_KEY);
  const size_t key_bytes = length_of(FIELD_SECRET_KEY);
  uint8_t *const kept = malloc(key_bytes);

  place_seeds(arguments[1]);
  expect(OK, OP_GENERATE_KEY_PAIR, 0);
  publish(FIELD_PUBLIC_KEY);
  copy(kept, key, key_bytes);
  wipe_inputs_and_look_for_secrets();

  /* A refused key makes nothing public. */
  copy(key, kept, key_bytes);
  key[0] ^= 1;
  expect(DAMAGED, OP_PREPARE_SIGNER, 0);
  wipe_inputs_and_look_for_secrets();

  copy(key, kept, key_bytes);
  for (size_t j = 0; j < 64; j++) key[j] ^= 0x40;
  expect(TOO_HEAVY, OP_PREPARE_SIGNER, 0);
  wipe_inputs_and_look_for_secrets();

  copy(key, kept, key_bytes - G_BYTES);
  expect(OK, OP_RESTORE_G, 0); /* OP_PREPARE_SIGNER, and one copy */
  publish(FIELD_PUBLIC_KEY);
  expect(OK, OP_DIGEST, 0);
  for (uint32_t messages = 1; messages <= 2; messages++) {
    place_seeds(arguments[2]);
    expect(OK, OP_SIGN, messages);
    publish(FIELD_SIGNATURES);
  }
  wipe_inputs_and_look_for_secrets();

  const uint8_t *const end = field(FIELD_SIGNATURES) + length_of(FIELD_SIGNATURES) / MOST_MESSAGES;
  for (const uint8_t *at = end - 32; at < end; at++) printf("%02x", *at);
  free(kept);
  return 0;
}
