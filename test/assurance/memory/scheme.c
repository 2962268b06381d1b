/* The whole scheme, for a sanitizer to watch. It prints a checksum of each result, which makes MSan
 * look at every byte, and lets builds be compared.
 *
 * The arena is one object, so ASan can't see one of its fields run into the next. The first half
 * therefore calls the core itself, with each argument in a heap block of its own. */
#include "../../../csrc/bindings/arena.c"
#include "buffers.h"

/* One message; a count that fills no number of lanes; a full batch. */
static const size_t COUNTS[] = {1, 3, BATCH_MAX};
#define EACH_COUNT(count) for (size_t i_ = 0, count; i_ < 3 && (count = COUNTS[i_]); i_++)

static void show(const char *name, const void *bytes, size_t length) {
  printf("%s %016llx\n", name, (unsigned long long)checksum(bytes, length));
}

static void *fill(void *buffer, size_t length) {
  for (size_t i = 0; i < length; i++) ((uint8_t *)buffer)[i] = (uint8_t)(i * 167 + i / 251);
  return buffer;
}

/* ---- The core ---- */

/* Every operation gets a new one, uninitialised. */
static qtesla_workspace *workspace(void) {
  static qtesla_workspace *last;
  discard(last);
  return last = allocate(sizeof *last, 0);
}

static void sign_and_verify(size_t count, const qtesla_signer *signer,
                            const qtesla_verifier *verifier, size_t skew) {
  qtesla_signature *signatures = allocate(count * sizeof *signatures, skew);
  qtesla_digest *digests = fill(allocate(count * DIGEST_BYTES, skew), count * DIGEST_BYTES);
  qtesla_random *randoms = fill(allocate(count * SEED_BYTES, skew), count * SEED_BYTES);
  REQUIRE(qtesla_sign(signatures, digests, randoms, count, signer, workspace()) == QTESLA_OK);
  show("signatures", signatures, count * sizeof *signatures);

  const uint32_t all = (1u << count) - 1;
  REQUIRE(qtesla_verify(signatures, digests, count, verifier, workspace()) == all);
  signatures[count - 1].hash[0] ^= 1;
  store32(signatures[0].z, 1u << B_BITS); /* out of bounds */
  REQUIRE(qtesla_verify(signatures, digests, count, verifier, workspace()) == (all >> 1 & ~1u));
  discard(signatures), discard(digests), discard(randoms);
}

static void refuse_keys(qtesla_signer *signer, qtesla_verifier *verifier, qtesla_public_key *key) {
  key->t[K - 1][sizeof key->t[0] - 1] = 0xff;
  REQUIRE(qtesla_prepare_verifier(verifier, key, workspace()) == QTESLA_PUBLIC_KEY_OUT_OF_RANGE);
  clear(key, sizeof *key);
  REQUIRE(qtesla_prepare_verifier(verifier, key, workspace()) == QTESLA_PUBLIC_KEY_ZERO);

  signer->key.g[0] ^= 1;
  REQUIRE(qtesla_prepare_signer(signer, key, false, workspace()) == QTESLA_SECRET_KEY_DAMAGED);
  REQUIRE(qtesla_prepare_signer(signer, key, true, workspace()) == QTESLA_OK);
  for (size_t j = 0; j < N; j++) signer->key.e[K - 1].at[j] = INT8_MIN;
  REQUIRE(qtesla_prepare_signer(signer, key, false, workspace()) == QTESLA_SECRET_KEY_TOO_HEAVY);
}

/* Byte strings start `skew` bytes off alignment. Prepared keys are aligned by their type. */
static void call_the_core(size_t skew) {
  uint8_t *seed = fill(allocate(SEED_BYTES, skew), SEED_BYTES);
  qtesla_public_key *public_key = allocate(sizeof *public_key, skew);
  qtesla_public_key *derived = allocate(sizeof *derived, skew);
  qtesla_secret_key *secret_key = allocate(sizeof *secret_key, skew);
  qtesla_signer *signer = allocate(sizeof *signer, 0);
  qtesla_verifier *verifier = allocate(sizeof *verifier, 0);

  REQUIRE(qtesla_generate_key_pair(public_key, secret_key, seed, workspace()) == QTESLA_OK);
  show("public key", public_key, sizeof *public_key);
  show("secret key", secret_key, sizeof *secret_key);
  signer->key = *secret_key;
  REQUIRE(qtesla_prepare_signer(signer, derived, false, workspace()) == QTESLA_OK);
  show("derived key", derived, sizeof *derived);
  REQUIRE(qtesla_prepare_verifier(verifier, public_key, workspace()) == QTESLA_OK);
  EACH_COUNT(count) sign_and_verify(count, signer, verifier, skew);
  refuse_keys(signer, verifier, public_key);

  discard(seed), discard(public_key), discard(derived), discard(secret_key);
  discard(signer), discard(verifier);
}

/* Every length up to two blocks and a word: side by side, and as a stream in two pieces. */
static void hash(size_t skew) {
  for (size_t length = 0; length <= 2 * RATE + 8; length++) {
    uint8_t *in = fill(allocate(length, skew), length), *digest = allocate(DIGEST_BYTES, skew);
    uint8_t *plain = allocate(length, skew), *customised = allocate(length, skew);
    const shake_job jobs[] = {shake(RATE, plain, length, in, length),
                              cshake(RATE, length, customised, length, in, length)};
    shake_run(jobs, 2);
    show("shake", plain, length);
    show("cshake", customised, length);

    shake_stream stream = {0};
    shake_absorb(&stream, RATE, in, length / 3);
    shake_absorb(&stream, RATE, in + length / 3, length - length / 3);
    shake_finish(&stream, RATE, digest, DIGEST_BYTES);
    show("stream", digest, DIGEST_BYTES);
    discard(in), discard(digest), discard(plain), discard(customised);
  }
}

