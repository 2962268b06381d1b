// qTESLA written to be read, with a record of its steps. Algorithm and line numbers are those of
// "The Lattice-Based Digital Signature Scheme qTESLA", ACNS 2020.
//
// For throw-away keys only. It branches on secrets, wipes nothing, and returns values that give the
// secret key away.
import { concatBytes } from '@noble/hashes/utils.js';
import { equalPublicBytes } from '../../encoding/bytes.js';
import { checkSeed } from '../../internal/index.js';
import { SEED_LENGTH } from '../../sets.js';
import { checkCounter, complete, firstKept, type Steps } from '../algorithms.js';
import { checkWeights, invalidKey } from '../key-checks.js';
import { once } from '../once.js';
import { reader } from '../packing.js';
import { createRing, type Poly, weight } from '../ring.js';
import { findRejection, type Rejection } from './bounds.js';
import { createEncoding, type Signature } from './encoding.js';
import { createOracles } from './oracles.js';
import type { Parameters } from './parameters.js';

export interface Attempt extends Signature {
  y: Poly;
  v: Poly[];
  c: Poly;
  w: Poly[];
  /** Undefined for the accepted attempt, which is the last. */
  rejection: Rejection | undefined;
}

export interface Verification {
  valid: boolean;
  /** What the verifier computed, if the signature had the right length. */
  steps?: { w: Poly[]; hash: Uint8Array };
}

export function createReference(set: Parameters) {
  const { k, q, h, L, xof } = set;
  const { ntt, add, subtract, product } = createRing(set);
  const { G, H, genA, gauss, sampleY, enc } = createOracles(set);
  const encoding = createEncoding(set);

  /** Lines 14 and 16 of Algorithm 1. */
  function publicPart(a: Poly[], sHat: Poly, e: Poly[]) {
    const t = a
      .map((ai, i) => add(product(ai, sHat), e[i] as Poly))
      .map((ti) => ti.map((x) => (x < 0 ? x + q : x)));
    return { t, g: G(encoding.encodeT(t)) };
  }

  /** Algorithm 1 */
  function* drawKeyPair(seed: Uint8Array) {
    const next = reader(xof.shake(checkSeed(seed, 'seed'), SEED_LENGTH * (k + 3))); // line 3
    let counter = 1;
    function sampleSecret(): Steps<Poly> {
      const ownSeed = next(SEED_LENGTH);
      const draw = (): Poly => gauss(ownSeed, checkCounter(counter++, 'keygen'));
      return firstKept(draw, (f) => weight(f, h) <= L);
    }
    // Lines 5 to 13. The authors' code, and so the known answers, draw s last.
    const e: Poly[] = [];
    while (e.length < k) e.push(yield* sampleSecret());
    const s = yield* sampleSecret();
    const [seedA, seedY] = [next(SEED_LENGTH), next(SEED_LENGTH)];

    const { t, g } = publicPart(genA(seedA), ntt(s), e); // line 4
    return {
      publicKey: encoding.encodePublicKey({ t, seedA }),
      secretKey: encoding.encodeSecretKey({ s, e, seedA, seedY, g }),
      steps: { s, e, t },
    };
  }

  /** Algorithm 2. Returns a function that gives every attempt in turn, with `random` as the paper's r. */
  function attempter(secretKey: Uint8Array) {
    const { s, e, seedA, seedY, g } = encoding.decodeSecretKey(secretKey);
    checkWeights([s, ...e], h, L);
    const [sHat, eHat] = [ntt(s), e.map(ntt)];
    const a = genA(seedA); // line 5
    const derived = publicPart(a, sHat, e);
    if (!equalPublicBytes(derived.g, g)) {
      throw invalidKey(
        'secretKey is damaged or was wiped: it does not match the public-key hash that it holds.',
      );
    }
    if (!derived.t.some((ti) => ti.some(Boolean))) {
      throw invalidKey(
        'secretKey gives a public key that is all zeros, so anyone could sign for it. Was it wiped, or its buffer never filled?',
      );
    }

    return function* attempts(digest: Uint8Array, random: Uint8Array): Generator<Attempt, never> {
      const rand = xof.shake(concatBytes(seedY, random, digest), SEED_LENGTH); // line 3
      for (let counter = 1; ; counter++) {
        const y = sampleY(rand, checkCounter(counter, 'sign')); // line 4
        const yHat = ntt(y);
        const v = a.map((ai) => product(ai, yHat)); // line 7
        const hash = H(v, digest, g); // line 9
        const c = enc(hash); // line 10
        const cHat = ntt(c);
        const z = add(y, product(sHat, cHat)); // line 11
        // Line 17. Computed on demand: once z has failed, only the record needs w.
        const w = once(() => v.map((vi, i) => subtract(vi, product(eHat[i] as Poly, cHat))));
        const rejection = findRejection(set, z, []) ?? findRejection(set, z, w()); // lines 12, 18
        yield {
          y,
          v,
          hash,
          c,
          z,
          rejection,
          get w() {
            return w();
          },
        };
      }
    };
  }

  /** Algorithm 3 */
  function verifier(publicKey: Uint8Array) {
    const { t, seedA } = encoding.decodePublicKey(publicKey);
    const [a, tHat, g] = [genA(seedA), t.map(ntt), G(encoding.encodeT(t))]; // line 2

    return (signature: Uint8Array, digest: Uint8Array): Verification => {
      const claimed = encoding.decodeSignature(signature);
      if (!claimed) return { valid: false };
      const [zHat, cHat] = [ntt(claimed.z), ntt(enc(claimed.hash))]; // line 1
      const w = a.map((ai, i) => subtract(product(ai, zHat), product(tHat[i] as Poly, cHat))); // line 4
      const hash = H(w, digest, g); // line 6
      const valid = !findRejection(set, claimed.z, []) && equalPublicBytes(hash, claimed.hash);
      return { valid, steps: { w, hash } };
    };
  }

  return {
    drawKeyPair,
    attempter,
    verifier,
    encodeSignature: encoding.encodeSignature,

    // The same in one call each, with the whole record.
    generateKeyPair: (seed: Uint8Array) => complete(drawKeyPair(seed)).result,

    sign(message: Uint8Array, secretKey: Uint8Array, random: Uint8Array) {
      const all = attempter(secretKey)(G(message), checkSeed(random, 'random'));
      for (const attempts: Attempt[] = []; ; ) {
        const attempt = all.next().value;
        attempts.push(attempt);
        if (!attempt.rejection) return { signature: encoding.encodeSignature(attempt), attempts };
      }
    },

    verify: (signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): Verification =>
      verifier(publicKey)(signature, G(message)),
  };
}
