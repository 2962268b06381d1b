// The bounds and checks in the C that all back ends share.
import { at, changed, having, moved, shortened } from './notation.js';

/** One byte more would be read from beyond both arrays, which has no defined result to test for. */
const compared = (name, length) => [
  ...changed(`last byte of ${name} not compared`, [length, '$ - 1']),
  ...changed(`${name} not compared`, [length, '0']),
];

const parameters = [
  at(
    'csrc/params.h',
    'boundary',
    moved('Z_MAX', 'Z_MAX «(B - L)»'),
    moved('LOW_W_MAX', '«((1 << (D - 1)) - L - 1)»'),
    moved('W_MAX', '«(HALF_Q - L - 1)»'),
    having({ sets: [1] }, moved('L of p-I', 'L «554»')),
    having({ sets: [3] }, moved('L of p-III', 'L «901»')),
  ),
  at('csrc/params.h', 'kernels', moved('COUNTER_MAX', 'COUNTER_MAX «255»')),
  at('csrc/field.h', 'boundary', moved('rounding', '«((1 << (D - 1)) - 1)»')),
];

const samplers = [
  at(
    'csrc/weight.h weight',
    'kernels',
    changed('rank of the cut - 1', ['«H» - 1', 'H - 1']),
    having(
      {
        equivalent: 'a cut at the next largest magnitude gives the same sum',
        // The tally then holds the h largest, which sum to `larger`, and `ties` equal to the cut.
        counterexample: `(declare-const h Int) (declare-const larger Int)
          (declare-const cut Int) (declare-const ties Int)
          (define-fun count () Int (+ h ties)) (define-fun sum () Int (+ larger (* ties cut)))
          (assert (distinct (+ (* h cut) (- sum (* count cut))) larger))`,
      },
      changed('rank of the cut + 1', ['«H» - 1', 'H + 1']),
    ),
    moved('magnitudes summed', '«H» * cut'),
    changed('top bit of the cut skipped', ['bit = «128»', '64']),
    changed('last bit of the cut skipped', ['bit > «0»', '1']),
  ),
  at(
    'csrc/sample/gauss.h sample_secrets',
    'boundary',
    moved('bound of the weight', '<= «L»', 'UINT32_MAX'),
    moved('first counter', 'counter = «1»'),
  ),
  at(
    'csrc/sample/gauss.h sample_secrets',
    'kernels',
    moved('last counter', 'counter <= «COUNTER_MAX»', 'SIZE_MAX'),
    // This bound matters only where several draws are made at once.
    having({ sets: [1], backend: 'avx2' }, moved('draws left', '«COUNTER_MAX» + 1', '999')),
    moved('polynomials needed', 'return done > «K»'),
  ),
  at(
    'csrc/sample/sample_y.h sample_y',
    'boundary',
    changed('refill dropped', ['(«!all_kept»)', 'false']),
  ),
  at(
    'csrc/sample/sample_y.h refill_y',
    'kernels',
    moved('bound of y', 'value <= «B»', 'INT32_MAX'),
    moved('first refill', 'number = «1»'),
    moved('words in a refill', '«RATE / 3»'),
  ),
  at(
    'csrc/sample/enc.h choose_terms',
    'kernels',
    changed('test for a taken position dropped', ['& bit) «continue»', '{}']),
    moved('first refill', 'domain = «1»'),
    changed('refills from one domain', ['«domain++»', '']),
    changed('a term short', ['terms == «H»', 'H - 1']),
    changed('last group skipped', ['i < «RATE_128»', '$ - 3']),
  ),
];

