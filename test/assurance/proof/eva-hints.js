// Tells Eva which cases to keep apart, as edits to a copy of the C. A hint changes only precision
// and time: it assumes nothing, and takes no run away.
import { edit } from '../faults/notation.js';

const before = (place, pattern, hint) => edit(`csrc/${place}`, pattern, `/*@ ${hint}; */ $`);
const unroll = (place, loop, turns) => before(place, `«for» (${loop}`, `loop unroll ${turns}`);
/** A case for each value that the expression has here, until it is merged. */
const split = (place, pattern, value) => before(place, pattern, `split ${value}`);
const merge = (place, pattern, value) =>
  edit(`csrc/${place}`, pattern, `/*@ merge ${value}; */; $`);
/** The same for each value that it takes from here on. */
const follow = (place, pattern, value) => before(place, pattern, `dynamic_split ${value}`);
/** Adds runs in which `code` follows the statement, so that a loop's last states come at once. */
const maybe = (place, statement, code) =>
  edit(`csrc/${place}`, statement, `$ if (any_between(0, 1)) { ${code} }`);
const anyIn = (object) => `any_bytes(&${object}, sizeof ${object});`;

const EACH = 'size_t i = 0; i < count; i++)';
const BLOCKS_DONE = 'gen_a_scratch__blocks_done_0'; // a variable of members.js

const VERIFYING = [
  split('bindings/arena.c verify_with_keys', 'const qtesla_verifier *recalled', 'key_count'),
  split('bindings/arena.c verify_with_keys', 'for (size_t m', 'count'),
  unroll('bindings/arena.c verify_with_keys', 'size_t m', 'BATCH_MAX'),
  split('bindings/arena.c verify_with_keys', 'chosen[m] =', 'choice < key_count'),
  merge('bindings/arena.c verify_with_keys', 'recalled[choice] : NULL; «}»', 'choice < key_count'),
  merge('bindings/arena.c verify_with_keys', 'return (int32_t)', 'key_count'),
  unroll('recent_keys.c recall_verifiers', 'size_t i', 'LANES'),
  follow('recent_keys.c recall_verifiers', 'size_t place = find_public_key', 'started_count'),
  split('recent_keys.c recall_verifiers', 'const bool is_known', 'place < RECENT_KEYS'),
  unroll('prepare.c qtesla_finish_verifiers', `${EACH} {`, 'LANES'),
  unroll('prepare.c qtesla_finish_verifiers', `${EACH} finish_gen_a`, 'LANES'),
  unroll('sample/gen_a.h list_gen_a_jobs', 'size_t i', 'GEN_A_REFILLS'),
  unroll('scheme.c qtesla_verify', 'size_t m', 'BATCH_MAX'),
  unroll('scheme.c qtesla_verify_each', 'size_t first', 'BATCH_MAX'),
  split('scheme.c qtesla_verify_each', 'challenge c[', 'end'),
  unroll('scheme.c qtesla_verify_each', 'size_t next', 'LANES'),
  follow('scheme.c qtesla_verify_each', 'const qtesla_verifier *verifier =', 'lanes'),
  merge('scheme.c qtesla_verify_each', 'if (lanes > 0)', 'end'),
  unroll('scheme.c qtesla_verify_each', 'size_t lane', 'LANES'),
  merge('scheme.c qtesla_verify_each', 'valid |= 1u << m; } «}»', 'lanes'),
  unroll('sample/enc.h encode_challenges', `${EACH} {`, 'LANES'),
  unroll('sample/enc.h encode_challenges', `${EACH} choose_terms`, 'LANES'),
];

const HASHING = [
  split('bindings/arena.c call', 'if (argument >> BATCH_MAX)', 'argument < 1 << BATCH_MAX'),
  unroll('bindings/arena.c digest_each', ';', 'BATCH_MAX + 1'),
  follow('bindings/arena.c digest_each', 'const uint8_t *slot', 'count'),
  split('context.h start_with_context', 'copy(customisation, PREFIX', 'length'),
];

const SIGNING = [
  split('scheme.c qtesla_sign', 'sign_work *work', 'count'),
  unroll('scheme.c qtesla_sign', 'size_t m', 'BATCH_MAX'),
  maybe(
    'scheme.c qtesla_sign',
    '&signatures[m];',
    `work->requests[m].signature = NULL; ${anyIn('work->requests[m].counter')}`,
  ),
  maybe('scheme.c qtesla_sign', 'finished = 0;', anyIn('finished')),
  unroll('attempts.h assign_attempts', 'request *r', 'BATCH_MAX + 1'),
  follow('attempts.h assign_attempts', 'if (!r->signature', 'count'),
  // The caller can't name `count`, so the cases pass to it under a ghost variable of plain.h.
  before('attempts.h assign_attempts', 'return', 'ghost returned = count'),
  split('attempts.h assign_attempts', 'return', 'returned'),
  merge('attempts.h assign_attempts', 'return', 'count'),
  merge('scheme.c qtesla_sign', 'finished++; } «}»', 'returned'),
  unroll('scheme.c commit', 'size_t lane', 'LANES'),
  unroll('sample/sample_y.h sample_y', 'size_t lane = 0; lane < count; lane++) { jobs', 'LANES'),
  split('recent_keys.c recall_signer', 'const bool is_known', 'place < RECENT_KEYS'),
];

const KEY_GENERATION = [
  unroll('scheme.c qtesla_generate_key_pair', 'size_t i', 'K'),
  follow('sample/gauss.h sample_secrets', 'while', 'done'),
  split('sample/gauss.h sample_secrets', 'shake_job jobs', 'draws'),
  unroll('sample/gauss.h sample_secrets', 'size_t i', 'GAUSS_AT_ONCE * GAUSS_CHUNKS'),
  split('sample/gauss.h sample_secrets', 'if (count < LANES', BLOCKS_DONE),
  unroll('sample/gauss.h sample_secrets', 'size_t draw', 'GAUSS_AT_ONCE'),
  split('sample/gauss.h sample_secrets', 'done += kept', 'kept'),
  split('sample/gen_a.h gen_a', 'list_gen_a_jobs', BLOCKS_DONE),
];

const KERNELS = [
  unroll('twiddles.h reverse_bits', 'int bit', 'LOG_N'),
  unroll('portable/ntt.c ntt', 'size_t blocks', 'LOG_N'),
  unroll('portable/ntt.c inverse_ntt', 'size_t blocks', 'LOG_N'),
  ...['ntt', 'reorder', 'multiply', 'multiply_add'].map((name) =>
    unroll(`portable/ntt.c ${name}`, 'size_t row', 'N / SQUARE'),
  ),
  unroll('portable/signing.c sparse_multiply', 'size_t i', 'H'),
  unroll('pack.h pack', 'size_t group', 'N / 32'),
  unroll('pack.h unpack', 'size_t group', 'N / 32'),
  follow('sample/enc.h choose_terms', 'const uint32_t position', 'terms'),
];

export const EVA_HINTS = [...VERIFYING, ...HASHING, ...SIGNING, ...KEY_GENERATION, ...KERNELS];
