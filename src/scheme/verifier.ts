import type { Engine } from '../backends/engine.js';
import { checkBytes, copyOf, equalPublicBytes, isArrayBuffer } from '../encoding/bytes.js';
import { invalidArgument, wrongType } from '../errors.js';
import type { Backend } from '../runtime/backend.js';
import { performBatch } from '../runtime/batch.js';
import { Call } from '../runtime/call.js';
import { checkMessage, checkSyncMessage, type Source } from '../runtime/messages/message.js';
import { perform } from '../runtime/perform.js';
import type { Scheme, Verifier } from '../types.js';
import { CONTEXT_IN_DIGEST, refuseContext } from './context.js';
import { checkDigest, checkSignature } from './lengths.js';
import { readCallOptions, readMessageOptions } from './options.js';
import { verifyRequest } from './requests.js';

interface Item {
  signature: Uint8Array;
  message: Source;
  publicKey: unknown;
}

/** Reads each member of a batch's item once. */
export function readItem(item: unknown, name: string): Item {
  if (typeof item !== 'object' || item === null) {
    throw wrongType(name, 'an object with a signature and a message', item);
  }
  refuseContext(item, name, 'A batch has one, in its options.');
  const { signature, message, publicKey } = item as Record<string, unknown>;
  const source = checkMessage(message, `${name}.message`);
  return { signature: checkSignature(signature, `${name}.signature`), message: source, publicKey };
}

/** The same for a verifier's batch. `ownKey` is a copy of its public key that no caller holds. */
export function checkItem(given: unknown, name: string, ownKey: Uint8Array): Item {
  const item = readItem(given, name);
  const { publicKey } = item;
  // Anything but bytes is the caller's own member, such as a key's name.
  const namesKey = publicKey && (ArrayBuffer.isView(publicKey) || isArrayBuffer(publicKey));
  if (namesKey && !equalPublicBytes(checkBytes(publicKey, `${name}.publicKey`), ownKey)) {
    throw invalidArgument(
      `${name}.publicKey is not this verifier's key. For many keys, use scheme.verifyBatch.`,
    );
  }
  return item;
}

export function createVerifier(
  scheme: Scheme,
  backend: Backend,
  engine: Engine,
  publicKey: Uint8Array,
): Verifier {
  const ownKey = copyOf(publicKey);
  const key = { bytes: engine.prepareVerifier(ownKey), prepared: true };

  return {
    scheme,
    publicKey: copyOf(ownKey),

    async verify(signature, message, options) {
      const source = checkMessage(message, 'message');
      const verifying = readMessageOptions(options);
      const bytes = checkSignature(signature, 'signature');
      return perform(
        backend,
        new Call(verifying),
        verifyRequest(key, bytes, source, verifying.context),
      );
    },

    verifySync(signature, message, options) {
      const { context } = readCallOptions(options, 'context');
      const bytes = checkSignature(signature, 'signature');
      const digest = engine.digest(checkSyncMessage(message), { context });
      return engine.verify([verifyRequest(key, bytes, digest, undefined, true)])[0] as boolean;
    },

    async verifyDigest(signature, digest, options?: unknown) {
      refuseContext(options, 'verifyDigest', CONTEXT_IN_DIGEST);
      const bytes = checkSignature(signature, 'signature');
      return perform(
        backend,
        new Call(),
        verifyRequest(key, bytes, checkDigest(digest), undefined, true),
      );
    },

    async verifyBatch(items, options) {
      const batching = readMessageOptions(options);
      return performBatch(backend, new Call(batching), items, 'items', (item, name) => {
        const { signature, message } = checkItem(item, name, ownKey);
        return { request: verifyRequest(key, signature, message, batching.context) };
      });
    },
  };
}
