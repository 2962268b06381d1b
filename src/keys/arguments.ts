// Checks the arguments of the calls, and takes its own copy of each.

import { copyOf, lengthOf } from '../encoding/bytes.js';
import { describe, invalidArgument, quote, wrongType } from '../errors.js';
import { checkKeyBytes, checkOptions, checkSeed, IMPORT_HINT } from '../internal/index.js';
import type { Bytes } from '../types.js';
import {
  type AnyScheme,
  type DecodedKey,
  type ImportedKey,
  identifyKey,
  KEY_SCHEMES,
  SCHEMES,
  wrongLength,
} from './key.js';
import { isAllZero } from './short-key.js';

/** PEM text, DER bytes or a JSON Web Key. */
export type KeyFormat = 'pem' | 'der' | 'jwk';

export function readFormat(format: unknown, isShort = false): KeyFormat {
  if (format === 'pem' || format === 'der' || (format === 'jwk' && !isShort)) return format;
  const expected = isShort ? "'pem' or 'der' for a short key" : "'pem', 'der' or 'jwk'";
  throw invalidArgument(`format must be ${expected}; got ${quote(format) ?? describe(format)}.`);
}

/** A copy, for the caller to wipe. */
export function readSeed(value: unknown): Bytes {
  const seed = copyOf(checkSeed(value, 'seed'));
  if (!isAllZero(seed)) return seed;
  throw invalidArgument('seed is all zero, as a wiped or unfilled array is, so it is no secret.');
}

export function readScheme(value: unknown, name: string): AnyScheme {
  const scheme = value as AnyScheme | null | undefined;
  const isOurs = KEY_SCHEMES.some((known) => known.name === scheme?.name);
  if (isOurs && typeof scheme?.verifier === 'function') return scheme;
  throw wrongType(name, "a scheme of 'qtesla' or 'qtesla/hybrid', such as qteslaP3", value);
}

/** The option `schemes`: those that the caller accepts. */
export function readSchemes(schemes: unknown): readonly AnyScheme[] {
  if (schemes === undefined) return SCHEMES;
  if (!Array.isArray(schemes)) throw wrongType('options.schemes', 'an array of schemes', schemes);
  if (schemes.length === 0) throw invalidArgument('options.schemes is empty, so no key would do.');
  return Array.from(schemes, (scheme, i) => readScheme(scheme, `options.schemes[${i}]`));
}

/** Copies a raw key, whose length tells its set and type. `only: 'public'` refuses a secret key. */
export function readRawKey(value: unknown, name: string, only?: 'public'): DecodedKey {
  const bytes = checkKeyBytes(value, name);
  const length = lengthOf(bytes);
  const kind = identifyKey(length);
  if (kind && kind.type === (only ?? kind.type)) return { ...kind, key: copyOf(bytes) };
  const expected = `a raw qTESLA ${only ?? 'public or secret'} key`;
  throw wrongLength(`${name} must be ${expected}; got ${length} bytes.`, bytes, IMPORT_HINT);
}

/** A passphrase that is present but unset or unusable must not quietly leave the key unencrypted. */
export function readExportPassphrase(
  options: unknown,
  format: KeyFormat,
  type: ImportedKey['type'],
): string | undefined {
  const members = checkOptions(options, ['passphrase']);
  if (!('passphrase' in members)) return undefined;
  const { passphrase } = members;
  const advice = ' Leave the option out to write the key unencrypted.';
  if (typeof passphrase !== 'string') {
    throw wrongType('options.passphrase', 'a string', passphrase, advice);
  }
  if (passphrase === '') throw invalidArgument(`options.passphrase is empty.${advice}`);
  if (type === 'public') {
    throw invalidArgument(`options.passphrase is for secret keys; got a public key.${advice}`);
  }
  if (format === 'jwk') {
    throw invalidArgument("options.passphrase can't encrypt a JWK. Use the format 'pem' or 'der'.");
  }
  return passphrase;
}

/** Here an unset passphrase is harmless: an encrypted key then fails to open. */
export function readImportPassphrase(passphrase: unknown): string | undefined {
  if (passphrase === undefined || passphrase === null) return undefined;
  if (typeof passphrase === 'string') return passphrase;
  throw wrongType('options.passphrase', 'a string', passphrase);
}
