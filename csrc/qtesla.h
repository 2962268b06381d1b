/* The core's whole interface. It allocates nothing, does no I/O and draws no randomness: the
 * caller passes seeds and a workspace, and every function wipes the secrets that it put there.
 * It signs a message's digest, G(message) = SHAKE(message, 40), which shake.h computes.
 *
 * The functions are static: a binding includes core.c, once per parameter set and back end. */
#pragma once

#include "poly.h"

typedef enum {
  QTESLA_OK,
  QTESLA_ATTEMPTS_EXHAUSTED,
  QTESLA_PUBLIC_KEY_OUT_OF_RANGE, /* a coefficient of t is q or more */
  QTESLA_PUBLIC_KEY_ZERO,         /* t is zero, so anyone could sign */
  QTESLA_SECRET_KEY_TOO_HEAVY,    /* s or some e_i has weight above L */
  QTESLA_SECRET_KEY_DAMAGED,      /* g is not the hash of the t that the key gives */
  QTESLA_SECRET_KEY_ZERO,         /* the key gives t = 0, as s = e = 0 does */
} qtesla_status;

/* The memory layout of these three structs is their encoding, byte for byte. */

typedef struct {
  uint8_t t[K][N * Q_BITS / 8];
  uint8_t seed_a[SEED_BYTES];
} qtesla_public_key;

typedef struct {
  poly_secret s, e[K];
  uint8_t seed_a[SEED_BYTES], seed_y[SEED_BYTES];
  uint8_t g[DIGEST_BYTES];
} qtesla_secret_key;

typedef struct {
  uint8_t z[N * Z_BITS / 8];
  uint8_t hash[CHALLENGE_BYTES]; /* the paper's c' */
} qtesla_signature;

_Static_assert(sizeof(qtesla_public_key) == (QTESLA_SET == 1 ? 14880 : 38432), "no padding");
_Static_assert(sizeof(qtesla_secret_key) == (QTESLA_SET == 1 ? 5224 : 12392), "no padding");
_Static_assert(sizeof(qtesla_signature) == (QTESLA_SET == 1 ? 2592 : 5664), "no padding");

/* Prepared keys: checked and expanded once. They hold no pointer or index, so they can be copied
 * as bytes, and no content can make the core read or write out of bounds. */

typedef struct {
  poly_multiplier a[K];
  qtesla_secret_key key;
} qtesla_signer;

typedef struct {
  poly_multiplier a[K], t[K];
  uint8_t g[DIGEST_BYTES];
} qtesla_verifier;

/* Scratch memory, defined in workspace.h. It need not be initialised. */
typedef union qtesla_workspace qtesla_workspace;

/* Computes the tables. Call once, before the rest and after shake_setup. */
static void qtesla_setup(void);

static qtesla_status qtesla_generate_key_pair(qtesla_public_key *public_key,
                                              qtesla_secret_key *secret_key,
                                              const uint8_t seed[SEED_BYTES],
                                              qtesla_workspace *workspace);

/* Checks signer->key, fills in the rest of the signer, and derives the public key. `lacks_g` is
 * for importing a key from before the format had g: it is then written, not checked. */
static qtesla_status qtesla_prepare_signer(qtesla_signer *signer, qtesla_public_key *public_key,
                                           bool lacks_g, qtesla_workspace *workspace);

/* Signing and verifying take up to this many messages at once, to keep every lane busy. */
#define BATCH_MAX 16
_Static_assert(BATCH_MAX < 32, "a bit for each message fits a positive int32_t");

typedef uint8_t qtesla_digest[DIGEST_BYTES];
typedef uint8_t qtesla_random[SEED_BYTES];

/* Each signature depends on its own digest and randomness alone. A failure zeroes them all. */
static qtesla_status qtesla_sign(qtesla_signature signatures[], qtesla_digest digests[],
                                 qtesla_random randoms[], size_t count, const qtesla_signer *signer,
                                 qtesla_workspace *workspace);

/* A verifier is prepared in two steps. The first checks the key and transforms its t. */
static qtesla_status qtesla_start_verifier(qtesla_verifier *verifier,
                                           const qtesla_public_key *public_key,
                                           qtesla_workspace *workspace);

/* The second does the hashing, for keys that have passed, side by side.  count: [1, LANES] */
static void qtesla_finish_verifiers(qtesla_verifier *const verifiers[],
                                    const qtesla_public_key *const public_keys[], size_t count,
                                    qtesla_workspace *workspace);

/* Both steps, for one key. */
static qtesla_status qtesla_prepare_verifier(qtesla_verifier *verifier,
                                             const qtesla_public_key *public_key,
                                             qtesla_workspace *workspace);

/* Bit i of the result is set if signature i is valid. */
static uint32_t qtesla_verify(const qtesla_signature signatures[], qtesla_digest digests[],
                              size_t count, const qtesla_verifier *verifier,
                              qtesla_workspace *workspace);

/* The same, with a verifier for each signature. NULL in its place makes the signature invalid. */
static uint32_t qtesla_verify_each(const qtesla_signature signatures[], qtesla_digest digests[],
                                   size_t count, const qtesla_verifier *const verifiers[],
                                   qtesla_workspace *workspace);
