// JSON Web Keys of the type AKP, "algorithm key pair".

import { decodeBase64Url, encodeBase64Url } from '../encoding/base64.js';
import { quote } from '../errors.js';
import type { HybridSchemeName } from '../hybrid/types.js';
import type { AnyName } from '../sets.js';
import type { Bytes, SchemeName } from '../types.js';
import { foreign } from './foreign.js';
import { readAndWipe } from './input.js';
import {
  checkSize,
  type DecodedKey,
  invalidKey,
  KEY_SCHEMES,
  type KeyScheme,
  wrongKeyLength,
} from './key.js';
import { couldBeCutRawKey } from './truncation.js';

/**
 * A JSON Web Key. Other JOSE libraries don't know these values of `alg`.
 *
 * @example
 * const jwk: Jwk = await exportKey(publicKey, 'jwk');
 */
export interface Jwk {
  /** The key type, "algorithm key pair". */
  kty: 'AKP';
  /** The parameter set's name. */
  alg: SchemeName;
  /** The raw public key, in base64url. */
  pub: string;
  /** The raw secret key, in base64url. */
  priv?: string;
}

/** A JSON Web Key of a hybrid. */
export interface HybridJwk extends Omit<Jwk, 'alg'> {
  /** The hybrid's name. */
  alg: HybridSchemeName;
}

/**
 * A JWK as any library types it, since its members are checked when it is read. The first form
 * takes interfaces, and the second literals with further members.
 */
export type JwkLike =
  | {
      /** The key type, which must be `'AKP'`. */
      readonly kty?: string | undefined;
    }
  | {
      /** The key type, which must be `'AKP'`. */
      readonly kty: string;
      readonly [member: string]: unknown;
    };

export function encodeJwk<Name extends AnyName>(
  scheme: { readonly name: Name },
  publicKey: Uint8Array,
  secretKey?: Uint8Array,
): Omit<Jwk, 'alg'> & { alg: Name } {
  const jwk = { kty: 'AKP', alg: scheme.name, pub: encodeBase64Url(publicKey) } as const;
  return secretKey ? { ...jwk, priv: encodeBase64Url(secretKey) } : jwk;
}

/** A member's value, if an error may show it. Errors use no quotes, so spaces would be lost. */
function shown(value: unknown): string {
  if (value === undefined) return 'missing';
  return quote(value) && /^\S+$/.test(String(value)) ? String(value) : 'unknown';
}

/** RFC 4648 lets a decoder ignore the unused bits of the last digit. */
const decodeMember = (text: string): Bytes | undefined => decodeBase64Url(text, 'any');

function readScheme({ kty, alg, crv }: Record<string, unknown>): KeyScheme {
  if (typeof kty !== 'string')
    throw invalidKey('This object is not a JWK: it has no "kty" string.');
  if (kty !== 'AKP') {
    throw foreign(`a JWK whose "kty" is ${shown(kty)}${crv ? ` (${shown(crv)})` : ''}, not AKP`);
  }
  const scheme = KEY_SCHEMES.find(({ name }) => name === alg);
  if (scheme) return scheme;
  throw foreign(`a JWK whose "alg" is ${shown(alg)}`);
}

/** Checks the members and their lengths, and ignores any others. `validateKey` checks the key. */
export function decodeJwk(jwk: object, decode = decodeMember): DecodedKey {
  const members = jwk as Record<string, unknown>;
  const scheme = readScheme(members);

  function read(name: string, text: unknown, type: DecodedKey['type']): Bytes {
    if (typeof text !== 'string') throw invalidKey(`The JWK has no "${name}" string.`);
    checkSize(text.length, 'characters');
    const [key, length] = [decode(text), scheme.lengths[`${type}Key`]];
    if (key?.length === length) return key;
    if (key) throw readAndWipe(key, () => wrongKeyLength(scheme, type, key));
    const start = decode(text.slice(0, -1));
    const isCut = start && readAndWipe(start, couldBeCutRawKey) && start.length < length;
    throw invalidKey(`The JWK's "${name}" is not base64url.${isCut ? ' Is it cut short?' : ''}`);
  }

  const { pub, priv } = members;
  const publicKey = read('pub', pub, 'public');
  if (priv === undefined) return { scheme, type: 'public', key: publicKey };
  return { scheme, type: 'secret', key: read('priv', priv, 'secret'), statedPublicKey: publicKey };
}
