/* The four targets of the C core, for one parameter set. Each runs an input on one back end, and
 * requires what the specification says of the result. -DBACKENDS(X) lists the back ends. */
#include <string.h>

#include "../memory/buffers.h"
#include "core.h"
#include "edits.h"

/* A back end, with a good key pair and signatures that it made. */
typedef struct {
  const core *core;
  qtesla_workspace *workspace;
  qtesla_signer signer;
  qtesla_verifier verifier;
  qtesla_public_key public_key;
  qtesla_signature signatures[BATCH_MAX];
  qtesla_digest digests[BATCH_MAX];
  qtesla_random randoms[BATCH_MAX];
} subject;

#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

static uint32_t verify(subject *s, const qtesla_signature *signatures, size_t count,
                       const qtesla_verifier *verifier) {
  const uint32_t valid = s->core->verify(signatures, s->digests, count, verifier, s->workspace);
  observe(&valid, sizeof valid);
  return valid;
}

/* Mostly 1 or 2, since short batches run faster. */
static size_t take_count(input *in) {
  const uint32_t size = take(in, 1);
  return 1 + size % (size < 192 ? 2 : BATCH_MAX);
}

static void fuzz_signature(subject *s, input in) {
  const size_t count = take_count(&in);
  qtesla_signature *signatures = duplicate(s->signatures, count * sizeof *signatures, 1);
  while (in.next < in.end) {
    qtesla_signature *signature = &signatures[take(&in, 1) % count];
    edit(&in, signature, sizeof *signature, Z_BITS, Z_MAX);
  }
  uint32_t untouched = 0;
  for (size_t i = 0; i < count; i++) {
    untouched |= (uint32_t)SAME(signatures[i], s->signatures[i]) << i;
  }
  REQUIRE(verify(s, signatures, count, &s->verifier) == untouched);
  discard(signatures);
}

static qtesla_status public_key_status(const qtesla_public_key *key) {
  uint32_t largest = 0;
  for (size_t i = 0; i < K * N; i++) {
    const uint32_t t = get_field((const uint8_t *)key, i, Q_BITS);
    largest = MAX(largest, t);
  }
  if (largest >= Q) return QTESLA_PUBLIC_KEY_OUT_OF_RANGE;
  return largest == 0 ? QTESLA_PUBLIC_KEY_ZERO : QTESLA_OK;
}

static void require_valid(subject *s, const qtesla_public_key *key,
                          const qtesla_signature *signature) {
  qtesla_verifier *verifier = allocate(sizeof *verifier, 0);
  REQUIRE(s->core->prepare_verifier(verifier, key, s->workspace) == QTESLA_OK);
  REQUIRE(verify(s, signature, 1, verifier) == 1);
  discard(verifier);
}

static void fuzz_public_key(subject *s, input in) {
  const size_t count = take_count(&in);
  qtesla_public_key *keys = allocate(count * sizeof *keys, 1);
  uint8_t *statuses = allocate(count, 0);
  for (size_t i = 0; i < count; i++) keys[i] = s->public_key;
  while (in.next < in.end) {
    qtesla_public_key *key = &keys[take(&in, 1) % count];
    edit(&in, key, sizeof *key, Q_BITS, Q);
  }
  const uint32_t valid =
      s->core->verify_with_keys(statuses, s->signatures, s->digests, keys, count, s->workspace);
  for (size_t i = 0; i < count; i++) {
    const qtesla_status status = statuses[i];
    REQUIRE(status == public_key_status(&keys[i]));
    REQUIRE((valid >> i & 1) == SAME(keys[i], s->public_key));
  }
  discard(keys), discard(statuses);
}

static bool is_heavy(const poly_secret *f) {
  int counts[129] = {0}, weight = 0;
  for (size_t j = 0; j < N; j++) counts[abs(f->at[j])]++;
  for (int magnitude = 128, left = H; left > 0; left -= counts[magnitude--]) {
    weight += magnitude * MIN(left, counts[magnitude]);
  }
  return weight > L;
}

static qtesla_status secret_key_status(const qtesla_secret_key *key, const qtesla_secret_key *good,
                                       bool lacks_g) {
  bool heavy = is_heavy(&key->s);
  for (size_t i = 0; i < K; i++) heavy |= is_heavy(&key->e[i]);
  if (heavy) return QTESLA_SECRET_KEY_TOO_HEAVY;
  const bool intact = SAME(key->s, good->s) && SAME(key->e, good->e) &&
                      SAME(key->seed_a, good->seed_a) && SAME(key->g, good->g);
  if (!intact && !lacks_g) return QTESLA_SECRET_KEY_DAMAGED;
  static const qtesla_secret_key zero;
  return SAME(key->s, zero.s) && SAME(key->e, zero.e) ? QTESLA_SECRET_KEY_ZERO : QTESLA_OK;
}

