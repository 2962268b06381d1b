/* The arena's layout and operations, for one parameter set and back end. */
#include "arena.h"
#include "../context.h"
#include "../core.c"

#define MESSAGE_SLICE_BYTES 16384

/* More than the deepest chain of calls in the core, with optimisation on. */
#define STACK_BYTES 16384

typedef struct {
  qtesla_workspace workspace;
  qtesla_signer signer;
  qtesla_verifier verifier;
  shake_stream hash_state;
  qtesla_public_key public_keys[LANES];
  qtesla_signature signatures[BATCH_MAX];
  qtesla_random seeds[BATCH_MAX];
  qtesla_digest digests[BATCH_MAX];
  uint8_t message[MESSAGE_SLICE_BYTES];
  uint8_t key_statuses[LANES], key_choices[BATCH_MAX];
  recent_keys recent;
} arena;

_Static_assert(_Alignof(arena) <= ARENA_ALIGNMENT, "the bindings align the arena");

#define PLACE(member)                                                                              \
  { offsetof(arena, member), sizeof(((arena *)0)->member) }
static const struct {
  int32_t offset, length;
} FIELDS[FIELD_COUNT] = {
    [FIELD_SEEDS] = PLACE(seeds),
    [FIELD_DIGESTS] = PLACE(digests),
    [FIELD_PUBLIC_KEY] = PLACE(public_keys[0]),
    [FIELD_SECRET_KEY] = PLACE(signer.key),
    [FIELD_SIGNATURES] = PLACE(signatures),
    [FIELD_SIGNER] = PLACE(signer),
    [FIELD_VERIFIER] = PLACE(verifier),
    [FIELD_HASH_STATE] = PLACE(hash_state),
    [FIELD_MESSAGE] = PLACE(message),
    [FIELD_PUBLIC_KEYS] = PLACE(public_keys),
    [FIELD_KEY_STATUSES] = PLACE(key_statuses),
    [FIELD_KEY_CHOICES] = PLACE(key_choices),
};

_Static_assert(BATCH_MAX *ARENA_SLOT_BYTES <= MESSAGE_SLICE_BYTES, "a slot for each item");
_Static_assert(1 + UINT8_MAX <= ARENA_SLOT_BYTES, "any length fits its slot");

/* Hashes the message in slot i into digest i, for each bit i that is set in `chosen`. */
static NOINLINE void digest_each(arena *a, uint32_t chosen) {
  shake_job jobs[BATCH_MAX];
  size_t count = 0, i = 0;
  NO_UNROLL for (; chosen >> i; i++) {
    const uint8_t *slot = a->message + i * ARENA_SLOT_BYTES;
    if (chosen >> i & 1) jobs[count++] = shake(RATE, a->digests[i], DIGEST_BYTES, slot + 1, *slot);
  }
  if (count > 0) shake_run(jobs, count);
  wipe(a->message, i * ARENA_SLOT_BYTES); /* as in OP_ABSORB */
}

/* The operations that handle secrets. Not inlined, so that the stack they use lies below call's
 * frame, where wipe_stack overwrites it. */
static NOINLINE qtesla_status use_secrets(arena *a, uint32_t operation, size_t count) {
  switch (operation) {
  case OP_GENERATE_KEY_PAIR:
    return qtesla_generate_key_pair(a->public_keys, &a->signer.key, a->seeds[0], &a->workspace);
  case OP_PREPARE_SIGNER:
    return recall_signer(&a->recent, &a->signer, a->public_keys, &a->workspace);
  case OP_RESTORE_G:
    return qtesla_prepare_signer(&a->signer, a->public_keys, true, &a->workspace);
  default:
    return qtesla_sign(a->signatures, a->digests, a->seeds, count, &a->signer, &a->workspace);
  }
}

