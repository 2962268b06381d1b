/* Remembers what is public about the last few keys, so that using one again needs no hashing.
 * Only a key that has passed the whole check of prepare.c is remembered. */
#include "prepare.c"

/* 47 KB each for p-I, and 120 KB for p-III. */
#define RECENT_KEYS 10
_Static_assert(LANES <= RECENT_KEYS, "keys that are recalled together don't displace each other");

/* The parts of a verifier that a place holds. Signing needs only the first, and makes no other. */
enum { HAS_A_AND_G = 1, HAS_T = 2, HAS_ALL = HAS_A_AND_G | HAS_T };

typedef struct {
  qtesla_verifier verifier;
  qtesla_public_key key;
} recent_key;

/* All zeros is empty. No content can make the core read or write out of bounds. */
typedef struct {
  uint64_t clock;                  /* counts uses */
  uint64_t last_used[RECENT_KEYS]; /* 0 for an empty place */
  uint8_t parts[RECENT_KEYS];
  recent_key keys[RECENT_KEYS];
} recent_keys;

/* The place that is empty, or else was used longest ago. */
static NOINLINE size_t oldest_place(const recent_keys *recent) {
  size_t oldest = 0;
  NO_UNROLL for (size_t i = 1; i < RECENT_KEYS; i++) {
    if (recent->last_used[i] < recent->last_used[oldest]) oldest = i;
  }
  return oldest;
}

/* A host may stop WebAssembly at any point, so a place counts as empty, and a part as missing,
 * until it is written whole. This keeps the compiler from moving a write across it. */
INLINE void keep_order(void) { __asm__ volatile("" : : : "memory"); }

INLINE void mark_used(recent_keys *recent, size_t place) {
  keep_order();
  recent->last_used[place] = ++recent->clock;
}

INLINE recent_key *vacate(recent_keys *recent, size_t place) {
  recent->last_used[place] = 0;
  keep_order();
  return &recent->keys[place];
}

/* `equal`, a word at a time. In: a length that is a multiple of 8. */
static NOINLINE bool equal_words(const void *a, const void *b, size_t length) {
  uint64_t difference = 0;
  for (size_t i = 0; i < length; i += 8) {
    difference |= load64((const uint8_t *)a + i) ^ load64((const uint8_t *)b + i);
  }
  const uint32_t folded = (uint32_t)(difference >> 32) | (uint32_t)difference;
  return ~sign_mask(folded | -folded) & 1;
}

_Static_assert(sizeof(qtesla_public_key) % 8 == 0 && SEED_BYTES % 8 == 0 && DIGEST_BYTES % 8 == 0,
               "whole words");

/* The place of the key with this whole content, or RECENT_KEYS. seed_a only makes a miss quick. */
INLINE size_t find_public_key(const recent_keys *recent, const qtesla_public_key *key) {
  NO_UNROLL for (size_t i = 0; i < RECENT_KEYS; i++) {
    const qtesla_public_key *known = &recent->keys[i].key;
    if (!recent->last_used[i] || !equal_words(known->seed_a, key->seed_a, SEED_BYTES)) continue;
    if (equal_words(known, key, sizeof *key)) return i;
  }
  return RECENT_KEYS;
}

/* The place of the public key with this seed_a and g, or RECENT_KEYS. */
INLINE size_t find_secret_key(const recent_keys *recent, const qtesla_secret_key *key) {
  NO_UNROLL for (size_t i = 0; i < RECENT_KEYS; i++) {
    const recent_key *known = &recent->keys[i];
    if (!recent->last_used[i] || !equal_words(known->key.seed_a, key->seed_a, SEED_BYTES)) continue;
    if (!(recent->parts[i] & HAS_A_AND_G)) continue;
    bool found = equal_words(known->verifier.g, key->g, DIGEST_BYTES);
    DECLASSIFY(found); /* g is the hash of a public key */
    if (found) return i;
  }
  return RECENT_KEYS;
}

/* As qtesla_prepare_verifier for each key, but new keys are hashed side by side. A verifier is made
 * in its entry and is used from there: copying it would slow every call. A bad key gets NULL and
 * leaves its place empty, so bad keys displace one at most.  count: [0, LANES] */
