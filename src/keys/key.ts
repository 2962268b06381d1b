// A raw key with its set and type, and the checks that every format shares.

import { equalPublicBytes, lengthOf } from '../encoding/bytes.js';
import { QteslaError } from '../errors.js';
import { checkPoint } from '../hybrid/curve.js';
import { getPublicKey, nameOf, splitPublicKey } from '../hybrid/keys.js';
import type { HybridScheme } from '../hybrid/types.js';
import { qteslaP1, qteslaP3 } from '../index.js';
import { describeLength, identifyLength, LENGTHS, SEED_LENGTH } from '../sets.js';
import type { Bytes, Scheme } from '../types.js';
import { MAX_INPUT } from './limits.js';
import { couldBeCutRawKey } from './truncation.js';

/** A plain or a hybrid scheme. */
export type AnyScheme = Scheme | HybridScheme;

/** A raw key, and the scheme to use it with. */
export interface ImportedKey<S extends AnyScheme = Scheme> {
  /** The key's scheme. It is one of the objects in the option `schemes`. */
  scheme: S;
  /** Which key of the pair it is. Check this if you expect only one. */
  type: 'public' | 'secret';
  /** The raw key, which has been checked. */
  key: Bytes;
  /** Only from a short secret key. It is as secret as the key. */
  seed?: Bytes;
}

/** As much of a scheme as reading and writing its keys takes. */
export type KeyScheme = Pick<AnyScheme, 'name' | 'lengths'>;

/** A key as a file has it, not yet checked. */
export interface DecodedKey extends Pick<ImportedKey, 'type' | 'key'> {
  scheme: KeyScheme;
  /** The public key that the file gives beside a secret one. */
  statedPublicKey?: Bytes | undefined;
}

/** The plain sets. */
export const SCHEMES: readonly Scheme[] = [qteslaP1, qteslaP3];

/** Every scheme whose keys are recognised. No hybrid itself is here, to keep its code out of a bundle. */
export const KEY_SCHEMES: readonly KeyScheme[] = [
  ...SCHEMES,
  ...SCHEMES.map((plain) => ({ name: nameOf(plain), lengths: LENGTHS[nameOf(plain)] })),
];

/** A hybrid's qTESLA half, or the plain scheme of that name. */
export const plainOf = ({ name }: KeyScheme): Scheme =>
  name.startsWith(qteslaP3.name) ? qteslaP3 : qteslaP1;

/** `advice` tells a programmer what to call. The command says `shellAdvice` in its place. */
export function invalidKey(diagnosis: string, advice = '', shellAdvice = ''): QteslaError {
  const hidden = { diagnosis: { value: diagnosis }, shellAdvice: { value: shellAdvice } };
  return Object.defineProperties(new QteslaError('ERR_INVALID_KEY', diagnosis + advice), hidden);
}

export function severalKeys(count: number | string): QteslaError {
  return invalidKey(
    `The input holds several keys (${count}); expected one. Keep each in its own file.`,
  );
}

export function checkSize(length: number, unit: string): void {
  if (length <= MAX_INPUT) return;
  throw invalidKey(`The input is too large for a key: ${length} ${unit}; the limit is 1 MiB.`);
}

/** The set and type of a raw key of this length. */
export function identifyKey(length: number): Omit<DecodedKey, 'key'> | undefined {
  const found = identifyLength(length, KEY_SCHEMES);
  if (!found || found.part === 'signature') return undefined;
  return { scheme: found.scheme, type: found.part === 'publicKey' ? 'public' : 'secret' };
}

/** Adds to `cause` what bytes of this length may be or, if there is no telling, `advice`. */
export function wrongLength(cause: string, bytes: Uint8Array, advice = ''): QteslaError {
  const thing = describeLength(lengthOf(bytes));
  if (thing) return invalidKey(`${cause} By its length, this is ${thing}.`);
  if (lengthOf(bytes) === SEED_LENGTH) {
    const expand = ' If this is a seed, get its keys from generateKeyPair({ seed }).';
    return invalidKey(cause, expand, ' A bare seed is no key file.');
  }
  const known = SCHEMES.map(
    ({ name, lengths }) => `${lengths.publicKey} and ${lengths.secretKey} in ${name}`,
  );
  const lengths = `The lengths of raw public and secret keys are ${known.join(', ')}.`;
  if (couldBeCutRawKey(bytes)) return invalidKey(`${cause} Is it cut short? ${lengths}`);
  return invalidKey(`${cause} ${lengths}`, advice);
}

/** For bytes that a file says are this key. */
export function wrongKeyLength(scheme: KeyScheme, type: DecodedKey['type'], key: Uint8Array) {
  const expected = `A ${scheme.name} ${type} key has ${scheme.lengths[`${type}Key`]} bytes`;
  return wrongLength(`${expected}; this one has ${key.length}.`, key);
}

/** Refuses an invalid key, or a stated public key that isn't its own. Resolves to the public key. */
export async function validateKey(
  scheme: AnyScheme,
  { type, key, statedPublicKey }: DecodedKey,
): Promise<Bytes> {
  if (type === 'public') {
    await scheme.verifier(key);
    return key;
  }
  const derived = await scheme.getPublicKey(key);
  if (!statedPublicKey || equalPublicBytes(statedPublicKey, derived)) return derived;
  throw invalidKey("The key's halves do not match: its public key is not that of its secret key.");
}

/** The same where the caller gave no scheme. A hybrid's public key then needs no Web Crypto. */
export async function validateRawKey(raw: DecodedKey): Promise<Bytes> {
  const plain = plainOf(raw.scheme);
  if (plain.name === raw.scheme.name) return validateKey(plain, raw);
  if (raw.type === 'secret') return getPublicKey(plain, raw.key);
  const { qteslaKey, edPublicKey } = splitPublicKey(plain, raw.key);
  await plain.verifier(qteslaKey);
  checkPoint(edPublicKey);
  return raw.key;
}