const keys = [
  at(
    'csrc/scheme.c qtesla_generate_key_pair',
    'kernels',
    changed('failure not reported', ['return «sampled»', 'true']),
    changed('failure leaves a key', ['if («sampled»)', 'true']),
  ),
  at(
    'csrc/prepare.c is_too_heavy',
    'keyChecks',
    moved('bound of the weight of s', '«L» - weight(&key->s', '99999'),
    moved('bound of the weight of e', '«L» - weight(&key->e', '99999'),
    shortened('e_i', 'i', 'K'),
    changed('only the last weight counts', ['heavy «|=»', '=']),
  ),
  at(
    'csrc/recent_keys.c',
    'recentKeys',
    changed('a known key is not weighed', ['«is_too_heavy(&signer->key)»', 'false']),
    changed("a known key's verdict dropped", ['return «intact» ?', 'true']),
    changed("a known key's last t_i not compared", [
      '«sizeof public_key->t»',
      '$ - sizeof public_key->t[0]',
    ]),
    changed('a secret key found by seed_a alone', ['if («found»)', 'true']),
    changed('a secret key found by g alone', [
      '«!equal_words(known->key.seed_a, key->seed_a, SEED_BYTES)»',
      'false',
    ]),
    changed("a public key's last word of t not compared", [
      'known, key, «sizeof *key»',
      'sizeof key->t - 8',
    ]),
    changed('first word not compared', ['i = «0»; i < length', '8']),
    changed('high half of a word not compared', ['«(difference >> 32)»', '0']),
    changed('a place made by signing verifies', ['«recent->parts[place] != HAS_ALL»', 'false']),
    changed('a half-written place counts', ['«recent->last_used[place] = 0;»', '']),
    changed("a replaced key's t is kept", ['parts[place] «=» HAS_A_AND_G', '|=']),
    changed("a bad key's status ignored", ['if («statuses[i] != QTESLA_OK»)', 'false']),
    having(
      { backend: 'simd128' },
      changed('keys side by side take one place', [
        '«mark_used(recent, place);» out[i]',
        'if (i + 1 == count) $',
      ]),
    ),
  ),
  at(
    'csrc/prepare.c qtesla_finish_verifiers',
    'recentKeys',
    having({ backend: 'simd128' }, [
      ...changed("the first key's t hashed for all", ['->g, public_keys[«i»]', '0']),
      ...changed("the first key's seed_a used for all", ['public_keys[«i»]->seed_a', '0']),
    ]),
  ),
  at(
    'csrc/bindings/arena.c verify_with_keys',
    'recentKeys',
    having(
      { backend: 'simd128' },
      changed('the first key used for all', ['recalled[«choice»]', '0']),
    ),
  ),
  at(
    'csrc/prepare.c qtesla_prepare_signer',
    'keyChecks',
    changed('verdict on the weights dropped', ['if («is_too_heavy(key)»)', 'false']),
    changed('g always rewritten', ['if («lacks_g»)', 'true']),
    compared('g', 'equal(g, key->g, «DIGEST_BYTES»'),
    changed('verdict on g dropped', ['if («!intact») return', 'false']),
    having(
      { suite: 'comparisons' },
      changed('verdict on zero dropped', ['return «zero»', 'false']),
    ),
  ),
  at(
    'csrc/prepare.c t_is_zero',
    'comparisons',
    changed('first byte skipped', ['i = «0»', '1']),
    // No key is known whose t is zero in all but its last byte.
    changed('last coefficient skipped', ['«sizeof key->t»', '$ - 4']),
    changed('bytes of t cancel', ['«|=»', '^=']),
    moved('largest byte that counts as zero', 'bits - «1»'),
  ),
  at(
    'csrc/prepare.c qtesla_start_verifier',
    'keyChecks',
    moved('bound of t', '>= «(int32_t)Q»', 'INT32_MAX'),
    shortened('t_i', 'i', 'K'),
    changed('t = 0 counts as nonzero', ['largest > «0»', '-1']),
    having({ suite: 'comparisons' }, changed('t = 1 counts as zero', ['largest > «0»', '1'])),
    changed('only the last t_i may be nonzero', [
      '«if (largest > 0) zero = false»',
      'zero = !largest',
    ]),
    changed('verdict on zero dropped', ['return «zero»', 'false']),
  ),
];

const signing = [
  at(
    'csrc/scheme.c respond',
    'boundary',
    changed('verdict on z dropped', ['= «add_and_check_z»', 'true | $']),
    changed('verdicts on w dropped', ['= «check_w»', 'true | $']),
    changed('only the last verdict on w counts', ['&& «accepted»', '(accepted || i > 0)']),
    shortened('w_i', 'i', 'K'),
  ),
  at('csrc/scheme.c open_request', 'kernels', moved('first counter', 'counter = «0»')),
  at(
    'csrc/attempts.h',
    'kernels',
    moved('last counter', '== «COUNTER_MAX»', 'SIZE_MAX'),
    changed('attempts go on after a signature', ['«!r->signature»', 'false']),
  ),
  at(
    'csrc/scheme.c qtesla_sign',
    'kernels',
    changed('a later good attempt is released too', ['«!signature» ||', 'false']),
    moved('signatures that are kept', 'finished < «count»', '0'),
    changed('failure not reported', ['return «finished == count»', 'true']),
    changed('one signature short counts as all', ['finished «==» count', '+ 1 >=']),
  ),
];

const verification = [
  at('csrc/scheme.c transform_signature', 'boundary', moved('bound of z', '«Z_MAX»', 'INT32_MAX')),
  at(
    'csrc/poly.h largest_magnitude',
    'kernels',
    shortened('coefficient', 'j', 'N'),
    changed('positive values ignored', ['MAX(«f->at[j]»,', '0']),
    changed('negative values ignored', ['«-f->at[j]»', '0']),
  ),
  at(
    'csrc/scheme.c hash_high_bits',
    'boundary',
    changed('last byte of the digest not hashed', ['digest, «DIGEST_BYTES»', '$ - 1']),
    changed('last byte of g not hashed', ['«sizeof *input»', '$ - 1']),
  ),
  at(
    'csrc/scheme.c qtesla_verify_each',
    'comparisons',
    compared('the hash', '.hash, «CHALLENGE_BYTES»'),
    having({ suite: 'kernels' }, changed('verdict in the wrong place', ['1u << «m»', 'lane'])),
  ),
  at(
    'csrc/support.h equal',
    'comparisons',
    shortened('byte', 'i', 'length'),
    changed('differences cancel', ['«|=»', '^=']),
    moved('difference allowed', 'difference - «1»'),
  ),
];

export default [...parameters, ...samplers, ...keys, ...signing, ...verification].flat();
