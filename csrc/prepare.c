/* Checks keys, and does the part of Algorithms 2 and 3 that depends on the key alone. */
#pragma once

#include "declassify.h"
#include "kernels.h"
#include "pack.h"
#include "public_key.h"
#include "qtesla.h"
#include "sample/gen_a.h"
#include "shake.h"
#include "weight.h"
#include "workspace.h"

/* Without a branch, so that the verdict is all that needs to be declassified. */
INLINE bool t_is_zero(const qtesla_public_key *key) {
  const uint8_t *bytes = (const uint8_t *)key->t;
  uint8_t bits = 0;
  for (size_t i = 0; i < sizeof key->t; i++) bits |= bytes[i];
  return sign_mask((uint32_t)bits - 1) & 1;
}

static NOINLINE bool is_too_heavy(const qtesla_secret_key *key) {
  uint32_t heavy = sign_mask(L - weight(&key->s));
  for (size_t i = 0; i < K; i++) heavy |= sign_mask(L - weight(&key->e[i]));
  DECLASSIFY(heavy); /* the same for every good key */
  return heavy;
}

/* Refuses three kinds of secret key:
 * - One with a weight above L. The bounds on z and w would no longer hide s * c and e_i * c.
 * - One whose g does not match the rest. rand depends on neither g nor seed_a, so with the same r
 *   a key and its damaged copy would sign with one y and two challenges, which reveals s.
 * - One that gives t = 0, for which anyone can sign. */
static qtesla_status qtesla_prepare_signer(qtesla_signer *signer, qtesla_public_key *public_key,
                                           bool lacks_g, qtesla_workspace *workspace) {
  qtesla_secret_key *key = &signer->key;
  public_key_work *work = &workspace->prepare_signer.secret;

  if (is_too_heavy(key)) return QTESLA_SECRET_KEY_TOO_HEAVY;

  uint8_t g[DIGEST_BYTES];
  gen_a(signer->a, start_gen_a(&workspace->prepare_signer.gen_a, key->seed_a));
  derive_public_key(public_key, key, signer->a, work);
  shake_run_one(hash_t(g, public_key));
  if (lacks_g) copy(key->g, g, DIGEST_BYTES);
  bool intact = equal(g, key->g, DIGEST_BYTES);
  DECLASSIFY(intact); /* the same for every good key */

  /* A damaged key's t is secret: its difference from the true t could reveal s or e. */
  if (!intact) wipe(public_key, sizeof *public_key);
  wipe(work, sizeof *work);
  if (!intact) return QTESLA_SECRET_KEY_DAMAGED;

  bool zero = t_is_zero(public_key);
  DECLASSIFY(zero); /* t is public, now that it matches g */
  return zero ? QTESLA_SECRET_KEY_ZERO : QTESLA_OK;
}

/* ---- Public keys. Everything here is public. ---- */

static qtesla_status qtesla_start_verifier(qtesla_verifier *verifier,
                                           const qtesla_public_key *public_key,
                                           qtesla_workspace *workspace) {
  poly *t = &workspace->prepare_verifier.t;
  poly_hat *t_hat = &workspace->prepare_verifier.t_hat;
  bool zero = true;
  NO_UNROLL for (size_t i = 0; i < K; i++) {
    unpack(t, public_key->t[i], Q_BITS, UNSIGNED);
    const int32_t largest = largest_magnitude(t);
    if (largest >= (int32_t)Q) return QTESLA_PUBLIC_KEY_OUT_OF_RANGE;
    if (largest > 0) zero = false;
    ntt(t_hat, t, &workspace->prepare_verifier.scratch);
    to_multiplier(&verifier->t[i], t_hat);
  }
  return zero ? QTESLA_PUBLIC_KEY_ZERO : QTESLA_OK;
}

static void qtesla_finish_verifiers(qtesla_verifier *const verifiers[],
                                    const qtesla_public_key *const public_keys[], size_t count,
                                    qtesla_workspace *workspace) {
  shake_job *jobs = workspace->prepare_verifier.jobs;
  gen_a_scratch *scratch = workspace->prepare_verifier.gen_a;
  /* Every key's first job, then every key's second, and so on: like jobs run in step. */
  NO_UNROLL for (size_t i = 0; i < count; i++) {
    jobs[i] = hash_t(verifiers[i]->g, public_keys[i]);
    list_gen_a_jobs(&jobs[count + i], count, start_gen_a(&scratch[i], public_keys[i]->seed_a));
  }
  shake_run(jobs, count * (1 + GEN_A_JOBS));
  NO_UNROLL for (size_t i = 0; i < count; i++) finish_gen_a(verifiers[i]->a, &scratch[i]);
}

static __attribute__((unused)) qtesla_status
qtesla_prepare_verifier(qtesla_verifier *verifier, const qtesla_public_key *public_key,
                        qtesla_workspace *workspace) {
  const qtesla_status status = qtesla_start_verifier(verifier, public_key, workspace);
  if (status == QTESLA_OK) qtesla_finish_verifiers(&verifier, &public_key, 1, workspace);
  return status;
}
