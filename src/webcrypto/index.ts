import { classOf } from '../errors.js';
import { algorithmName, isHybrid, isOverlong, schemeOf } from './arguments.js';
import { translate } from './exceptions.js';
import { slotsOf } from './key.js';
import { exportKey, generateKey, getPublicKey, importKey, sign, verify } from './operations.js';
import {
  callPlatform,
  hasMethod,
  type Method,
  otherMethods,
  rememberPlatform,
} from './platform.js';
import { supports } from './supports.js';
import type { WholeSubtle } from './types.js';
import { unwrapKey, wrapKey } from './wrap.js';

export type { Key, KeyPair, Subtle, WebJwk, WholeSubtle } from './types.js';

function forward(name: string): Method {
  return async (...args) => callPlatform(name, args);
}

async function callOurs(ours: Method, args: unknown[]): Promise<unknown> {
  try {
    return await ours(...args);
  } catch (error) {
    throw translate(error);
  }
}

/** A method that calls `ours` if `isOurs` accepts its arguments, and otherwise the platform's. */
function route(name: string, ours: Method, isOurs: Method): Method {
  return async (...args) => (isOurs(...args) ? callOurs(ours, args) : callPlatform(name, args));
}

const named = (name: string | undefined): unknown => schemeOf(name) ?? isHybrid(name);

/**
 * The same for a method that makes a key, whose algorithm is argument number `at`. `ours` gets only
 * the name, so that a getter runs once.
 */
function routeNewKey(name: string, ours: Method, at: number): Method {
  return async (...args) => {
    const algorithm = algorithmName(args[at]);
    const hasFormat = at > 0;
    if (!named(algorithm) && !(hasFormat && isOverlong(args[0]))) return callPlatform(name, args);
    args[at] = algorithm;
    return callOurs(ours, args);
  };
}

function createSubtle(): WholeSubtle {
  const either = (algorithm: unknown, key: unknown) =>
    slotsOf(key) ?? named(algorithmName(algorithm));
  const leaving = (format: unknown, key: unknown) => slotsOf(key) ?? isOverlong(format);
  // Where the platform lacks getPublicKey, the TypeError for what is no key falls to us.
  const isNobodys = (key: unknown) => classOf(key) !== 'CryptoKey' && !hasMethod('getPublicKey');
  const methods = {
    generateKey: routeNewKey('generateKey', generateKey, 0),
    sign: route('sign', sign, either),
    verify: route('verify', verify, either),
    importKey: routeNewKey('importKey', importKey, 2),
    exportKey: route('exportKey', exportKey, leaving),
    unwrapKey: routeNewKey('unwrapKey', unwrapKey, 4),
    wrapKey: route('wrapKey', wrapKey, leaving),
    getPublicKey: route('getPublicKey', getPublicKey, (key) => slotsOf(key) ?? isNobodys(key)),
    digest: forward('digest'),
    encrypt: forward('encrypt'),
    decrypt: forward('decrypt'),
    deriveBits: forward('deriveBits'),
    deriveKey: forward('deriveKey'),
    supports,
  };
  rememberPlatform(Object.keys(methods));
  return Object.setPrototypeOf(methods, otherMethods());
}

/**
 * The platform's `crypto.subtle`, with the algorithms `qTESLA-p-I` and `qTESLA-p-III` added.
 *
 * @example
 * const keys = await subtle.generateKey('qTESLA-p-III', false, ['sign', 'verify']);
 * const signature = await subtle.sign('qTESLA-p-III', keys.privateKey, data);
 * await subtle.verify('qTESLA-p-III', keys.publicKey, signature, data); // true
 */
export const subtle: WholeSubtle = /* @__PURE__ */ createSubtle();
