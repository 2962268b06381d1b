// The three algorithms of ring-TESLA, with hooks for the steps that TESLA# changes. Line numbers
// are those of Figure 1 in Akleylek, Bindel, Buchmann, Krämer and Marson, "An Efficient
// Lattice-Based Signature Scheme with Provably Secure Instantiation", 2016.
import { concatBytes } from '@noble/hashes/utils.js';
import { equalPublicBytes } from '../../encoding/bytes.js';
import { SEED_LENGTH } from '../../sets.js';
import { type Algorithms, firstAccepted } from '../algorithms.js';
import { type AncestorParameters, secretsFrom, signatureFormat } from '../bai-galbraith.js';
import type { Hash } from '../hashes.js';
import { checkWeights, readPublic, readSecrets } from '../key-checks.js';
import { bitsFor, packAll, packModQ, split } from '../packing.js';
import { createRing, findPsi, type Poly, weight, within } from '../ring.js';
import { high } from '../rounding.js';
import { challenge, type Source, uniformBelow, uniformWithin } from '../samplers.js';
import { derive, signingKeys, stream } from '../streams.js';

export interface Design extends AncestorParameters {
  /** Whether each key pair has its own a_1 and a_2, whose seed then ends both keys. */
  readonly freshLattice: boolean;
  readonly digestLength: number;
  readonly hashLength: number;
  startHash(length: number): Hash;
  sampleSecret(source: Source): Poly;
  /** The test that each w_i must pass. */
  accepts(w: Poly, v: Poly): boolean;
}

export function createRingScheme(design: Design): Algorithms {
  const { name, n, q, omega, L, B, U, d, secretBits, freshLattice, startHash } = design;
  const { ntt, add, subtract, product } = createRing({ n, q, psi: findPsi(n, q) });
  const format = signatureFormat(design, design.hashLength);
  const [tLength, secretsLength] = [(2 * n * bitsFor(q)) / 8, (3 * n * secretBits) / 8];
  const seedLength = freshLattice ? SEED_LENGTH : 0;

  /** NTT(a_1) and NTT(a_2). No entry is zero, so both are invertible. */
  function lattice(seed: Uint8Array): Poly[] {
    const source = stream(freshLattice ? seed : derive(`${name} lattice`), 0);
    const entries = uniformBelow(q - 1, 2 * n, 32, source).map((x) => x + 1);
    return split(entries, n);
  }

  function H(v: Poly[], digest: Uint8Array): Uint8Array {
    const hash = startHash(design.hashLength);
    const rounded = v.map((vi) => high(vi, d));
    hash.update(concatBytes(packAll(rounded, 8), digest));
    return hash.digest();
  }

  return {
    name,
    lengths: {
      seed: SEED_LENGTH,
      publicKey: tLength + seedLength,
      secretKey: secretsLength + seedLength,
      signature: format.length,
      digest: design.digestLength,
    },
    secrets: 3,
    startDigest: () => startHash(design.digestLength),

    *generateKeyPair(seed) {
      const draw = secretsFrom(derive(`${name} secrets`, seed), design.sampleSecret);
      const checkE = (f: Poly): boolean => weight(f, omega) <= L;
      const s = yield* draw(); // line 1
      const e = [yield* draw(checkE), yield* draw(checkE)]; // lines 1 to 3
      const seedA = derive(`${name} lattice`, seed).subarray(0, seedLength);
      const t = lattice(seedA).map((ai, i) => add(product(ai, ntt(s)), e[i] as Poly)); // lines 4, 5
      return {
        publicKey: concatBytes(packModQ(t, q), seedA),
        secretKey: concatBytes(packAll([s, ...e], secretBits), seedA),
      };
    },

    signer(secretKey) {
      const [s, ...e] = readSecrets(secretKey.subarray(0, secretsLength), design);
      checkWeights(e, omega, L);
      const [sHat, eHat] = [ntt(s as Poly), e.map(ntt)];
      const a = lattice(secretKey.subarray(secretsLength));
      const keyFor = signingKeys(name, secretKey);

      return (digest, random) => {
        const key = keyFor(digest, random);
        return firstAccepted((counter) => {
          const y = uniformWithin(B, n, 32, stream(key, counter)); // line 9
          const yHat = ntt(y);
          const v = a.map((ai) => product(ai, yHat)); // lines 10 and 11
          const hash = H(v, digest); // line 12
          const cHat = ntt(challenge(hash, n, omega)); // line 13
          const z = add(y, product(sHat, cHat)); // line 14
          const passes = (vi: Poly, i: number): boolean =>
            design.accepts(subtract(vi, product(eHat[i] as Poly, cHat)), vi); // lines 15 and 16
          return within(z, B - U) && v.every(passes) ? format.encode(z, hash) : undefined; // line 17
        });
      };
    },

    verifier(publicKey) {
      const tHat = readPublic(publicKey.subarray(0, tLength), n, q).map(ntt);
      const a = lattice(publicKey.subarray(tLength));

      return (signature, digest) => {
        const { z, hash } = format.decode(signature);
        const [zHat, cHat] = [ntt(z), ntt(challenge(hash, n, omega))]; // line 19
        const w = a.map((ai, i) => subtract(product(ai, zHat), product(tHat[i] as Poly, cHat))); // 20, 21
        return equalPublicBytes(H(w, digest), hash) && within(z, B - U); // lines 22 and 23
      };
    },
  };
}
