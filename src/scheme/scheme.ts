import type { ParameterSet } from '../backends/parameter-set.js';
import type { BackendChoice } from '../backends/select.js';
import { type Backend, lazyBackend } from '../runtime/backend.js';
import { Call } from '../runtime/call.js';
import { checkMessage } from '../runtime/messages/message.js';
import { perform, performDigest, performHere } from '../runtime/perform.js';
import { LENGTHS } from '../sets.js';
import type { Scheme } from '../types.js';
import { CONTEXT_FOR_EACH_CALL, refuseContext } from './context.js';
import { checkKeyLength, checkSignature } from './lengths.js';
import { verifyUnderManyKeys } from './many-keys.js';
import {
  readKeyPairOptions,
  readMessageOptions,
  readSchemeOptions,
  readSigning,
} from './options.js';
import { withRandom, withSeed } from './random.js';
import { signRequest, verifyRequest } from './requests.js';
import { createSigner } from './signer.js';
import { createVerifier } from './verifier.js';

const backends = /* @__PURE__ */ new WeakMap<object, Backend>();

/** Undefined for a hybrid, and for a scheme of another copy of this package. */
export const backendOf = (scheme: object): Backend | undefined => backends.get(scheme);

/** Loads nothing until the first call. The methods don't use `this`, so they can be passed round. */
export function createScheme(
  set: ParameterSet,
  choice: BackendChoice = 'auto',
  threads?: number,
): Scheme {
  const { name } = set;
  const backend = lazyBackend(set, choice, threads);

  const scheme: Scheme = {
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
      const key = { bytes: checkKeyLength(secretKey, name, 'secretKey'), prepared: false };
      return withRandom(signing.random, (random) =>
        perform(backend, new Call(signing), signRequest(key, source, random, signing.context)),
      );
    },

    async verify(signature, message, publicKey, options) {
      const source = checkMessage(message, 'message');
      const verifying = readMessageOptions(options);
      const key = { bytes: checkKeyLength(publicKey, name, 'publicKey'), prepared: false };
      const bytes = checkSignature(signature, 'signature');
      const request = verifyRequest(key, bytes, source, verifying.context);
      return perform(backend, new Call(verifying), request);
    },

    verifyBatch: (items, options) =>
      verifyUnderManyKeys(backend, LENGTHS[name].publicKey, items, options, (bytes, context) => {
        const key = { bytes, prepared: false, sharedKey: true };
        return (signature, message) => ({
          request: verifyRequest(key, signature, message, context),
        });
      }),

    async digest(message, options) {
      const source = checkMessage(message, 'message');
      const hashing = readMessageOptions(options);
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
  };
  backends.set(scheme, backend);
  return scheme;
}
