// What the other entries may ask of a scheme, beyond its public interface.
import type { Bytes, Long, Message } from '../types.js';

/** These are registered, because each entry's bundle has its own copy of this file. */
export const RESTORE_G = /* @__PURE__ */ Symbol.for('qtesla.internal.restoreG');
export const VERIFY_LEGACY = /* @__PURE__ */ Symbol.for('qtesla.internal.verifyLegacy');

export interface SchemeInternals {
  /** Checks its arguments as `verify` does. */
  [VERIFY_LEGACY](
    signature: unknown,
    message: Message,
    publicKey: unknown,
    options?: Long,
  ): Promise<boolean>;

  /** `keyWithoutG` is a secret key less its last field, g. Its length is not checked. */
  [RESTORE_G](keyWithoutG: Uint8Array): Promise<Bytes>;
}
