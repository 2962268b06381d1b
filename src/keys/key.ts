// A raw key with its set and type, and the checks that every format shares.

import { equalPublicBytes, lengthOf } from '../encoding/bytes.js';
import { QteslaError } from '../errors.js';
import { checkPoint } from '../hybrid/curve.js';
import { hybridKeys, splitPublicKey } from '../hybrid/keys.js';
import type { HybridScheme } from '../hybrid/types.js';
import { qteslaP1, qteslaP3 } from '../index.js';
import { type AnyName, describeLength, identifyLength, SEED_LENGTH } from '../sets.js';
import type { Bytes, Scheme } from '../types.js';
import { MAX_INPUT } from './limits.js';
import { couldBeCutRawKey } from './truncation.js';

export type AnyScheme = Scheme | HybridScheme;

/** A raw key, and the scheme to use it with. */
export interface ImportedKey<S extends AnyScheme = Scheme> {
  scheme: S;
  type: 'public' | 'secret';
  key: Bytes;
  /** Only from a short secret key. It is as secret as the key. */
  seed?: Bytes;
}

/** As much of a scheme as reading, checking and writing its keys takes. */
export interface KeyScheme extends Pick<Scheme, 'lengths' | 'generateKeyPair' | 'getPublicKey'> {
  readonly name: AnyName;
  /** Rejects an invalid key. */
  verifier(publicKey: Uint8Array): Promise<unknown>;
}

/** A key as a file has it, not yet checked. */
export interface DecodedKey extends Pick<ImportedKey, 'type' | 'key'> {
  scheme: KeyScheme;
  /** The public key that the file gives beside a secret one. */
  statedPublicKey?: Bytes | undefined;
}

/** Stands in for a hybrid, so that this entry brings none of its signing code into a bundle. */
function hybridOf(plain: Scheme): KeyScheme {
  return {
    ...hybridKeys(plain),
    async verifier(publicKey) {
      const { qteslaKey, edPublicKey } = splitPublicKey(plain, publicKey);
      await plain.verifier(qteslaKey);
      checkPoint(edPublicKey);
    },
  };
}

/** The plain sets. */
export const SCHEMES: readonly Scheme[] = [qteslaP1, qteslaP3];

/** Every scheme whose keys are recognised. */
export const KEY_SCHEMES: readonly KeyScheme[] = [
  qteslaP1,
  qteslaP3,
  /* @__PURE__ */ hybridOf(qteslaP1),
  /* @__PURE__ */ hybridOf(qteslaP3),
];

/** `advice` tells a programmer what to call, so the command says `shellAdvice` in its place. */
export function invalidKey(cause: string, advice = '', shellAdvice = ''): QteslaError {
  const error = new QteslaError('ERR_INVALID_KEY', cause + advice);
  return Object.defineProperty(error, 'shellMessage', { value: cause + shellAdvice });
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

export function keyLength(scheme: KeyScheme, type: ImportedKey['type']): number {
  return type === 'public' ? scheme.lengths.publicKey : scheme.lengths.secretKey;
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

/** Refuses an invalid key, or a stated public key that isn't its own. Resolves to the public key. */
export async function validateKey({
  scheme,
  type,
  key,
  statedPublicKey,
}: DecodedKey): Promise<Bytes> {
  if (type === 'public') {
    await scheme.verifier(key);
    return key;
  }
  const derived = await scheme.getPublicKey(key);
  if (!statedPublicKey || equalPublicBytes(statedPublicKey, derived)) return derived;
  throw invalidKey("The key's halves do not match: its public key is not that of its secret key.");
}
