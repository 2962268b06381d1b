import {
  type Backend,
  Call,
  checkItem,
  checkMessage,
  checkSignature,
  perform,
  performBatch,
  readMessageOptions,
  verifyRequest,
} from '../internal/index.js';
import { concat } from './bytes.js';
import type { Halves } from './halves.js';
import type { HybridScheme, HybridVerifier } from './types.js';

export function createVerifier(
  scheme: HybridScheme,
  backend: Backend,
  halves: Halves,
  keys: { whole: Uint8Array; qtesla: Uint8Array; ed: CryptoKey },
): HybridVerifier {
  const key = { bytes: keys.qtesla, prepared: true };
  const edKey = (): CryptoKey => keys.ed;
  return {
    scheme,
    publicKey: concat(keys.whole),

    async verify(given, message, options) {
      const source = checkMessage(message, 'message');
      const verifying = readMessageOptions(options);
      const both = checkSignature(given, 'signature');
      const { signature, stage } = halves.verifying(edKey, verifying.context, both);
      return perform(backend, new Call(verifying), verifyRequest(key, signature, source), stage);
    },

    async verifyBatch(items, options) {
      const batching = readMessageOptions(options);
      return performBatch(backend, new Call(batching), items, 'items', (item, name) => {
        const { signature: both, message } = checkItem(item, name, keys.whole);
        const { signature, stage } = halves.verifying(edKey, batching.context, both);
        return { request: verifyRequest(key, signature, message), stage };
      });
    },
  };
}
