// Refuses the keys that the main entry would, for the same reasons.

import { checkBytes, lengthOf } from '../encoding/bytes.js';
import { QteslaError } from '../errors.js';
import { checkKeyBytes, IMPORT_HINT } from '../internal/index.js';
import { describeLength, LENGTHS, NOUNS, SEED_LENGTH, type Sized } from '../sets.js';
import { bitsFor, split, unpack, unpackSigned } from './packing.js';
import { type Poly, weight, within } from './ring.js';

const TOO_LARGE = 'is not of this scheme: its coefficients are too large';

export const invalidKey = (message: string): QteslaError =>
  new QteslaError('ERR_INVALID_KEY', message);

/** Names everything of this length, or ''. Of schemes with the same lengths, only the first counts. */
function describeAll(length: number, schemes: readonly Sized[]): string {
  const sizes = schemes.map(({ lengths: l }) => [l.publicKey, l.secretKey, l.signature].join());
  return schemes
    .filter((_, i) => sizes.indexOf(sizes[i] as string) === i)
    .flatMap((scheme) => describeLength(length, [scheme]) ?? [])
    .join(' or ');
}

/** For a wrong length, the error says what it fits in this scheme, qTESLA or `relatives`. */
export function checkKeyLength(
  value: unknown,
  part: 'publicKey' | 'secretKey',
  scheme: Sized,
  relatives: readonly Sized[] = [],
): Uint8Array {
  // importKey reads only keys of qTESLA's own sizes.
  const isImportable = Object.values(LENGTHS).some((set) => set[part] === scheme.lengths[part]);
  const bytes = (isImportable ? checkKeyBytes : checkBytes)(value, part);
  const [actual, wanted] = [lengthOf(bytes), scheme.lengths[part]];
  if (actual === wanted) return bytes;

  const expected = `a ${scheme.name} ${NOUNS[part]}`;
  const main = Object.entries(LENGTHS).map(([name, lengths]) => ({ name, lengths }));
  const thing = describeLength(actual, [scheme]) ?? describeAll(actual, [...main, ...relatives]);
  let hint = thing ? ` By its length, this is ${thing}; expected ${expected}.` : '';
  if (actual === SEED_LENGTH)
    hint = ' If this is a seed, get its keys from generateKeyPair({ seed }).';
  if (isImportable) hint ||= IMPORT_HINT;
  throw invalidKey(`${part} must be ${expected} of ${wanted} bytes; got ${actual} bytes.${hint}`);
}

/** Polynomials, or rows, of n coefficients in [0, q). */
export function readModQ(bytes: Uint8Array, n: number, q: number, part: string): Poly[] {
  const all = unpack(bytes, bitsFor(q));
  if (!within(all, q - 1)) {
    throw invalidKey(`${part} is damaged or is not of this scheme: a coefficient is out of range.`);
  }
  return split(all, n);
}

/** The t, or T, of a public key. */
export function readPublic(bytes: Uint8Array, n: number, q: number): Poly[] {
  if (!bytes.some(Boolean)) {
    throw invalidKey(
      'publicKey is all zeros, so anyone could sign for it. Was its buffer never filled?',
    );
  }
  return readModQ(bytes, n, q, 'publicKey');
}

/**
 * Reads the secrets of an ancestor's key, which has no hash to reveal damage. Wiped or foreign bytes
 * show in their spread: that of n Gaussian samples is off by a factor of 2 with a chance below 2^-180.
 */
export function readSecrets(
  bytes: Uint8Array,
  set: { n: number; sigma: number; secretBits: number },
): Poly[] {
  const secrets = split(unpackSigned(bytes, set.secretBits), set.n);
  for (const f of secrets) {
    const spread = Math.sqrt(f.reduce((sum, x) => sum + x * x, 0) / set.n) / set.sigma;
    if (spread < 1 / 2 || spread > 2) {
      const how = spread < 1 ? 'was wiped: its coefficients are too small' : TOO_LARGE;
      throw invalidKey(`secretKey is damaged or ${how}.`);
    }
  }
  return secrets;
}

export function checkWeights(secrets: Poly[], h: number, L: number): void {
  if (secrets.some((f) => weight(f, h) > L))
    throw invalidKey(`secretKey is damaged or ${TOO_LARGE}.`);
}
