import { qteslaP1, qteslaP3 } from '../index.js';
import type { Scheme } from '../types.js';
import { createHybrid } from './scheme.js';
import type { HybridScheme } from './types.js';

export type * from './types.js';

/**
 * qTESLA-p-I with Ed25519. Public keys have 14,912 bytes, secret keys 5,288 and signatures 2,656.
 * Only this package reads them.
 */
export const qteslaP1Ed25519: HybridScheme = /* @__PURE__ */ createHybrid(qteslaP1);

/**
 * qTESLA-p-III with Ed25519. Public keys have 38,464 bytes, secret keys 12,456 and signatures 5,728.
 * Only this package reads them.
 *
 * @example
 * const { publicKey, secretKey } = await qteslaP3Ed25519.generateKeyPair();
 * const signature = await qteslaP3Ed25519.sign('hello', secretKey);
 * await qteslaP3Ed25519.verify(signature, 'hello', publicKey); // true
 */
export const qteslaP3Ed25519: HybridScheme = /* @__PURE__ */ createHybrid(qteslaP3);

/**
 * The four schemes, plain and hybrid, for the option `schemes` where any kind of key will do.
 *
 * @example
 * const { scheme, key } = await importKey(pem, { schemes: allSchemes });
 */
export const allSchemes: readonly (Scheme | HybridScheme)[] = /* @__PURE__ */ Object.freeze([
  qteslaP1,
  qteslaP1Ed25519,
  qteslaP3,
  qteslaP3Ed25519,
]);
