/* Threads inside one operation, after the shared-memory qTESLA of the tudasc group
 * (github.com/tudasc/qTESLA has its authors' code; this follows their paper), over the core's own
 * kernels. It checks that each variant gives the core's bytes, then prints timings in the form that
 * --peer reads. For measuring only: it wipes nothing. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#include "../csrc/core.c"

#define THREADS 2

typedef struct {
  const char *name;
  int threads;
  size_t lanes; /* that each thread uses */
} variant;

/* The first two are the paper's baseline and its method. */
static const variant VARIANTS[] = {
    {"C; 1 thread; no lanes", 1, 1},
    {"C; OpenMP; no lanes", THREADS, 1},
    {"C; 1 thread; lanes", 0, LANES}, /* the core itself */
    {"C; OpenMP; lanes", THREADS, LANES},
};

static qtesla_workspace workspaces[THREADS];
static qtesla_signer signer;
static qtesla_verifier verifier;
static qtesla_digest digest;
static gen_a_scratch no_head_start = {.blocks_done = GEN_A_BLOCKS};

/* The paper gives each e_i a thread. That changes the keys, since each draw's counter depends on
 * the verdicts before it, so here the threads share the chunks of one draw. */
static void sample_by_chunks(poly_secret *const f[K + 1], const uint8_t *seeds, int threads) {
  for (size_t done = 0, counter = 1; done <= K; counter++) {
#pragma omp parallel for num_threads(threads)
    for (size_t chunk = 0; chunk < GAUSS_CHUNKS; chunk++) {
      uint8_t stream[GAUSS_CHUNK_BYTES];
      shake_run_one(cshake(RATE, 256 * counter + chunk, stream, sizeof stream,
                           seeds + done * SEED_BYTES, SEED_BYTES));
      gauss_chunk(f[done]->at + chunk * GAUSS_CHUNK, stream);
    }
    done += weight(f[done]) <= L;
  }
}

static void generate(variant v, qtesla_public_key *out, qtesla_secret_key *key,
                     const uint8_t *seed) {
  if (v.threads == 0) {
    qtesla_generate_key_pair(out, key, seed, workspaces);
    return;
  }
  key_pair_work *work = &workspaces->key_pair.secret;
  poly_multiplier *a = workspaces->key_pair.a;
  shake_run_one(shake(RATE, &work->seeds, sizeof work->seeds, seed, SEED_BYTES));
  copy(key->seed_a, work->seeds.a, SEED_BYTES);
  copy(out->seed_a, work->seeds.a, SEED_BYTES);
  copy(key->seed_y, work->seeds.y, SEED_BYTES);
  poly_secret *secrets[K + 1];
  for (size_t i = 0; i <= K; i++) secrets[i] = i < K ? &key->e[i] : &key->s;

  if (v.lanes == 1) sample_by_chunks(secrets, work->seeds.secrets, v.threads);
#pragma omp parallel sections num_threads(v.threads)
  {
#pragma omp section
    gen_a(a, start_gen_a(&workspaces->key_pair.gen_a, key->seed_a));
#pragma omp section
    if (v.lanes > 1) sample_secrets(secrets, work->seeds.secrets, &work->gauss, &no_head_start);
  }

  widen_secret(&work->public_key.t, &key->s);
  ntt(&work->public_key.s, &work->public_key.t, &work->public_key.scratch);
#pragma omp parallel for num_threads(v.threads)
  for (size_t i = 0; i < K; i++) {
    poly t;
    multiply(&t, &a[i], &work->public_key.s);
    for (size_t j = 0; j < N; j++) t.at[j] = (int32_t)canonical(t.at[j] + key->e[i].at[j]);
    pack(out->t[i], &t, Q_BITS);
  }
  shake_run_one(hash_t(key->g, out));
}

/* Threads take counters from a shared one. In the paper any accepted attempt wins; here the lowest
 * does, so a thread stops only once its counters are past the best so far. */
