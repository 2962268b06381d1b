/* The public key that a secret key gives, and its hash. For key generation and the key checks. */
#pragma once

#include "field.h"
#include "kernels.h"
#include "pack.h"
#include "qtesla.h"
#include "shake.h"
#include "workspace.h"

/* t_i = a_i s + e_i mod q (Algorithm 1, line 14) */
static NOINLINE void derive_public_key(qtesla_public_key *out, const qtesla_secret_key *key,
                                       const poly_multiplier a[K], public_key_work *work) {
  poly *t = &work->t;
  widen_secret(t, &key->s);
  ntt(&work->s, t, &work->scratch);
  NO_UNROLL for (size_t i = 0; i < K; i++) {
    multiply(t, &a[i], &work->s);
    for (size_t j = 0; j < N; j++) {
      t->at[j] = (int32_t)canonical(wrapping_add(t->at[j], key->e[i].at[j]));
    }
    pack(out->t[i], t, Q_BITS);
  }
  copy(out->seed_a, key->seed_a, SEED_BYTES);
}

/* g = G(t_1, ..., t_k) */
INLINE shake_job hash_t(uint8_t g[DIGEST_BYTES], const qtesla_public_key *key) {
  return shake(RATE, g, DIGEST_BYTES, key->t, sizeof key->t);
}