/* Any light key but zero is accepted if it lacks g. What it signs must then verify. */
static void fuzz_secret_key(subject *s, input in) {
  const bool lacks_g = take(&in, 1) % 2;
  qtesla_signer *signer = allocate(sizeof *signer, 0);
  qtesla_public_key *public_key = allocate(sizeof *public_key, 1);
  qtesla_signature *signature = allocate(sizeof *signature, 1);
  signer->key = s->signer.key;
  while (in.next < in.end) edit(&in, &signer->key, sizeof signer->key, 8, L / H);

  const qtesla_status expected = secret_key_status(&signer->key, &s->signer.key, lacks_g);
  REQUIRE(s->core->prepare_signer(signer, public_key, lacks_g, s->workspace) == expected);
  if (expected == QTESLA_OK) {
    REQUIRE(s->core->sign(signature, s->digests, s->randoms, 1, signer, s->workspace) == QTESLA_OK);
    observe(public_key, sizeof *public_key);
    observe(signature, sizeof *signature);
    require_valid(s, public_key, signature);
  }
  discard(signer), discard(public_key), discard(signature);
}

uint64_t take_observed(void);

static void reduce_multipliers(poly_multiplier f[K]) {
  for (size_t i = 0; i < K * N; i++) f[i / N].at[i % N] %= Q;
}

/* Nothing checks a prepared key. Whatever it holds, the back ends must stay in bounds. They must
 * also agree if its a and t are below q, which kernels.h asks for. */
static void fuzz_prepared_key(subject *s, input in) {
  const uint32_t choice = take(&in, 1);
  const size_t count = 1 + choice / 4 % 2;
  const bool in_range = choice / 8 % 2 == 0;
  if (choice % 4 > 0) {
    qtesla_verifier *verifier = duplicate(&s->verifier, sizeof *verifier, 0);
    while (in.next < in.end) edit(&in, verifier, sizeof *verifier, 32, Q);
    if (in_range) reduce_multipliers(verifier->a), reduce_multipliers(verifier->t);
    verify(s, s->signatures, count, verifier);
    if (!in_range) take_observed();
    discard(verifier);
    return;
  }
  qtesla_signer *signer = duplicate(&s->signer, sizeof *signer, 0);
  qtesla_signature *signatures = allocate(count * sizeof *signatures, 1);
  while (in.next < in.end) edit(&in, signer, sizeof *signer, 32, Q);
  if (in_range) reduce_multipliers(signer->a);
  const qtesla_status status =
      s->core->sign(signatures, s->digests, s->randoms, count, signer, s->workspace);
  observe(&status, sizeof status);
  observe(signatures, count * sizeof *signatures);
  if (!in_range) take_observed();
  discard(signer), discard(signatures);
}

static void set_up(subject *s) {
  const core *c = s->core;
  qtesla_workspace *workspace = s->workspace = allocate(c->workspace_bytes, 0);
  for (uint8_t i = 0; i < BATCH_MAX; i++) s->digests[i][0] = s->randoms[i][0] = i;
  c->setup();
  REQUIRE(!c->generate_key_pair(&s->public_key, &s->signer.key, s->randoms[0], workspace));
  REQUIRE(!c->prepare_signer(&s->signer, &s->public_key, false, workspace));
  REQUIRE(!c->prepare_verifier(&s->verifier, &s->public_key, workspace));
  REQUIRE(!c->sign(s->signatures, s->digests, s->randoms, BATCH_MAX, &s->signer, workspace));
}

#define DECLARE(backend) extern const core CORE(backend);
BACKENDS(DECLARE)

void JOIN(fuzz_set, QTESLA_SET)(const char *name, const uint8_t *data, size_t length) {
#define DESCRIBE(backend) {.core = &CORE(backend)},
  static subject subjects[] = {BACKENDS(DESCRIBE)};
  void (*target)(subject *, input) = strcmp(name, "signature") == 0      ? fuzz_signature
                                     : strcmp(name, "public-key") == 0   ? fuzz_public_key
                                     : strcmp(name, "secret-key") == 0   ? fuzz_secret_key
                                     : strcmp(name, "prepared-key") == 0 ? fuzz_prepared_key
                                                                         : NULL;
  REQUIRE(target);
  uint64_t portable = 0;
  for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
    subject *s = &subjects[i];
    if (!s->workspace) set_up(s);
    /* One prepared form for all, as those of two back ends may differ by multiples of q. */
    if (i > 0 && target == fuzz_prepared_key) s->verifier = subjects[0].verifier;
    take_observed();
    target(s, (input){data, data + length});
    const uint64_t observed = take_observed();
    if (i == 0) portable = observed;
    REQUIRE(observed == portable);
  }
}
