import {
  type Backend,
  backendOf,
  Call,
  checkMessage,
  checkSignature,
  perform,
  readMessageOptions,
  verifyRequest,
} from '../internal/index.js';
import type { Scheme } from '../types.js';
import { importPublicKey } from './ed25519.js';
import { Halves } from './halves.js';
import { splitPublicKey } from './keys.js';
import type { HybridScheme } from './types.js';

/**
 * A hybrid's `verify`. With `hashed`, the message is G(message) already, and is not checked: the
 * command imports this to try several keys on one reading of a file.
 */
export function hybridVerify(plain: Scheme, hashed = false): HybridScheme['verify'] {
  const backend = backendOf(plain) as Backend;
  const halves = new Halves(plain);
  return async (given, message, publicKey, options) => {
    const source = checkMessage(message, 'message');
    const verifying = readMessageOptions(options);
    const { qteslaKey, edPublicKey } = splitPublicKey(plain, publicKey);
    const edKey = (): Promise<CryptoKey> => importPublicKey(edPublicKey);
    const both = checkSignature(given, 'signature');
    const { signature, stage } = halves.verifying(edKey, verifying.context, both);
    const key = { bytes: qteslaKey, prepared: false };
    const request = verifyRequest(key, signature, source, undefined, hashed);
    return perform(backend, new Call(verifying), request, stage);
  };
}
