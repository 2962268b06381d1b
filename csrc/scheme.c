/* Key generation, signing and verification. Algorithm and line numbers are those of Alkim,
 * Barreto, Bindel, Krämer, Longa and Ricardini, "The Lattice-Based Digital Signature Scheme
 * qTESLA", ACNS 2020. The steps that depend on a key alone are in prepare.c. */
#pragma once

#include "attempts.h"
#include "declassify.h"
#include "kernels.h"
#include "pack.h"
#include "public_key.h"
#include "qtesla.h"
#include "sample/enc.h"
#include "sample/gauss.h"
#include "sample/gen_a.h"
#include "sample/sample_y.h"
#include "shake.h"
#include "twiddles.h"
#include "workspace.h"

static void qtesla_setup(void) {
  compute_twiddles();
  arrange_twiddles();
  arrange_keep_table();
  arrange_gauss_table();
}

/* c' = H(high bits, digest, g), where the caller has written input->high. */
INLINE shake_job hash_high_bits(uint8_t out[CHALLENGE_BYTES], hash_input *input,
                                const uint8_t digest[DIGEST_BYTES], const uint8_t g[DIGEST_BYTES]) {
  copy(input->digest, digest, DIGEST_BYTES);
  copy(input->g, g, DIGEST_BYTES);
  return shake(RATE, out, CHALLENGE_BYTES, input, sizeof *input);
}

/* ---- Algorithm 1: key generation ---- */

static qtesla_status qtesla_generate_key_pair(qtesla_public_key *public_key,
                                              qtesla_secret_key *secret_key,
                                              const uint8_t seed[SEED_BYTES],
                                              qtesla_workspace *workspace) {
  key_pair_work *work = &workspace->key_pair.secret;
  poly_multiplier *a = workspace->key_pair.a;

  shake_run_one(shake(RATE, &work->seeds, sizeof work->seeds, seed, SEED_BYTES)); /* line 3 */
  DECLASSIFY(work->seeds.a); /* part of the public key */
  copy(secret_key->seed_a, work->seeds.a, SEED_BYTES);
  copy(secret_key->seed_y, work->seeds.y, SEED_BYTES);

  gen_a_scratch *a_scratch = start_gen_a(&workspace->key_pair.gen_a, secret_key->seed_a);

  /* Lines 5 to 13. The authors' code, and so the known answers, draw s last. */
  poly_secret *secrets[K + 1];
  for (size_t i = 0; i < K; i++) secrets[i] = &secret_key->e[i];
  secrets[K] = &secret_key->s;
  const bool sampled = sample_secrets(secrets, work->seeds.secrets, &work->gauss, a_scratch);

  if (sampled) {
    gen_a(a, a_scratch); /* line 4 */
    derive_public_key(public_key, secret_key, a, &work->public_key);
    shake_run_one(hash_t(secret_key->g, public_key)); /* line 16 */
  } else {
    wipe(secret_key, sizeof *secret_key);
  }
  wipe(work, sizeof *work);
  return sampled ? QTESLA_OK : QTESLA_ATTEMPTS_EXHAUSTED;
}

/* ---- Algorithm 2: signing ---- */

INLINE void list_all_rotations(sign_work *work, const qtesla_secret_key *key) {
  list_rotations(&work->s, &key->s);
  NO_UNROLL for (size_t i = 0; i < K; i++) list_rotations(&work->e[i], &key->e[i]);
}

/* rand = PRF(seed_y, r, G(m)), lines 1 to 3 */
INLINE void open_request(request *r, const qtesla_digest digest, const qtesla_random random,
                         const qtesla_secret_key *key) {
  r->counter = 0;
  copy(r->input.seed_y, key->seed_y, SEED_BYTES);
  copy(r->input.random, random, SEED_BYTES);
  copy(r->input.digest, digest, DIGEST_BYTES);
  shake_run_one(shake(RATE, r->rand, SEED_BYTES, &r->input, sizeof r->input));
}

/* Lines 4 to 10, for `count` attempts side by side. None of it depends on s or e. */
INLINE void commit(sign_work *work, size_t count, const qtesla_signer *signer) {
  shake_job hashes[LANES];
  sample_y(work->y, work->y_sources, count, &work->y_streams); /* line 4 */
  NO_UNROLL for (size_t lane = 0; lane < count; lane++) {
    hash_input *input = &work->hash_inputs[lane];
    ntt(&work->y_hat, &work->y[lane], &work->scratch);
    NO_UNROLL for (size_t i = 0; i < K; i++) {
      multiply(&work->v[lane][i], &signer->a[i], &work->y_hat); /* v_i = a_i y, line 7 */
      high_bits(input->high[i], &work->v[lane][i]);
    }
    const uint8_t *digest = work->owners[lane]->input.digest;
    hashes[lane] = hash_high_bits(work->hashes[lane], input, digest, signer->key.g); /* line 9 */
  }
  shake_run(hashes, count);
  DECLASSIFY(work->hashes); /* a hash of fresh randomness, whatever s and e are */
  encode_challenges(work->c, work->hashes[0], CHALLENGE_BYTES, count); /* line 10 */
}

