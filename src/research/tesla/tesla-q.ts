// TESLAQ, from appendix A.2 of the TESLA paper: the rounded vector goes through a chameleon hash on
// its way to H, and the signature carries that hash's randomness r.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { type Algorithms, firstAccepted } from '../algorithms.js';
import type { Poly } from '../ring.js';
import { derive, signingKeys, stream } from '../streams.js';
import * as chameleon from './chameleon.js';
import type { TeslaParameters } from './parameters.js';
import { createTeslaCore } from './tesla.js';

const { KEY_LENGTH, RANDOMNESS_LENGTH } = chameleon;

const H = (ek: chameleon.EvaluationKey, r: Uint8Array, digest: Uint8Array) => (rounded: Poly) =>
  sha256(concatBytes(chameleon.hash(ek, rounded, r), digest));

export function teslaQ(name: string, set: TeslaParameters): Algorithms {
  const core = createTeslaCore(set);
  const { lengths } = core;

  return {
    name,
    lengths: {
      ...lengths,
      publicKey: lengths.publicKey + KEY_LENGTH,
      secretKey: lengths.secretKey + KEY_LENGTH,
      signature: lengths.signature + RANDOMNESS_LENGTH,
    },
    secrets: set.n + set.m,
    startDigest: sha256.create,

    *generateKeyPair(seed) {
      const { publicKey, secretKey } = yield* core.generateKeyPair(derive(`${name} secrets`, seed));
      // Only the proof uses the trapdoor, with which anyone could sign. The signer does need ek.
      const { ek } = chameleon.generate(derive(`${name} trapdoor`, seed));
      return { publicKey: concatBytes(publicKey, ek), secretKey: concatBytes(secretKey, ek) };
    },

    signer(secretKey) {
      const attempt = core.signer(secretKey.subarray(0, -KEY_LENGTH));
      const ek = chameleon.readKey(secretKey.subarray(-KEY_LENGTH), 'secretKey');
      const keyFor = signingKeys(name, secretKey);
      return (digest, random) => {
        const key = keyFor(digest, random);
        return firstAccepted((counter) => {
          const r = chameleon.sampleRandomness(stream(key, 256 + counter));
          const signature = attempt(stream(key, counter), H(ek, r, digest));
          return signature && concatBytes(signature, r);
        });
      };
    },

    verifier(publicKey) {
      const verify = core.verifier(publicKey.subarray(0, -KEY_LENGTH));
      const ek = chameleon.readKey(publicKey.subarray(-KEY_LENGTH), 'publicKey');
      return (signature, digest) =>
        verify(signature, H(ek, signature.subarray(lengths.signature), digest));
    },
  };
}
