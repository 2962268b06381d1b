import type { ParameterSet } from '../backends/parameter-set.js';
import type { BackendChoice } from '../backends/select.js';
import { lazyBackend } from '../runtime/backend.js';
import { Call } from '../runtime/call.js';
import { capture } from '../runtime/capture.js';
import { checkMessage } from '../runtime/messages/message.js';
import { perform, performDigest, performHere } from '../runtime/perform.js';
import { LEGACY_DIGEST_LENGTH, LENGTHS } from '../sets.js';
import type { Scheme } from '../types.js';
import { refuseContext } from './context.js';
import { RESTORE_G, type SchemeInternals, VERIFY_LEGACY } from './internal.js';
import { checkKeyLength, checkSignature } from './lengths.js';
import {
  readCallOptions,
  readKeyPairOptions,
  readSchemeOptions,
  readSigning,
  readVerifying,
} from './options.js';
import { withRandom, withSeed } from './random.js';
import { createSigner } from './signer.js';
import { createVerifier } from './verifier.js';

const CONTEXT_FOR_EACH_CALL = 'Give it in the options of each call.';

/** Loads nothing until the first call. The methods don't use `this`, so they can be passed round. */
export function createScheme(
  set: ParameterSet,
  choice: BackendChoice = 'auto',
  threads?: number,
): Scheme {
  const { name } = set;
  const backend = lazyBackend(set, choice, threads);

  const scheme: Scheme & SchemeInternals = {
    name,
    lengths: Object.freeze({ ...LENGTHS[name] }),

    async generateKeyPair(options) {
      return withSeed(readKeyPairOptions(options), (seed) =>
        perform(backend, new Call(), { kind: 'generate', seed }),
      );
    },

    async getPublicKey(secretKey) {
      const bytes = checkKeyLength(secretKey, name, 'secretKey');
      return performHere(backend, new Call(), bytes, (engine, key) => engine.getPublicKey(key));
    },

    async sign(message, secretKey, options) {
      const source = checkMessage(message, 'message');
      const signing = readSigning(options);
      const key = checkKeyLength(secretKey, name, 'secretKey');
      return withRandom(signing.random, (random) =>
        perform(backend, new Call(signing), {
          kind: 'sign',
          secretKey: key,
          prepared: false,
          random,
          message: source,
          hashed: false,
          context: signing.context,
        }),
      );
    },

    async verify(signature, message, publicKey, options) {
      const source = checkMessage(message, 'message');
      const verifying = readVerifying(options);
      return perform(backend, new Call(verifying), {
        kind: 'verify',
        publicKey: checkKeyLength(publicKey, name, 'publicKey'),
        prepared: false,
        signature: checkSignature(signature, 'signature'),
        message: source,
        hashed: false,
        context: verifying.context,
      });
    },

    async digest(message, options) {
      const source = checkMessage(message, 'message');
      const hashing = readVerifying(options);
      return performDigest(backend, new Call(hashing), source, { context: hashing.context });
    },

    async signer(secretKey, options?: unknown) {
      refuseContext(options, 'A signer', CONTEXT_FOR_EACH_CALL);
      const bytes = checkKeyLength(secretKey, name, 'secretKey');
      return performHere(backend, new Call(), bytes, (engine, key) =>
        createSigner(scheme, backend, engine, key),
      );
    },

    async verifier(publicKey, options?: unknown) {
      refuseContext(options, 'A verifier', CONTEXT_FOR_EACH_CALL);
      const bytes = checkKeyLength(publicKey, name, 'publicKey');
      return performHere(backend, new Call(), bytes, (engine, key) =>
        createVerifier(scheme, backend, engine, key),
      );
    },

    with(options) {
      const changes = readSchemeOptions(options);
      return createScheme(set, changes.backend ?? choice, changes.threads ?? threads);
    },

    async backend() {
      const { name, queue, skipped } = await backend.load();
      if (queue.engine.fault) throw queue.engine.fault;
      return { name, threads: queue.threads, skipped: skipped.map((entry) => ({ ...entry })) };
    },

    async [VERIFY_LEGACY](signature, message, publicKey, options) {
      const source = checkMessage(message, 'message');
      const call = new Call(readCallOptions(options, 'signal', 'onProgress'));
      const key = capture(checkKeyLength(publicKey, name, 'publicKey'));
      const claimed = capture(checkSignature(signature, 'signature'));
      const digest = await performDigest(backend, call, source, {
        length: LEGACY_DIGEST_LENGTH,
        before: (engine) => engine.prepareVerifier(key),
      });
      return performHere(backend, call, digest, (engine) =>
        engine.verifyLegacy(claimed, digest, key),
      );
    },

    [RESTORE_G]: (keyWithoutG) =>
      performHere(backend, new Call(), keyWithoutG, (engine, key) => engine.restoreG(key)),
  };
  return scheme;
}
