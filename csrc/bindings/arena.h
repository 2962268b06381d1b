/* What both bindings offer JavaScript: one block of memory, the arena, and one function.
 * JavaScript copies arguments into the arena's fields, calls an operation and copies results out,
 * so no pointer or length that it passes reaches the core. src/backends/arena.ts mirrors the two
 * lists here, and qtesla_status. */
#pragma once

#include "../support.h"

#define ARENA_ALIGNMENT 64

/* For OP_DIGEST_EACH, FIELD_MESSAGE is cut into slots of this size: a length byte, then a message.
 */
#define ARENA_SLOT_BYTES 256

/* The argument of OP_VERIFY_WITH_KEYS is the count of signatures, plus this much for each key. */
#define ARENA_PER_KEY 256

typedef enum {
  FIELD_SEEDS, /* a key's seed, or each signature's randomness */
  FIELD_DIGESTS,
  FIELD_PUBLIC_KEY, /* the first of FIELD_PUBLIC_KEYS */
  FIELD_SECRET_KEY, /* lies within FIELD_SIGNER */
  FIELD_SIGNATURES,
  FIELD_SIGNER,
  FIELD_VERIFIER,
  FIELD_HASH_STATE,
  FIELD_MESSAGE,      /* a slice of one message, or a slot for each of several short ones */
  FIELD_PUBLIC_KEYS,  /* one for each lane */
  FIELD_KEY_STATUSES, /* a byte for each of those: its qtesla_status */
  FIELD_KEY_CHOICES,  /* a byte for each signature: which of those keys it is for */
  FIELD_COUNT,
} arena_field;

/* Each comment reads: inputs -> outputs. */
typedef enum {
  OP_FIELD_OFFSET, /* of field `argument` */
  OP_FIELD_LENGTH, /* of field `argument` */
  OP_ABSORB,       /* `argument` bytes of message, hash state -> hash state */
  OP_DIGEST,       /* the last `argument` bytes of message, hash state -> 64 bytes of digests */
  OP_GENERATE_KEY_PAIR, /* first seed -> public key, secret key */
  OP_PREPARE_SIGNER,    /* secret key -> signer, public key */
  OP_SIGN,              /* `argument` digests and seeds, signer -> signatures */
  OP_PREPARE_VERIFIER,  /* public key -> verifier */
  OP_VERIFY,            /* `argument` signatures and digests; returns a bit for each valid one */
  OP_RESTORE_G,         /* secret key without g -> secret key, public key */
  OP_DIGEST_EACH,       /* for each bit i of `argument`: short message i -> digest i */
  OP_START_CONTEXT,     /* a context of `argument` bytes, in message -> hash state */
  OP_VERIFY_LEGACY,     /* first signature, 64 bytes of digests, verifier; returns 1 if valid */
  OP_VERIFY_WITH_KEYS,  /* OP_VERIFY, with public keys and key choices -> key statuses */
} arena_operation;

/* For an unknown operation, or an argument out of range. */
#define ARENA_BAD_CALL (-1)

/* The core of one parameter set and back end. */
typedef struct {
  size_t arena_bytes;
  size_t zeroed_bytes; /* so many must start as zeros; the rest are written before they are read */
  void (*setup)(void); /* once, after the back end's shake_setup */
  int32_t (*call)(void *arena, uint32_t operation, uint32_t argument); /* arena: aligned */
} arena_core;

#define ARENA_CORE(backend, set) JOIN(JOIN(qtesla_core, backend), set)