/* ---- The arena ---- */

/* A key in every lane, the last of them bad in every other round, until all places are replaced. */
static void verify_under_many_keys(arena *a) {
  for (size_t round = 0; round <= RECENT_KEYS / LANES + 1; round++) {
    for (size_t lane = LANES; lane-- > 0;) {
      a->seeds[0][0]++;
      REQUIRE(call(a, OP_GENERATE_KEY_PAIR, 0) == QTESLA_OK);
      REQUIRE(call(a, OP_RESTORE_G, 0) == QTESLA_OK);
      REQUIRE(call(a, OP_SIGN, 1) == QTESLA_OK);
      a->public_keys[lane] = a->public_keys[0];
      a->signatures[lane] = a->signatures[0];
      a->key_choices[lane] = (uint8_t)lane;
      if (lane > 0) copy(a->digests[lane], a->digests[0], DIGEST_BYTES);
    }
    if (round % 2) store32(a->public_keys[LANES - 1].t[K - 1], UINT32_MAX);
    const int32_t valid = call(a, OP_VERIFY_WITH_KEYS, LANES * (ARENA_PER_KEY + 1));
    REQUIRE(valid == ((1 << LANES) - 1) >> round % 2);
  }
}

/* Only what each operation takes as input is ever initialised. */
static void call_the_arena(void) {
  arena *a = allocate(sizeof *a, 0);
  clear(&a->hash_state, sizeof a->hash_state);
  clear(&a->recent, offsetof(recent_keys, keys));
  fill(a->message, sizeof a->message);
  REQUIRE(call(a, OP_START_CONTEXT, CONTEXT_MAX) == QTESLA_OK);
  REQUIRE(call(a, OP_ABSORB, sizeof a->message) == QTESLA_OK);
  REQUIRE(call(a, OP_DIGEST, 59) == QTESLA_OK);
  show("digest", a->digests[0], DIGEST_BYTES);
  fill(a->message, sizeof a->message);
  REQUIRE(call(a, OP_DIGEST_EACH, (1u << BATCH_MAX) - 1) == QTESLA_OK);

  fill(a->seeds, sizeof a->seeds);
  REQUIRE(call(a, OP_GENERATE_KEY_PAIR, 0) == QTESLA_OK);
  REQUIRE(call(a, OP_RESTORE_G, 0) == QTESLA_OK);
  for (size_t use = 0; use < 2; use++) { /* new keys, and then remembered ones */
    REQUIRE(call(a, OP_PREPARE_SIGNER, 0) == QTESLA_OK);
    REQUIRE(call(a, OP_PREPARE_VERIFIER, 0) == QTESLA_OK);
  }
  clear(a->key_choices, sizeof a->key_choices);
  EACH_COUNT(count) {
    REQUIRE(call(a, OP_SIGN, (uint32_t)count) == QTESLA_OK);
    show("signatures", a->signatures, count * sizeof *a->signatures);
    REQUIRE(call(a, OP_VERIFY, (uint32_t)count) == (1 << count) - 1);
    REQUIRE(call(a, OP_VERIFY_WITH_KEYS, ARENA_PER_KEY + (uint32_t)count) == (1 << count) - 1);
    REQUIRE(call(a, OP_VERIFY_LEGACY, 0) == 0);
  }
  verify_under_many_keys(a);
  discard(a);
}

/* In two parts, so that what follows the lanes' keys is the same on every back end. */
static void fill_with_rubbish(arena *a) {
  fill(&a->signer, offsetof(arena, signatures) - offsetof(arena, signer));
  fill(a->signatures, sizeof *a - offsetof(arena, signatures));
}

/* Each operation, known or not, on an arena of rubbish, with arguments round every limit. */
static void misuse_the_arena(void) {
  static const uint32_t ARGUMENTS[] = {0,
                                       1,
                                       FIELD_COUNT,
                                       CONTEXT_MAX,
                                       CONTEXT_MAX + 1,
                                       BATCH_MAX + 1,
                                       MESSAGE_SLICE_BYTES,
                                       MESSAGE_SLICE_BYTES + 1,
                                       1u << BATCH_MAX,
                                       UINT32_MAX};
  arena *a = allocate(sizeof *a, 0);
  for (uint32_t operation = 0; operation < 32; operation++) {
    for (size_t i = 0; i < sizeof ARGUMENTS / sizeof *ARGUMENTS; i++) {
      fill_with_rubbish(a);
      /* Back ends agree on a signature only if a is below q, as kernels.h asks. */
      for (size_t j = 0; operation == OP_SIGN && j < K * N; j++) a->signer.a[j / N].at[j % N] %= Q;
      const int32_t status = call(a, operation, ARGUMENTS[i]);
      if (operation != OP_FIELD_OFFSET) show("status", &status, sizeof status);
    }
  }
  fill_with_rubbish(a);
  const int32_t status = call(a, OP_SIGN, 1);
  REQUIRE(status == QTESLA_OK || status == QTESLA_ATTEMPTS_EXHAUSTED);
  discard(a);
}

int main(void) {
  shake_setup();
  qtesla_setup();
  for (size_t skew = 0; skew < 2; skew++) {
    call_the_core(skew);
    hash(skew);
  }
  call_the_arena();
  misuse_the_arena();
  puts("done");
  return 0;
}
