// The lengths, which TypeScript decides: the core sees only fields of the right size.
import { at, changed, having, moved } from './notation.js';

/** A test `x === length` that lets one byte less by, or one more, or anything. */
const widened = (name, x, pattern) => [
  ...changed(`${name} may be a byte short`, [pattern, `($ || ${x} === length - 1)`]),
  ...changed(`${name} may be a byte long`, [pattern, `($ || ${x} === length + 1)`]),
  ...changed(`${name} may have any length`, [pattern, 'true']),
];

/** Drops the method's call of checkKeyLength, which `context` picks out. */
const unchecked = (method, context) =>
  changed(`${method} takes any key`, [context, '((key) => key)']);

const [placedShort, ...placedLong] = widened(
  'a signature copied in',
  'lengthOf(signature)',
  'if («lengthOf(signature) === length»)',
);

const LONGEST = "> «LENGTHS['qTESLA-p-III-Ed25519'].signature»";
const [longestRaised, , longestDropped] = moved('longest signature kept', LONGEST, 'Infinity');

const forEachSignature = (term) => [2592, 5664].map(term).join(' ');

export default [
  at(
    'src/backends/engine.ts',
    'lengths',
    widened('a valid signature', 'lengthOf(signature)', '«lengthOf(signature) === length» &&'),
    placedLong,
    having(
      {
        equivalent: 'it stays in its own place, whose verdict is ignored',
        // A byte of the short signature i lands in the place of another, j.
        counterexample: `(declare-const i Int) (declare-const j Int) (declare-const byte Int)
          (assert (distinct i j))
          (assert (or ${forEachSignature(
            (length) =>
              `(and (<= 0 byte ${length - 2}) (= j (div (+ (* i ${length}) byte) ${length})))`,
          )}))`,
      },
      [placedShort],
    ),
    changed('the verdict 1 is taken for an error', ['valid > «0»', '1']),
    changed("the core's error is taken for verdicts", ['«valid > 0»', 'true']),
    having(
      { suite: 'keyChecks' },
      changed("the core's status ignored", ['«status !== Status.ok»', 'false']),
      changed("a public key's status ignored", ['«keyStatus > Status.ok»', 'false']),
    ),
  ),
  at(
    'src/scheme/lengths.ts',
    'lengths',
    widened('a key, seed or digest', 'actual', '«actual === length»'),
    changed('the longest plain signature not kept', [LONGEST, '5663']),
    having(
      {
        equivalent: 'it only saves a copy: the engine refuses any wrong length',
        // Some limit from the true one up changes whether the engine sees the right length.
        counterexample: `(declare-const n Int) (declare-const limit Int)
          (define-fun kept ((most Int)) Int (ite (> n most) 0 n))
          (assert (>= limit 5664))
          (assert (or ${forEachSignature(
            (length) => `(distinct (= (kept 5664) ${length}) (= (kept limit) ${length}))`,
          )}))`,
      },
      [longestRaised, longestDropped],
    ),
  ),
  at(
    'src/scheme/scheme.ts',
    'lengths',
    unchecked('getPublicKey', 'getPublicKey(secretKey) { const bytes = «checkKeyLength»'),
    unchecked('signer', "'A signer', CONTEXT_FOR_EACH_CALL); const bytes = «checkKeyLength»"),
    unchecked('verifier', "'A verifier', CONTEXT_FOR_EACH_CALL); const bytes = «checkKeyLength»"),
    unchecked('sign', 'bytes: «checkKeyLength»(secretKey'),
    unchecked('verify', 'bytes: «checkKeyLength»(publicKey'),
  ),
  at(
    'src/sets.ts',
    'lengths',
    [14880, 5224, 2592, 38432, 12392, 5664].flatMap((length) => moved(length, `«${length}»`)),
  ),
].flat();