/* This and the next are not inlined, so that `call` leaves nothing on the stack. */
static NOINLINE qtesla_status prepare_verifier(arena *a) {
  const qtesla_verifier *verifier;
  recall_verifiers(&a->recent, &verifier, a->key_statuses, a->public_keys, 1, &a->workspace);
  if (verifier) a->verifier = *verifier;
  return a->key_statuses[0];
}

/* A signature is invalid if its key is bad, or is not among those given. */
static NOINLINE int32_t verify_with_keys(arena *a, size_t count, size_t key_count) {
  if (count > BATCH_MAX || key_count > LANES) return ARENA_BAD_CALL;
  const qtesla_verifier *recalled[LANES], *chosen[BATCH_MAX];
  recall_verifiers(&a->recent, recalled, a->key_statuses, a->public_keys, key_count, &a->workspace);
  NO_UNROLL for (size_t m = 0; m < count; m++) {
    const size_t choice = a->key_choices[m];
    chosen[m] = choice < key_count ? recalled[choice] : NULL;
  }
  return (int32_t)qtesla_verify_each(a->signatures, a->digests, count, chosen, &a->workspace);
}

/* Overwrites the stack below the caller, where the compiler may have left copies of secrets. In
 * WebAssembly that is the stack in linear memory; the engine's own stack is out of reach. */
static NOINLINE void wipe_stack(void) {
  uint8_t frames[STACK_BYTES];
  wipe(frames, sizeof frames);
}

static int32_t call(void *memory, uint32_t operation, uint32_t argument) {
  arena *a = memory;
  switch (operation) {
  case OP_FIELD_OFFSET:
    return argument < FIELD_COUNT ? FIELDS[argument].offset : ARENA_BAD_CALL;
  case OP_FIELD_LENGTH:
    return argument < FIELD_COUNT ? FIELDS[argument].length : ARENA_BAD_CALL;
  case OP_ABSORB:
  case OP_DIGEST:
    if (argument > sizeof a->message) return ARENA_BAD_CALL;
    shake_absorb(&a->hash_state, RATE, a->message, argument);
    wipe(a->message, argument); /* the user may consider the message confidential */
    /* The digest is the first DIGEST_BYTES of the older, longer one. */
    if (operation == OP_DIGEST)
      shake_finish(&a->hash_state, RATE, (uint8_t *)a->digests, LEGACY_DIGEST_BYTES);
    return QTESLA_OK;
  case OP_START_CONTEXT:
    if (argument == 0 || argument > CONTEXT_MAX) return ARENA_BAD_CALL;
    start_with_context(&a->hash_state, a->message, argument);
    return QTESLA_OK;
  case OP_DIGEST_EACH:
    if (argument >> BATCH_MAX) return ARENA_BAD_CALL;
    digest_each(a, argument);
    return QTESLA_OK;
  case OP_GENERATE_KEY_PAIR:
  case OP_PREPARE_SIGNER:
  case OP_RESTORE_G:
  case OP_SIGN: {
    if (argument > BATCH_MAX) return ARENA_BAD_CALL;
    const qtesla_status status = use_secrets(a, operation, argument);
    wipe_stack();
    return (int32_t)status;
  }
  case OP_PREPARE_VERIFIER:
    return (int32_t)prepare_verifier(a);
  case OP_VERIFY_WITH_KEYS:
    return verify_with_keys(a, argument % ARENA_PER_KEY, argument / ARENA_PER_KEY);
  case OP_VERIFY:
    if (argument > BATCH_MAX) return ARENA_BAD_CALL;
    return (int32_t)qtesla_verify(a->signatures, a->digests, argument, &a->verifier, &a->workspace);
  case OP_VERIFY_LEGACY:
    return qtesla_verify_legacy(a->signatures, (const uint8_t *)a->digests, &a->verifier,
                                &a->workspace);
  default:
    return ARENA_BAD_CALL;
  }
}

const arena_core ARENA_CORE(BACKEND, QTESLA_SET) = {sizeof(arena), offsetof(arena, recent.keys),
                                                    qtesla_setup, call};
