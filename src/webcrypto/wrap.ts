// wrapKey and unwrapKey of our keys, under a platform key. That key need not allow encrypt or
// decrypt, so the bytes pass through the platform as a raw HMAC key, which it can wrap.
import { encodeText } from '../encoding/utf8.js';
import {
  checkByteSource,
  copyBytes,
  isByteSource,
  isObject,
  readBytes,
  readFormat,
} from './arguments.js';
import { exception } from './exceptions.js';
import { exportKey } from './export.js';
import { importKey } from './import.js';
import { readKey, readRequest } from './operations.js';
import { CARRIER, callPlatform } from './platform.js';
import type { Key, WebJwk } from './types.js';

/** AES-KW takes only multiples of this many bytes. */
const KEY_WRAP_BLOCK = 8;

/** In the order that Web IDL reads them. */
const MEMBERS = ['name', 'additionalData', 'counter', 'iv', 'label', 'length', 'tagLength'];

/** The platform sees the algorithm after an await, by when the caller may have reused its IV. */
function copyAlgorithm(algorithm: unknown): unknown {
  if (!isObject(algorithm)) return algorithm;
  const members = MEMBERS.map((name) => [name, algorithm[name]] as const);
  return Object.fromEntries(
    members.flatMap(([name, value]) => {
      if (value === undefined) return [];
      return [[name, isByteSource(value) ? readBytes(value, `wrapAlgorithm.${name}`) : value]];
    }),
  );
}

/** Padded with spaces, as the specification allows, so that AES-KW takes it. */
function serialize(jwk: WebJwk): Uint8Array {
  const json = JSON.stringify(jwk);
  return encodeText(json.padEnd(Math.ceil(json.length / KEY_WRAP_BLOCK) * KEY_WRAP_BLOCK), 'jwk');
}

function parse(bytes: Uint8Array): unknown {
  try {
    const jwk: unknown = JSON.parse(new TextDecoder().decode(bytes));
    if (isObject(jwk)) return jwk;
  } catch {
    // The parser's own message quotes the text, which is secret.
  }
  throw exception('DataError', 'The unwrapped bytes are not a JWK. Is the format right?');
}

/** Wipes `plain`. */
async function wrapBytes(plain: Uint8Array, key: unknown, algorithm: unknown): Promise<unknown> {
  try {
    const carrier = await callPlatform('importKey', ['raw', plain, CARRIER, true, ['verify']]);
    return callPlatform('wrapKey', ['raw', carrier, key, algorithm]);
  } finally {
    plain.fill(0);
  }
}

/** Only the platform can judge its key and algorithm, so it wraps zeros, and the result is dropped. */
async function checkWrapping(key: unknown, algorithm: unknown): Promise<void> {
  try {
    await wrapBytes(new Uint8Array(2 * KEY_WRAP_BLOCK), key, algorithm);
  } catch (error) {
    // That one is the cipher's, whose turn comes after the export.
    if ((error as Error).name !== 'OperationError') throw error;
  }
}

export async function wrapKey(
  keyFormat: unknown,
  key: unknown,
  wrappingKey: unknown,
  wrapAlgorithm: unknown,
): Promise<unknown> {
  const [format, slots] = [readFormat(keyFormat), readKey(key)];
  const algorithm = copyAlgorithm(wrapAlgorithm);
  let exported: ArrayBuffer | WebJwk;
  try {
    exported = exportKey(format, slots);
  } catch (error) {
    // A fault in the algorithm or the wrapping key comes before one in the export.
    await checkWrapping(wrappingKey, algorithm);
    throw error;
  }
  const plain = isByteSource(exported) ? new Uint8Array(exported) : serialize(exported);
  return wrapBytes(plain, wrappingKey, algorithm);
}

export async function unwrapKey(
  keyFormat: unknown,
  wrappedKey: unknown,
  unwrappingKey: unknown,
  unwrapAlgorithm: unknown,
  ...rest: unknown[]
): Promise<Key> {
  const format = readFormat(keyFormat);
  const source = checkByteSource(wrappedKey, 'wrappedKey');
  const request = readRequest(rest);
  const cipher = copyAlgorithm(unwrapAlgorithm);
  const wrapping = [copyBytes(source), unwrappingKey, cipher];
  const carrier = await callPlatform('unwrapKey', ['raw', ...wrapping, CARRIER, true, ['verify']]);
  const plain = new Uint8Array((await callPlatform('exportKey', ['raw', carrier])) as ArrayBuffer);
  try {
    return await importKey(format, format === 'jwk' ? parse(plain) : plain, request);
  } finally {
    plain.fill(0);
  }
}