static NOINLINE __attribute__((unused)) void
recall_verifiers(recent_keys *recent, const qtesla_verifier *out[], uint8_t statuses[],
                 const qtesla_public_key keys[], size_t count, qtesla_workspace *workspace) {
  qtesla_verifier *started[LANES];
  const qtesla_public_key *started_keys[LANES];
  size_t started_count = 0;
  uint32_t started_places = 0; /* a bit for each, so a new key that comes twice is prepared once */

  NO_UNROLL for (size_t i = 0; i < count; i++) {
    size_t place = find_public_key(recent, &keys[i]);
    const bool is_known = place < RECENT_KEYS;
    if (!is_known) place = oldest_place(recent);
    out[i] = NULL;
    statuses[i] = QTESLA_OK;
    if (!is_known || (recent->parts[place] != HAS_ALL && !(started_places >> place & 1))) {
      recent_key *entry = vacate(recent, place);
      statuses[i] = (uint8_t)qtesla_start_verifier(&entry->verifier, &keys[i], workspace);
      if (statuses[i] != QTESLA_OK) continue;
      entry->key = keys[i];
      recent->parts[place] = HAS_T;
      started[started_count] = &entry->verifier;
      started_keys[started_count++] = &keys[i];
      started_places |= 1u << place;
    }
    mark_used(recent, place);
    out[i] = &recent->keys[place].verifier;
  }
  if (started_count == 0) return;

  qtesla_finish_verifiers(started, started_keys, started_count, workspace);
  keep_order();
  NO_UNROLL for (size_t place = 0; place < RECENT_KEYS; place++) {
    if (started_places >> place & 1) recent->parts[place] = HAS_ALL;
  }
}

/* The check of qtesla_prepare_signer, where g is known to be the hash of known->key's t. Comparing
 * a s + e with that t is then as good as hashing it, and t is known not to be zero. */
INLINE qtesla_status check_known_signer(qtesla_signer *signer, qtesla_public_key *public_key,
                                        const recent_key *known, qtesla_workspace *workspace) {
  public_key_work *scratch = &workspace->prepare_signer.secret;
  if (is_too_heavy(&signer->key)) return QTESLA_SECRET_KEY_TOO_HEAVY;

  copy(signer->a, known->verifier.a, sizeof signer->a);
  derive_public_key(public_key, &signer->key, signer->a, scratch);
  bool intact = equal_words(public_key->t, known->key.t, sizeof public_key->t);
  DECLASSIFY(intact); /* the same for every good key */

  if (!intact) wipe(public_key, sizeof *public_key); /* a damaged key's t is secret */
  wipe(scratch, sizeof *scratch);
  return intact ? QTESLA_OK : QTESLA_SECRET_KEY_DAMAGED;
}

/* As qtesla_prepare_signer, for a key that has its g. */
static __attribute__((unused)) qtesla_status recall_signer(recent_keys *recent,
                                                           qtesla_signer *signer,
                                                           qtesla_public_key *public_key,
                                                           qtesla_workspace *workspace) {
  size_t place = find_secret_key(recent, &signer->key);
  const bool is_known = place < RECENT_KEYS;
  const qtesla_status status =
      is_known ? check_known_signer(signer, public_key, &recent->keys[place], workspace)
               : qtesla_prepare_signer(signer, public_key, false, workspace);
  if (status != QTESLA_OK) return status;

  if (!is_known) {
    place = oldest_place(recent);
    recent_key *entry = vacate(recent, place);
    recent->parts[place] = HAS_A_AND_G;
    copy(entry->verifier.a, signer->a, sizeof signer->a);
    copy(entry->verifier.g, signer->key.g, DIGEST_BYTES);
    entry->key = *public_key;
    DECLASSIFY(entry->key);        /* the public key of a secret key that has passed the check */
    DECLASSIFY(entry->verifier.g); /* the hash of its t */
  }
  mark_used(recent, place);
  return QTESLA_OK;
}
