// TESLA, on plain LWE. Line numbers are those of Figure 1 in Alkim, Bindel, Buchmann, Dagdelen and
// Schwabe, "TESLA: Tightly-Secure Efficient Signatures from Standard Lattices", 2015.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { equalPublicBytes } from '../../encoding/bytes.js';
import { SEED_LENGTH } from '../../sets.js';
import { type Algorithms, firstAccepted, type Keys, type Steps } from '../algorithms.js';
import { roundsSafely, secretsFrom, signatureFormat } from '../bai-galbraith.js';
import { checkWeights, readPublic, readSecrets } from '../key-checks.js';
import { once } from '../once.js';
import { bitsFor, pack, packAll, packModQ } from '../packing.js';
import { createSums, type Poly, weight, within } from '../ring.js';
import { high } from '../rounding.js';
import { challenge, type Source, uniformWithin } from '../samplers.js';
import { derive, stream, tableSampler } from '../streams.js';
import { apply, applyWide, generateA, type Matrix, transpose } from './matrix.js';
import type { TeslaParameters } from './parameters.js';

/** The hash c of a rounded vector, and of whatever else a variant puts beside it. */
type Oracle = (rounded: Poly) => Uint8Array;

/** All that TESLA shares with TESLAQ. Its keys are T, and S with E. */
export function createTeslaCore(set: TeslaParameters) {
  const { n, m, q, sigma, omega, L, B, U, d, secretBits } = set;
  const { add, subtract } = createSums(q);
  const A = once(() => generateA(set));
  const sampleRow = tableSampler(n, sigma, secretBits);
  const format = signatureFormat(set, sha256.outputLen);

  function* generateKeyPair(key: Uint8Array): Steps<Keys> {
    const draw = secretsFrom(key, sampleRow);
    const [S, E, T]: [Matrix, Matrix, Matrix] = [[], [], []];
    while (S.length < n) S.push(yield* draw()); // line 1
    const columns = transpose(S);
    for (const row of A()) {
      const e = yield* draw((candidate) => weight(candidate, omega) <= L); // lines 2 and 3
      E.push(e);
      T.push(add(apply(columns, row, q), e)); // line 5
    }
    return { publicKey: packModQ(T, q), secretKey: packAll([...S, ...E], secretBits) };
  }

  /** Returns a function that makes one attempt, and returns undefined if it is rejected. */
  function signer(secrets: Uint8Array) {
    const rows = readSecrets(secrets, set);
    const [S, E] = [rows.slice(0, n), rows.slice(n)];
    checkWeights(E, omega, L);

    return (source: Source, H: Oracle): Uint8Array | undefined => {
      const y = uniformWithin(B, n, 32, source); // line 2
      const v = applyWide(A(), y, q); // line 3
      const hash = H(high(v, d)); // line 4
      const c = challenge(hash, n, omega); // line 5
      const z = add(y, apply(S, c, q)); // line 6
      const w = subtract(v, apply(E, c, q)); // line 7
      return roundsSafely(w, set) && within(z, B - U) ? format.encode(z, hash) : undefined; // line 8
    };
  }

  function verifier(publicKey: Uint8Array) {
    const T = readPublic(publicKey, n, q);
    return (signature: Uint8Array, H: Oracle): boolean => {
      const { z, hash } = format.decode(signature);
      const c = challenge(hash, n, omega); // line 1
      const w = subtract(applyWide(A(), z, q), apply(T, c, q)); // line 2
      return equalPublicBytes(H(high(w, d)), hash) && within(z, B - U); // lines 3 and 4
    };
  }

  const lengths = {
    seed: SEED_LENGTH,
    publicKey: (m * n * bitsFor(q)) / 8,
    secretKey: ((n + m) * n * secretBits) / 8,
    signature: format.length,
    digest: sha256.outputLen,
  };
  return { lengths, generateKeyPair, signer, verifier };
}

export function tesla(set: TeslaParameters): Algorithms {
  const { name, n, m } = set;
  const core = createTeslaCore(set);
  const H =
    (digest: Uint8Array): Oracle =>
    (rounded) =>
      sha256(concatBytes(pack(rounded, 8), digest));

  return {
    name,
    lengths: { ...core.lengths, secretKey: core.lengths.secretKey + SEED_LENGTH },
    secrets: n + m,
    deterministic: true,
    startDigest: sha256.create,

    *generateKeyPair(seed) {
      const { publicKey, secretKey } = yield* core.generateKeyPair(derive(`${name} secrets`, seed));
      return { publicKey, secretKey: concatBytes(secretKey, derive(`${name} s`, seed)) }; // line 4
    },

    signer(secretKey) {
      const attempt = core.signer(secretKey.subarray(0, -SEED_LENGTH));
      return (digest) => {
        const k = sha256(concatBytes(secretKey.subarray(-SEED_LENGTH), digest)); // line 1
        // The paper restarts with the same k, and so the same y. The counter is our nonce.
        return firstAccepted((counter) => attempt(stream(k, counter), H(digest)));
      };
    },

    verifier(publicKey) {
      const verify = core.verifier(publicKey);
      return (signature, digest) => verify(signature, H(digest));
    },
  };
}
