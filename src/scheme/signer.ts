import type { Engine } from '../backends/engine.js';
import { freshSeed } from '../host/random.js';
import type { Backend } from '../runtime/backend.js';
import { performBatch } from '../runtime/batch.js';
import { Call, Lifetime } from '../runtime/call.js';
import { checkMessage, checkSyncMessage } from '../runtime/messages/message.js';
import { perform } from '../runtime/perform.js';
import { wipedByWorkers } from '../runtime/pool/workers.js';
import type { Bytes, Scheme, Signer } from '../types.js';
import { CONTEXT_IN_DIGEST, refuseContext } from './context.js';
import { checkDigest } from './lengths.js';
import { readCallOptions, readMessageOptions, readSigning } from './options.js';
import { withRandom } from './random.js';
import { type Key, signRequest } from './requests.js';

/** A prepared secret key. */
export interface SigningKey extends Key {
  readonly publicKey: Bytes;
  /** Whatever reads the key checks this first, and runs none of the caller's code in between. */
  readonly lifetime: Lifetime;
  destroy(): Promise<void>;
}

export function signingKey(engine: Engine, secretKey: Uint8Array): SigningKey {
  const { prepared: key, publicKey } = engine.prepareSigner(secretKey);
  const lifetime = new Lifetime();
  function destroy(): Promise<void> {
    key.fill(0);
    lifetime.end();
    return wipedByWorkers(key);
  }
  return { bytes: key, prepared: true, publicKey, lifetime, destroy };
}

/** Makes `using` destroy a signer. Where the engine has none, compilers look for these symbols. */
export function withDisposal<S extends Pick<Signer, 'destroy'>>(signer: Omit<S, symbol>): S {
  return Object.assign(signer, {
    [Symbol.dispose ?? Symbol.for('Symbol.dispose')]: () => void (signer as S).destroy(),
    [Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')]: (signer as S).destroy,
  }) as unknown as S;
}

export function createSigner(
  scheme: Scheme,
  backend: Backend,
  engine: Engine,
  secretKey: Uint8Array,
): Signer {
  const key = signingKey(engine, secretKey);
  const { publicKey, lifetime, destroy } = key;

  return withDisposal<Signer>({
    scheme,
    publicKey,
    destroy,

    async sign(message, options) {
      const source = checkMessage(message, 'message');
      const signing = readSigning(options);
      return withRandom(signing.random, (random) =>
        perform(
          backend,
          new Call(signing, lifetime),
          signRequest(key, source, random, signing.context),
        ),
      );
    },

    signSync(message, options) {
      const { random: given, context } = readCallOptions(options, 'random', 'context');
      return withRandom(given, (random) => {
        const digest = engine.digest(checkSyncMessage(message), { context });
        lifetime.check();
        return engine.sign([signRequest(key, digest, random, undefined, true)])[0] as Bytes;
      });
    },

    async signDigest(digest, options) {
      refuseContext(options, 'signDigest', CONTEXT_IN_DIGEST);
      const given = readCallOptions(options, 'random').random;
      const bytes = checkDigest(digest);
      return withRandom(given, (random) =>
        perform(backend, new Call({}, lifetime), signRequest(key, bytes, random, undefined, true)),
      );
    },

    async signBatch(messages, options) {
      const batching = readMessageOptions(options);
      const call = new Call(batching, lifetime);
      return performBatch(backend, call, messages, 'messages', (message, name) => ({
        request: signRequest(key, checkMessage(message, name), freshSeed(), batching.context),
      }));
    },
  });
}
