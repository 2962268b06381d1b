import {
  type Backend,
  backendOf,
  Call,
  CONTEXT_FOR_EACH_CALL,
  checkMessage,
  perform,
  performHere,
  readSigning,
  refuseContext,
  signingKey,
  signRequest,
  verifyRequest,
  verifyUnderManyKeys,
  withRandom,
} from '../internal/index.js';
import { LENGTHS } from '../sets.js';
import type { Scheme } from '../types.js';
import { concat } from './bytes.js';
import * as ed25519 from './ed25519.js';
import { Halves } from './halves.js';
import { generateKeyPair, getPublicKey, nameOf, splitPublicKey, withSecretKey } from './keys.js';
import { createSigner } from './signer.js';
import type { HybridScheme } from './types.js';
import { createVerifier } from './verifier.js';
import { hybridVerify } from './verify.js';

/** The methods don't use `this`, so they can be passed round. */
export function createHybrid(plain: Scheme): HybridScheme {
  const name = nameOf(plain);
  const backend = backendOf(plain) as Backend;
  const halves = new Halves(plain);

  const scheme: HybridScheme = {
    name,
    lengths: Object.freeze({ ...LENGTHS[name] }),
    generateKeyPair: (options) => generateKeyPair(plain, options),
    getPublicKey: (secretKey) => getPublicKey(plain, secretKey),
    verify: hybridVerify(plain),

    async sign(message, secretKey, options) {
      const source = checkMessage(message, 'message');
      const signing = readSigning(options);
      return withSecretKey(plain, secretKey, ({ qteslaKey, edSeed, edPublicKey }) => {
        ed25519.requireSubtle(); // the cause to name, where there is no Web Crypto at all
        const edKey = (): Promise<CryptoKey> => ed25519.importSecretKey(edSeed, edPublicKey);
        const stage = halves.signing(edKey, signing.context);
        const key = { bytes: qteslaKey, prepared: false };
        return withRandom(signing.random, (random) =>
          perform(backend, new Call(signing), signRequest(key, source, random), stage),
        );
      });
    },

    verifyBatch: (items, options) =>
      verifyUnderManyKeys(backend, LENGTHS[name].publicKey, items, options, (whole, context) => {
        const key = { bytes: whole.subarray(0, -32), prepared: false, sharedKey: true };
        let imported: Promise<CryptoKey> | undefined;
        const edKey = () => (imported ??= ed25519.importPublicKey(whole.subarray(-32)));
        return (both, message) => {
          const { signature, stage } = halves.verifying(edKey, context, both);
          return { request: verifyRequest(key, signature, message), stage };
        };
      }),

    async signer(secretKey, options?: unknown) {
      refuseContext(options, 'A signer', CONTEXT_FOR_EACH_CALL);
      return withSecretKey(plain, secretKey, async ({ qteslaKey, edSeed, edPublicKey }) => {
        // Ed25519 comes first, so that its failure leaves no prepared key to wipe.
        const key = await ed25519.importSecretKey(edSeed, edPublicKey);
        const half = await performHere(backend, new Call(), qteslaKey, signingKey);
        return createSigner(scheme, backend, halves, half, { key, publicKey: concat(edPublicKey) });
      });
    },

    async verifier(publicKey, options?: unknown) {
      refuseContext(options, 'A verifier', CONTEXT_FOR_EACH_CALL);
      const { qteslaKey, edPublicKey } = splitPublicKey(plain, publicKey);
      const qtesla = await performHere(backend, new Call(), qteslaKey, (engine, key) =>
        engine.prepareVerifier(key),
      );
      const ed = await ed25519.importPublicKey(edPublicKey);
      const whole = concat(qteslaKey, edPublicKey);
      return createVerifier(scheme, backend, halves, { whole, qtesla, ed });
    },

    with: (options) => createHybrid(plain.with(options)),

    async backend() {
      await ed25519.checkPlatform();
      return plain.backend();
    },
  };
  return scheme;
}
