/* Runs every operation that sees a secret, as src/backends/engine.ts does, with the secrets marked.
 * Whatever follows them then reports each branch or address that depends on one and has not passed
 * through DECLASSIFY, and each byte derived from one that is left in memory.
 *
 * Arguments, in hex: a key's seed, and randomness with which SampleY refills for the empty message.
 * Prints the last 32 bytes of that signature. */
#include <stdlib.h>

#include "core.h"

enum { SEED_BYTES = 32, G_BYTES = 40, MOST_MESSAGES = 16 };
enum { OK, TOO_HEAVY = 4, DAMAGED = 5 }; /* of qtesla_status */

int putchar(int character);

static opened_core core;

static uint8_t *field(arena_field name) { return core.arena + core_call(OP_FIELD_OFFSET, name); }
static size_t length_of(arena_field name) { return (size_t)core_call(OP_FIELD_LENGTH, name); }

static void publish(arena_field name) { mark_public(field(name), length_of(name)); }

static void print_hex(uint8_t byte) {
  putchar("0123456789abcdef"[byte >> 4]);
  putchar("0123456789abcdef"[byte & 15]);
}

static int value_of(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

static void expect(int32_t status, arena_operation operation, uint32_t argument) {
  if (core_call(operation, argument) == status) return;
  for (const char *text = "Wrong status from operation 0x"; *text; text++) putchar(*text);
  print_hex((uint8_t)operation);
  exit(2);
}

static void place_seeds(const char *hex) {
  uint8_t *const seed = field(FIELD_SEEDS);
  for (size_t i = 0; i < SEED_BYTES; i++) {
    seed[i] = (uint8_t)(16 * value_of(hex[2 * i]) + value_of(hex[2 * i + 1]));
  }
  mark_secret(field(FIELD_SEEDS), length_of(FIELD_SEEDS));
}

static void wipe_inputs_and_look_for_secrets(void) {
  clear(field(FIELD_SEEDS), length_of(FIELD_SEEDS));
  clear(field(FIELD_SECRET_KEY), length_of(FIELD_SECRET_KEY));
  expect_no_secret(core.memory, core.memory_bytes);
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  core = core_open();
  uint8_t *const key = field(FIELD_SECRET_KEY);
  const size_t key_bytes = length_of(FIELD_SECRET_KEY);
  uint8_t *const kept = aligned_alloc(8, key_bytes);

  place_seeds(arguments[1]);
  expect(OK, OP_GENERATE_KEY_PAIR, 0);
  publish(FIELD_PUBLIC_KEY);
  copy(kept, key, key_bytes);
  mark_secret(kept, SEED_BYTES); /* again, so unicorn/ sets a damaged s against a good one */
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

  /* The first check remembers the key, and the other two take the short way. */
  for (uint8_t turn = 0; turn < 3; turn++) {
    const bool is_damaged = turn == 1;
    copy(key, kept, key_bytes);
    key[0] ^= is_damaged;
    expect(is_damaged ? DAMAGED : OK, OP_PREPARE_SIGNER, 0);
    if (!is_damaged) publish(FIELD_PUBLIC_KEY);
    wipe_inputs_and_look_for_secrets();
  }

  copy(key, kept, key_bytes - G_BYTES);
  expect(OK, OP_RESTORE_G, 0); /* the whole check, and one copy */
  publish(FIELD_PUBLIC_KEY);
  wipe_inputs_and_look_for_secrets();

  const size_t signature_bytes = length_of(FIELD_SIGNATURES) / MOST_MESSAGES;
  copy(key, kept, key_bytes); /* the rest of the signer is still in place */
  expect(OK, OP_DIGEST, 0);
  for (uint32_t messages = 1; messages <= 2; messages++) {
    place_seeds(arguments[2]);
    expect(OK, OP_SIGN, messages);
    mark_public(field(FIELD_SIGNATURES), messages * signature_bytes);
  }
  wipe_inputs_and_look_for_secrets();

  const uint8_t *const end = field(FIELD_SIGNATURES) + signature_bytes;
  for (const uint8_t *at = end - 32; at < end; at++) print_hex(*at);
  return 0;
}
