// All that a hybrid adds to a call. A signature is qTESLA's of M′ ‖ Ed25519's of M′, where
//
//   M′ = "qTESLA hybrid 1" ‖ len(label) ‖ label ‖ len(context) ‖ context ‖ G(message)
//
// The label is the hybrid's name, and also the context of its qTESLA half.
import { lengthOf } from '../encoding/bytes.js';
import { capture, type Stage } from '../internal/index.js';
import type { Bytes, Scheme } from '../types.js';
import { ascii, concat } from './bytes.js';
import { sign as signEd25519, verify as verifyEd25519 } from './ed25519.js';
import { nameOf } from './keys.js';

type Context = Uint8Array | undefined;

/** Gives the Ed25519 key, or rejects if it is bad. */
type EdKey = () => CryptoKey | Promise<CryptoKey>;

export class Halves {
  readonly #plain: Scheme;
  readonly #label: Bytes;
  readonly #prefix: Bytes;

  constructor(plain: Scheme) {
    this.#plain = plain;
    this.#label = ascii(nameOf(plain));
    this.#prefix = concat(ascii('qTESLA hybrid 1'), [this.#label.length], this.#label);
  }

  #stage<Result>(
    edKey: EdKey,
    context: Context,
    edHalf: (key: CryptoKey, signed: Bytes) => Promise<Result>,
    combine: (qtesla: Result, ed: Result) => Result,
  ): Stage<Result> {
    return {
      checkKey: edKey,
      run: async (call, digest, qteslaHalf) => {
        const signed = concat(this.#prefix, [context?.length ?? 0], context ?? [], digest);
        const key = await edKey();
        // Side by side. Ed25519 starts first, as most platforms run it on another thread.
        const [ed, qtesla] = await Promise.all([
          call.work(() => edHalf(key, signed)),
          qteslaHalf(signed, this.#label),
        ]);
        return combine(qtesla, ed);
      },
    };
  }

  signing(edKey: EdKey, context: Context): Stage<Bytes> {
    return this.#stage(edKey, context, signEd25519, concat);
  }

  /** Also gives the signature's qTESLA half. With a wrong length both are empty, and so invalid. */
  verifying(
    edKey: EdKey,
    context: Context,
    given: Uint8Array,
  ): { signature: Uint8Array; stage: Stage<boolean> } {
    const length = this.#plain.lengths.signature;
    const both = capture(lengthOf(given) === length + 64 ? given : new Uint8Array()) as Bytes;
    const stage = this.#stage(
      edKey,
      context,
      (key, signed) => verifyEd25519(key, both.subarray(length), signed),
      (qtesla, ed) => qtesla && ed,
    );
    return { signature: both.subarray(0, length), stage };
  }
}