/* Lines 11 to 22, for one attempt. Turns its y into z, and tells whether z may be released. */
INLINE bool respond(sign_work *work, size_t lane) {
  const challenge *c = &work->c[lane];
  sparse_multiply(&work->sparse_product, &work->s, c);
  bool accepted = add_and_check_z(&work->y[lane], &work->sparse_product); /* z = y + sc, 11-12 */
  DECLASSIFY(accepted); /* z passes with the same probability for every s */

  for (size_t i = 0; i < K && accepted; i++) {
    sparse_multiply(&work->sparse_product, &work->e[i], c);
    accepted = check_w(&work->v[lane][i], &work->sparse_product); /* w_i = v_i - e_i c, 17-18 */
    DECLASSIFY(accepted); /* w_i = a_i z - t_i c, and a z that has passed is independent of s */
  }
  return accepted;
}

/* (z, c'), line 23 */
INLINE void release(qtesla_signature *signature, const sign_work *work, size_t lane) {
  pack(signature->z, &work->y[lane], Z_BITS);
  copy(signature->hash, work->hashes[lane], CHALLENGE_BYTES);
}

static qtesla_status qtesla_sign(qtesla_signature signatures[], qtesla_digest digests[],
                                 qtesla_random randoms[], size_t count, const qtesla_signer *signer,
                                 qtesla_workspace *workspace) {
  sign_work *work = &workspace->sign;
  list_all_rotations(work, &signer->key);
  NO_UNROLL for (size_t m = 0; m < count; m++) {
    open_request(&work->requests[m], digests[m], randoms[m], &signer->key);
    work->requests[m].signature = &signatures[m];
  }

  /* A message's accepted attempt with the lowest counter wins, so its signature depends neither on
   * LANES nor on the other messages. */
  size_t finished = 0;
  for (size_t attempts; (attempts = assign_attempts(work, count)) > 0;) {
    commit(work, attempts, signer);
    NO_UNROLL for (size_t lane = 0; lane < attempts; lane++) {
      request *r = work->owners[lane];
      qtesla_signature *signature = r->signature;
      if (!signature || !respond(work, lane)) continue;
      release(signature, work, lane);
      r->signature = NULL;
      finished++;
    }
  }

  if (finished < count) clear(signatures, count * sizeof *signatures);
  wipe(work, sizeof *work);
  return finished == count ? QTESLA_OK : QTESLA_ATTEMPTS_EXHAUSTED;
}

/* ---- Algorithm 3: verification. Everything here is public. ---- */

/* Transforms z and -c, and tells whether z is within bounds (line 6). */
INLINE bool transform_signature(verify_work *work, const qtesla_signature *signature,
                                const challenge *c) {
  poly *f = &work->coefficients;
  unpack_z(f, (const uint8_t *)signature); /* z comes first, and c' is its slack */
  if (largest_magnitude(f) > Z_MAX) return false;
  ntt(&work->z, f, &work->scratch);
  widen_challenge(f, c, -1);
  ntt(&work->minus_c, f, &work->scratch);
  return true;
}

/* w_i = a_i z - t_i c, line 4 */
INLINE void recover_w(poly *w, const verify_work *work, const qtesla_verifier *verifier, size_t i) {
  multiply_add(w, &verifier->a[i], &work->z, &verifier->t[i], &work->minus_c);
}

/* Writes the high bits of every w_i, unless z is out of bounds. */
static NOINLINE bool recover_high_bits(hash_input *input, const qtesla_signature *signature,
                                       const challenge *c, const qtesla_verifier *verifier,
                                       verify_work *work) {
  if (!transform_signature(work, signature, c)) return false;
  NO_UNROLL for (size_t i = 0; i < K; i++) {
    recover_w(&work->coefficients, work, verifier, i);
    high_bits(input->high[i], &work->coefficients);
  }
  return true;
}

static NOINLINE uint32_t qtesla_verify_each(const qtesla_signature signatures[],
                                            qtesla_digest digests[], size_t count,
                                            const qtesla_verifier *const verifiers[],
                                            qtesla_workspace *workspace) {
  verify_work *work = &workspace->verify;
  uint32_t valid = 0;
  for (size_t first = 0; first < count; first += LANES) {
    const size_t end = MIN(first + LANES, count);
    challenge c[LANES];
    encode_challenges(c, (const uint8_t *)&signatures[first] + offsetof(qtesla_signature, hash),
                      sizeof *signatures, end - first); /* line 1 */

    shake_job jobs[LANES];
    uint8_t hashes[LANES][CHALLENGE_BYTES];
    size_t owners[LANES] = {0}, lanes = 0;
    NO_UNROLL for (size_t next = first; next < end; next++) {
      const qtesla_verifier *verifier = verifiers[next];
      if (!verifier) continue;
      hash_input *input = &work->hash_inputs[lanes];
      if (!recover_high_bits(input, &signatures[next], &c[next - first], verifier, work)) continue;
      jobs[lanes] = hash_high_bits(hashes[lanes], input, digests[next], verifier->g); /* line 6 */
      owners[lanes++] = next;
    }
    if (lanes > 0) shake_run(jobs, lanes);
    NO_UNROLL for (size_t lane = 0; lane < lanes; lane++) {
      const size_t m = owners[lane];
      if (equal(hashes[lane], signatures[m].hash, CHALLENGE_BYTES)) valid |= 1u << m;
    }
  }
  return valid;
}

static NOINLINE uint32_t qtesla_verify(const qtesla_signature signatures[], qtesla_digest digests[],
                                       size_t count, const qtesla_verifier *verifier,
                                       qtesla_workspace *workspace) {
  const qtesla_verifier *verifiers[BATCH_MAX];
  NO_UNROLL for (size_t m = 0; m < BATCH_MAX; m++) verifiers[m] = verifier;
  return qtesla_verify_each(signatures, digests, count, verifiers, workspace);
}
