/* Each operation's scratch memory. An operation wipes the part that held its secrets. */
#pragma once

#include "qtesla.h"
#include "sample/gauss.h"
#include "sample/gen_a.h"
#include "sample/sample_y.h"

/* The input of the paper's hash function H. */
typedef struct {
  uint8_t high[K][N];
  uint8_t digest[DIGEST_BYTES], g[DIGEST_BYTES];
} hash_input;

typedef struct {
  poly_hat s, scratch;
  poly t;
} public_key_work;

typedef struct {
  struct {
    uint8_t secrets[(K + 1) * SEED_BYTES]; /* of e_1 ... e_k, then s */
    uint8_t a[SEED_BYTES], y[SEED_BYTES];
  } seeds;
  gauss_scratch gauss;
  public_key_work public_key;
} key_pair_work;

/* One message being signed. */
typedef struct {
  struct {
    uint8_t seed_y[SEED_BYTES], random[SEED_BYTES], digest[DIGEST_BYTES];
  } input;
  uint8_t rand[SEED_BYTES];
  size_t counter;              /* of its latest attempt */
  qtesla_signature *signature; /* where to write the result; NULL once it is written */
} request;

typedef struct {
  request requests[BATCH_MAX];
  poly_rotations s, e[K];

  /* One entry for each attempt under way. */
  poly y[LANES], v[LANES][K];
  request *owners[LANES]; /* the message that the attempt is for */
  y_source y_sources[LANES];
  hash_input hash_inputs[LANES];
  uint8_t hashes[LANES][CHALLENGE_BYTES];
  challenge c[LANES];
  y_scratch y_streams;

  poly_hat y_hat, scratch;
  poly_small sparse_product;
} sign_work;

typedef struct {
  poly coefficients; /* z, then -c, then each w_i */
  poly_hat z, minus_c, scratch;
  hash_input hash_inputs[LANES];
} verify_work;

union qtesla_workspace {
  struct {
    key_pair_work secret;
    gen_a_scratch gen_a;
    poly_multiplier a[K];
  } key_pair;
  struct {
    public_key_work secret;
    gen_a_scratch gen_a;
  } prepare_signer;
  sign_work sign;
  struct {
    poly t;
    poly_hat t_hat, scratch;
    shake_job jobs[LANES * (1 + GEN_A_JOBS)]; /* for each key, the hash of t and GenA's */
    gen_a_scratch gen_a[LANES];
  } prepare_verifier;
  verify_work verify;
};