static void sign(variant v, qtesla_signature *out, qtesla_random *random) {
  if (v.threads == 0) {
    qtesla_sign(out, &digest, random, 1, &signer, workspaces);
    return;
  }
  _Atomic size_t next = 1, best = COUNTER_MAX + 1;
#pragma omp parallel num_threads(v.threads)
  {
    sign_work *work = &workspaces[omp_get_thread_num()].sign;
    list_all_rotations(work, &signer.key);
    open_request(work->requests, digest, *random, &signer.key);
    for (size_t first; (first = (next += v.lanes) - v.lanes) < best;) {
      for (size_t lane = 0; lane < v.lanes; lane++) {
        work->owners[lane] = work->requests;
        work->y_sources[lane] = (y_source){work->requests->rand, first + lane};
      }
      commit(work, v.lanes, &signer);
      for (size_t lane = 0; lane < v.lanes && first + lane < best; lane++) {
        if (!respond(work, lane)) continue;
#pragma omp critical
        if (first + lane < best) {
          best = first + lane;
          release(out, work, lane);
        }
      }
    }
  }
}

/* The threads share the loop over w_1 ... w_k. */
static bool verify(variant v, const qtesla_signature *signature) {
  if (v.threads == 0) return qtesla_verify(signature, &digest, 1, &verifier, workspaces);
  verify_work *work = &workspaces->verify;
  challenge c;
  encode_challenges(&c, signature->hash, 0, 1);
  if (!transform_signature(work, signature, &c)) return false;
#pragma omp parallel for num_threads(v.threads)
  for (size_t i = 0; i < K; i++) {
    poly w;
    recover_w(&w, work, &verifier, i);
    high_bits(work->hash_inputs->high[i], &w);
  }
  uint8_t hash[CHALLENGE_BYTES];
  shake_run_one(hash_high_bits(hash, work->hash_inputs, digest, verifier.g));
  return equal(hash, signature->hash, CHALLENGE_BYTES);
}

enum { CALLS = 64 };
static struct {
  qtesla_public_key public_keys[CALLS];
  qtesla_secret_key secret_keys[CALLS];
  qtesla_signature signatures[CALLS];
  bool verdicts[CALLS];
} got, expected;

static void lap(const variant *v, const char *operation, double *start) {
  const double microseconds = (omp_get_wtime() - *start) * 1e6 / CALLS;
  if (v)
    printf("qTESLA-p-%s,%s,%s,%.2f\n", QTESLA_SET == 1 ? "I" : "III", v->name, operation,
           microseconds);
  *start = omp_get_wtime();
}

/* Every variant gets the same seeds, and so the same numbers of attempts. */
static void run(variant v, qtesla_random seeds[CALLS], bool timed) {
  clear(&got, sizeof got);
  double start = omp_get_wtime();
  for (size_t i = 0; i < CALLS; i++)
    generate(v, &got.public_keys[i], &got.secret_keys[i], seeds[i]);
  lap(timed ? &v : NULL, "keygen", &start);
  for (size_t i = 0; i < CALLS; i++) sign(v, &got.signatures[i], &seeds[i]);
  lap(timed ? &v : NULL, "prepared sign", &start);
  got.signatures[0].hash[0] ^= 1;
  for (size_t i = 0; i < CALLS; i++) got.verdicts[i] = verify(v, &got.signatures[i]);
  lap(timed ? &v : NULL, "prepared verify", &start);
}

int main(void) {
  static qtesla_random seeds[CALLS];
  const double now = omp_get_wtime();
  shake_setup();
  qtesla_setup();
  shake_run_one(shake(RATE, seeds, sizeof seeds, &now, sizeof now));
  qtesla_generate_key_pair(got.public_keys, &signer.key, seeds[0], workspaces);
  qtesla_prepare_signer(&signer, got.public_keys, false, workspaces);
  qtesla_prepare_verifier(&verifier, got.public_keys, workspaces);

  run(VARIANTS[2], seeds, false);
  expected = got;
  run(VARIANTS[3], seeds, false); /* starts the threads */
  for (size_t i = 0; i < sizeof VARIANTS / sizeof *VARIANTS; i++) {
    run(VARIANTS[i], seeds, true);
    if (got.verdicts[0] || !got.verdicts[1] ||
        !equal((uint8_t *)&got, (uint8_t *)&expected, sizeof got)) {
      fprintf(stderr, "%s differs from the core\n", VARIANTS[i].name);
      return EXIT_FAILURE;
    }
  }
  return EXIT_SUCCESS;
}
