// importKey. Unlike qtesla/keys, it detects no format: the data must be in the one named.

import { copyOf } from '../encoding/bytes.js';
import { checkKeyLength } from '../internal/index.js';
import { decodeJwk } from '../keys/jwk.js';
import { type DecodedKey, validateKey } from '../keys/key.js';
import { decodePkcs8, decodeSpki } from '../keys/key-info.js';
import { completeKey } from '../keys/old-key.js';
import { SEED_LENGTH } from '../sets.js';
import type { Bytes, Scheme } from '../types.js';
import {
  type Format,
  isByteSource,
  isObject,
  readBytes,
  readSequence,
  typeError,
} from './arguments.js';
import { exception } from './exceptions.js';
import { checkUsages, createPrivateKey, createPublicKey } from './key.js';
import type { Key } from './types.js';

/** What the caller asks of the new key. */
export interface Request {
  readonly scheme: Scheme;
  readonly extractable: boolean;
  readonly usages: readonly string[];
}

/** Refuses a use that the JWK's own members rule out (RFC 7517, section 4). */
function checkRestrictions(
  { use, ext }: Record<string, unknown>,
  operations: string[] | undefined,
  { extractable, usages }: Request,
): void {
  if (usages.length > 0 && use !== undefined && use !== 'sig') {
    throw exception('DataError', `The JWK's "use" must be "sig".`);
  }
  if (operations) {
    if (new Set(operations).size < operations.length) {
      throw exception('DataError', `The JWK's "key_ops" names an operation twice.`);
    }
    const missing = usages.find((usage) => !operations.includes(usage));
    if (missing) throw exception('DataError', `The JWK's "key_ops" does not allow ${missing}.`);
  }
  if (ext !== undefined && !ext && extractable) {
    throw exception('DataError', `The JWK's "ext" is false, so the key can't be extractable.`);
  }
}

function fromJwk(keyData: unknown, request: Request): DecodedKey {
  // Web IDL reads null and undefined as a dictionary with no members.
  const jwk = keyData ?? {};
  if (!isObject(jwk) || isByteSource(jwk)) throw typeError('keyData', 'a JWK object', jwk);
  const { key_ops: listed } = jwk;
  const operations =
    listed === undefined ? undefined : readSequence(listed, `The JWK's "key_ops"`).map(String);
  checkUsages(request.usages, jwk.priv === undefined ? 'public' : 'private');
  checkRestrictions(jwk, operations, request);
  return decodeJwk(jwk);
}

async function fromBytes(format: Format, key: Bytes, { scheme, usages }: Request) {
  if (format === 'spki' || format === 'raw-public') checkUsages(usages, 'public');
  if (format === 'pkcs8' || format === 'raw-seed') checkUsages(usages, 'private');
  switch (format) {
    case 'spki':
      return decodeSpki(key);
    case 'pkcs8':
      return decodePkcs8(key);
    case 'raw-public':
      checkKeyLength(key, scheme.name, 'publicKey');
      return { scheme, type: 'public', key: key.slice() } as const;
    case 'raw-seed':
      if (key.length === SEED_LENGTH) return { scheme, type: 'secret', key: copyOf(key) } as const;
      throw exception('DataError', `A seed has ${SEED_LENGTH} bytes; got ${key.length}.`);
    default:
      throw exception(
        'NotSupportedError',
        `qTESLA keys are imported from raw-public, raw-seed, spki, pkcs8 or jwk; got ${format}.`,
      );
  }
}

async function decode(format: Format, keyData: unknown, request: Request): Promise<DecodedKey> {
  if (format === 'jwk') return fromJwk(keyData, request);
  const bytes = readBytes(keyData, 'keyData');
  return fromBytes(format, bytes, request).finally(() => bytes.fill(0));
}

export async function importKey(format: Format, keyData: unknown, request: Request): Promise<Key> {
  const { scheme, extractable, usages } = request;
  const decoded = await decode(format, keyData, request);
  try {
    const { name } = decoded.scheme;
    if (name !== scheme.name) {
      throw exception('DataError', `This is a ${name} key; expected ${scheme.name}.`);
    }
    decoded.key = await completeKey(scheme, decoded);
    if (decoded.statedPublicKey) await validateKey(scheme, decoded);
    const create = decoded.type === 'public' ? createPublicKey : createPrivateKey;
    return await create(scheme, decoded.key, extractable, usages);
  } finally {
    if (decoded.type === 'secret') decoded.key.fill(0);
  }
}
