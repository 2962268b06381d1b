import { Call } from '../runtime/call.js';
import { checkMessage, type Source } from '../runtime/messages/message.js';
import { checkSignature } from '../scheme/lengths.js';
import { readVerifying } from '../scheme/options.js';
import { checkItem } from '../scheme/verifier.js';
import type { Verifier } from '../types.js';
import { performBatch } from './batch.js';
import { concat } from './bytes.js';
import * as ed25519 from './ed25519.js';
import { type SignatureHalves, splitSignature, verifyBoth } from './halves.js';
import { type HybridVerifierInternals, VERIFY_DIGEST } from './internal.js';
import type { Messages } from './message.js';
import type { HybridScheme, HybridVerifier } from './types.js';

interface Item {
  message: Source;
  halves: SignatureHalves;
}

export function createVerifier(
  scheme: HybridScheme,
  messages: Messages,
  half: Verifier,
  ed: { readonly key: CryptoKey; readonly publicKey: Uint8Array },
): HybridVerifier & HybridVerifierInternals {
  const ownKey = concat(half.publicKey, ed.publicKey);
  return {
    scheme,
    publicKey: concat(ownKey),

    async verify(signature, message, options) {
      const source = checkMessage(message, 'message');
      const verifying = readVerifying(options);
      const halves = splitSignature(half.scheme, checkSignature(signature, 'signature'));
      const { context, signal } = verifying;
      const call = new Call(verifying);
      return messages.perform(
        source,
        { call, context },
        () => ed.key,
        (key, signed) =>
          verifyBoth(call, key, halves, signed, () =>
            half.verify(halves.qtesla, signed, { context: messages.label, signal }),
          ),
      );
    },

    async [VERIFY_DIGEST](signature, digest, context) {
      const signed = messages.fromDigest(digest, readVerifying({ context }).context);
      const halves = splitSignature(half.scheme, signature);
      return verifyBoth(new Call({}), ed.key, halves, signed, () =>
        half.verify(halves.qtesla, signed, { context: messages.label }),
      );
    },

    async verifyBatch(items, options) {
      const batching = readVerifying(options);
      const occasion = { call: new Call(batching), context: batching.context };
      return performBatch<Item, boolean>(messages, occasion, items, {
        name: 'items',
        check(item, name) {
          const { signature, message } = checkItem(item, name, ownKey);
          return { message, halves: splitSignature(half.scheme, signature) };
        },
        ed25519: ({ halves }, signed) => ed25519.verify(ed.key, halves.ed, signed),
        qtesla: (group, groupOptions) =>
          half.verifyBatch(
            group.map(({ item, signed }) => ({ signature: item.halves.qtesla, message: signed })),
            groupOptions,
          ),
        combine: (qteslaValid, edValid) => qteslaValid && edValid,
      });
    },
  };
}
