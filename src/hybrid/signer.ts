import {
  type Backend,
  Call,
  checkMessage,
  freshSeed,
  perform,
  performBatch,
  readMessageOptions,
  readSigning,
  type SigningKey,
  signRequest,
  withDisposal,
  withRandom,
} from '../internal/index.js';
import { concat } from './bytes.js';
import type { Halves } from './halves.js';
import type { HybridScheme, HybridSigner } from './types.js';

export function createSigner(
  scheme: HybridScheme,
  backend: Backend,
  halves: Halves,
  key: SigningKey,
  ed: { key: CryptoKey | undefined; readonly publicKey: Uint8Array },
): HybridSigner {
  function edKey(): CryptoKey {
    key.lifetime.check();
    return ed.key as CryptoKey;
  }

  return withDisposal<HybridSigner>({
    scheme,
    publicKey: concat(key.publicKey, ed.publicKey),

    destroy() {
      ed.key = undefined; // Web Crypto has no way to wipe it
      return key.destroy();
    },

    async sign(message, options) {
      const source = checkMessage(message, 'message');
      const signing = readSigning(options);
      const stage = halves.signing(edKey, signing.context);
      return withRandom(signing.random, (random) =>
        perform(backend, new Call(signing, key.lifetime), signRequest(key, source, random), stage),
      );
    },

    async signBatch(messages, options) {
      const batching = readMessageOptions(options);
      const call = new Call(batching, key.lifetime);
      const stage = halves.signing(edKey, batching.context);
      return performBatch(backend, call, messages, 'messages', (message, name) => ({
        request: signRequest(key, checkMessage(message, name), freshSeed()),
        stage,
      }));
    },
  });
}
