// Checks the arguments of fixed length, and says what a wrong one probably is.

import { checkBytes, lengthOf } from '../encoding/bytes.js';
import { QteslaError, type QteslaErrorCode } from '../qtesla-error.js';
import {
  type AnyName,
  DIGEST_LENGTH,
  describeLength,
  LENGTHS,
  NOUNS,
  SEED_LENGTH,
} from '../sets.js';

/** For a key in any form but raw bytes. */
export const IMPORT_HINT =
  " If it is PEM, DER, a JWK, base64, hex or encrypted, read it with importKey from 'qtesla/keys'" +
  " and pass the result's .key.";

/** A key's bytes, of any length. */
export function checkKeyBytes(value: unknown, name: string): Uint8Array {
  return checkBytes(value, name, value ? IMPORT_HINT : '');
}

function checkLength(
  value: unknown,
  name: string,
  length: number,
  expected: string,
  code: QteslaErrorCode,
): Uint8Array {
  const isKey = code === 'ERR_INVALID_KEY';
  const bytes = (isKey ? checkKeyBytes : checkBytes)(value, name);
  const actual = lengthOf(bytes);
  if (actual === length) return bytes;
  const thing = describeLength(actual);
  let hint = thing ? ` By its length, this is ${thing}; expected ${expected}.` : '';
  if (isKey && actual === SEED_LENGTH) {
    hint = ' If this is a seed, get its keys from generateKeyPair({ seed }).';
  }
  if (isKey) hint ||= IMPORT_HINT;
  throw new QteslaError(
    code,
    `${name} must be ${expected} of ${length} bytes; got ${actual} bytes.${hint}`,
  );
}

export function checkKeyLength(
  value: unknown,
  scheme: AnyName,
  name: 'publicKey' | 'secretKey',
): Uint8Array {
  return checkLength(
    value,
    name,
    LENGTHS[scheme][name],
    `a ${scheme} ${NOUNS[name]}`,
    'ERR_INVALID_KEY',
  );
}

export function checkSeed(value: unknown, name: string): Uint8Array {
  return checkLength(value, name, SEED_LENGTH, 'a random value', 'ERR_INVALID_ARGUMENT');
}

export function checkDigest(value: unknown): Uint8Array {
  return checkLength(
    value,
    'digest',
    DIGEST_LENGTH,
    'a scheme.digest() result',
    'ERR_INVALID_ARGUMENT',
  );
}

/** A wrong length is only an invalid signature, but a huge one is not worth copying. */
export function checkSignature(value: unknown, name: string): Uint8Array {
  const bytes = checkBytes(value, name);
  return lengthOf(bytes) > LENGTHS['qTESLA-p-III-Ed25519'].signature ? new Uint8Array() : bytes;
}
