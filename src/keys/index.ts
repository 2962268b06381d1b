import { encodeBase64 } from '../encoding/base64.js';
import { copyOf } from '../encoding/bytes.js';
import { encodePem } from '../encoding/pem.js';
import { QteslaError } from '../errors.js';
import { checkOptions, platformSubtle, readWhole } from '../internal/index.js';
import type { BlobLike, BytesLike } from '../internal/types.js';
import type { Bytes, Scheme } from '../types.js';
import { acceptKey } from './accept.js';
import {
  type KeyFormat,
  readExportPassphrase,
  readFormat,
  readImportPassphrase,
  readRawKey,
  readScheme,
  readSchemes,
  readSeed,
} from './arguments.js';
import { certifiedKey } from './certificate.js';
import type { KeyLabel } from './der.js';
import { encrypt } from './encryption.js';
import { encodeJwk, type HybridJwk, type Jwk, type JwkLike } from './jwk.js';
import { type AnyScheme, type ImportedKey, validateRawKey } from './key.js';
import { encodePkcs8, encodeSpki } from './key-info.js';
import { readCertificates, readKey } from './lenient/index.js';
import { readSignatureFile } from './lenient/signature.js';
import { MAX_INPUT } from './limits.js';

export { deleteStoredKey, type StoredSigner, storedSigner } from './stored.js';
export type { HybridJwk, ImportedKey, Jwk };

/** The option that encrypts a secret key. */
type Encryption = {
  /** Leave it out to write the key unencrypted. An empty or `undefined` one is refused. */
  passphrase?: string;
};

function write(format: 'pem' | 'der', label: KeyLabel, der: Bytes): string | Bytes {
  return format === 'pem' ? encodePem(label, der) : copyOf(der);
}

/** Wipes `pkcs8`. */
async function writeSecret(
  format: 'pem' | 'der',
  pkcs8: Bytes,
  passphrase: string | undefined,
): Promise<string | Bytes> {
  try {
    if (passphrase === undefined) return write(format, 'PRIVATE KEY', pkcs8);
    return write(format, 'ENCRYPTED PRIVATE KEY', await encrypt(pkcs8, passphrase));
  } finally {
    pkcs8.fill(0);
  }
}

/**
 * Checks a key, and writes it as SubjectPublicKeyInfo or PKCS#8 in PEM.
 *
 * @param key A raw public or secret key. Its length tells its set and type.
 * @throws `ERR_INVALID_KEY` if it is not a valid raw key.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or format, an unusable passphrase, or one for a
 * public key.
 * @throws `ERR_NO_RANDOMNESS` if a passphrase is given and `crypto.getRandomValues` is missing.
 * @throws `ERR_BACKEND_UNAVAILABLE` if no back end can run, or a passphrase or a hybrid needs Web
 * Crypto and it is missing.
 *
 * @example
 * const pem = await exportKey(secretKey, 'pem', { passphrase });
 */
export function exportKey(key: BytesLike, format: 'pem', options?: Encryption): Promise<string>;
/**
 * Checks a key, and writes it as SubjectPublicKeyInfo or PKCS#8 in DER.
 *
 * @param key A raw public or secret key. Its length tells its set and type.
 * @throws `ERR_INVALID_KEY` if it is not a valid raw key.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or format, an unusable passphrase, or one for a
 * public key.
 * @throws `ERR_NO_RANDOMNESS` if a passphrase is given and `crypto.getRandomValues` is missing.
 * @throws `ERR_BACKEND_UNAVAILABLE` if no back end can run, or a passphrase or a hybrid needs Web
 * Crypto and it is missing.
 */
export function exportKey(key: BytesLike, format: 'der', options?: Encryption): Promise<Bytes>;
/**
 * Checks a key, and writes it as a JWK. A secret key's JWK also holds the public key.
 *
 * @param key A raw public or secret key. Its length tells its set and type.
 * @throws `ERR_INVALID_KEY` if it is not a valid raw key.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type, or a passphrase: a JWK can't be encrypted.
 * @throws `ERR_BACKEND_UNAVAILABLE` if no back end can run, or a hybrid needs Web Crypto and it is
 * missing.
 */
export function exportKey(key: BytesLike, format: 'jwk'): Promise<Jwk>;
/**
 * Checks a key, and writes it as a JWK. For a hybrid's key, pass `HybridJwk` as the type argument.
 *
 * @param key A raw public or secret key. Its length tells its set and type.
 * @throws `ERR_INVALID_KEY` if it is not a valid raw key.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type, or a passphrase: a JWK can't be encrypted.
 * @throws `ERR_BACKEND_UNAVAILABLE` if no back end can run, or a hybrid needs Web Crypto and it is
 * missing.
 */
export function exportKey<J extends Jwk | HybridJwk>(key: BytesLike, format: 'jwk'): Promise<J>;
/**
 * Checks a key, and writes it in a format that is chosen at run time.
 *
 * @param key A raw public or secret key. Its length tells its set and type.
 * @throws `ERR_INVALID_KEY` if it is not a valid raw key.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or format, an unusable passphrase, or one for a
 * public key.
 * @throws `ERR_NO_RANDOMNESS` if a passphrase is given and `crypto.getRandomValues` is missing.
 * @throws `ERR_BACKEND_UNAVAILABLE` if no back end can run, or a passphrase or a hybrid needs Web
 * Crypto and it is missing.
 */
export function exportKey(
  key: BytesLike,
  format: KeyFormat,
  options?: Encryption,
): Promise<string | Bytes | Jwk>;
export async function exportKey(
  key: BytesLike,
  format: KeyFormat,
  options?: Encryption,
): Promise<string | Bytes | Jwk | HybridJwk> {
  const raw = readRawKey(key, 'key');
  const { scheme, type } = raw;
  try {
    const passphrase = readExportPassphrase(options, readFormat(format), type);
    const publicKey = await validateRawKey(raw);
    const secretKey = type === 'secret' ? raw.key : undefined;
    if (format === 'jwk') return encodeJwk(scheme, publicKey, secretKey) as Jwk | HybridJwk;
    if (type === 'public') return write(format, 'PUBLIC KEY', encodeSpki(scheme, publicKey));
    return await writeSecret(format, encodePkcs8(scheme, raw.key), passphrase);
  } finally {
    raw.key.fill(0);
  }
}

/**
 * Writes a short secret key: a PKCS#8 of only the seed, whose PEM fits an environment variable.
 * A damaged seed is another valid key, so compare fingerprints after moving one.
 *
 * @param seed The 32 bytes that were given to `generateKeyPair`.
 * @param scheme The scheme that made the key pair.
 * @throws `ERR_INVALID_ARGUMENT` for a seed that is all zero or not 32 bytes, or a bad scheme,
 * format or passphrase.
 * @throws `ERR_NO_RANDOMNESS` if a passphrase is given and `crypto.getRandomValues` is missing.
 * @throws `ERR_BACKEND_UNAVAILABLE` if a passphrase is given and there is no `crypto.subtle`.
 *
 * @example
 * const seed = crypto.getRandomValues(new Uint8Array(32));
 * const { publicKey } = await qteslaP3.generateKeyPair({ seed });
 * const pem = await exportSeed(seed, qteslaP3, 'pem');
 */
export function exportSeed(
  seed: BytesLike,
  scheme: AnyScheme,
  format: 'pem',
  options?: Encryption,
): Promise<string>;
/**
 * Writes a short secret key in DER: a PKCS#8 of only the seed.
 *
 * @param seed The 32 bytes that were given to `generateKeyPair`.
 * @param scheme The scheme that made the key pair.
 * @throws `ERR_INVALID_ARGUMENT` for a seed that is all zero or not 32 bytes, or a bad scheme,
 * format or passphrase.
 * @throws `ERR_NO_RANDOMNESS` if a passphrase is given and `crypto.getRandomValues` is missing.
 * @throws `ERR_BACKEND_UNAVAILABLE` if a passphrase is given and there is no `crypto.subtle`.
 */
export function exportSeed(
  seed: BytesLike,
  scheme: AnyScheme,
  format: 'der',
  options?: Encryption,
): Promise<Bytes>;
/**
 * Writes a short secret key, in a format that is chosen at run time.
 *
 * @param seed The 32 bytes that were given to `generateKeyPair`.
 * @param scheme The scheme that made the key pair.
 * @throws `ERR_INVALID_ARGUMENT` for a seed that is all zero or not 32 bytes, or a bad scheme,
 * format or passphrase.
 * @throws `ERR_NO_RANDOMNESS` if a passphrase is given and `crypto.getRandomValues` is missing.
 * @throws `ERR_BACKEND_UNAVAILABLE` if a passphrase is given and there is no `crypto.subtle`.
 */
export function exportSeed(
  seed: BytesLike,
  scheme: AnyScheme,
  format: 'pem' | 'der',
  options?: Encryption,
): Promise<string | Bytes>;
export async function exportSeed(
  seed: BytesLike,
  scheme: AnyScheme,
  format: 'pem' | 'der',
  options?: Encryption,
): Promise<string | Bytes> {
  const copy = readSeed(seed);
  try {
    const owner = readScheme(scheme, 'scheme');
    const passphrase = readExportPassphrase(options, readFormat(format, true), 'secret');
    return await writeSecret(format, encodePkcs8(owner, copy), passphrase);
  } finally {
    copy.fill(0);
  }
}

/**
 * Reads and checks one key: PEM, DER, JWK, base64, hex or raw, as text, bytes or a Blob.
 * It may be public or secret, so look at `type`. It must be of one of `schemes`.
 *
 * @throws `ERR_INVALID_KEY` if the data is over 1 MiB, or is not exactly one valid key of an
 * accepted scheme.
 * @throws `ERR_PASSPHRASE` if the key is encrypted, and the passphrase is missing or wrong.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
 * @throws `ERR_BACKEND_UNAVAILABLE` if no back end can run, or an encrypted or hybrid key needs Web
 * Crypto and it is missing.
 *
 * @example
 * const { key } = await importKey(pem, { schemes: [qteslaP3Ed25519] });
 */
export function importKey<S extends AnyScheme>(
  data: string | BytesLike | BlobLike | JwkLike,
  options: {
    /** Opens an encrypted key. It is ignored for any other. */
    passphrase?: string | undefined;
    /** The schemes to accept. */
    schemes: readonly S[];
  },
): Promise<ImportedKey<S>>;
/**
 * Reads and checks one key: PEM, DER, JWK, base64, hex or raw, as text, bytes or a Blob.
 * It may be public or secret, so look at `type`. A hybrid's key needs the option `schemes`.
 *
 * @throws `ERR_INVALID_KEY` if the data is over 1 MiB, or is not exactly one valid key of an
 * accepted scheme.
 * @throws `ERR_PASSPHRASE` if the key is encrypted, and the passphrase is missing or wrong.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
 * @throws `ERR_BACKEND_UNAVAILABLE` if no back end can run, or an encrypted or hybrid key needs Web
 * Crypto and it is missing.
 *
 * @example
 * const { scheme, key } = await importKey(await readFile('release.pub'));
 * await scheme.verify(signature, message, key);
 */
export function importKey(
  data: string | BytesLike | BlobLike | JwkLike,
  options?: {
    /** Opens an encrypted key. It is ignored for any other. */
    passphrase?: string | undefined;
    /** The schemes to accept: by default, `qteslaP1` and `qteslaP3`. */
    schemes?: readonly Scheme[] | undefined;
  },
): Promise<ImportedKey>;
export async function importKey(data: unknown, options?: unknown): Promise<ImportedKey<AnyScheme>> {
  const members = checkOptions(options, ['passphrase', 'schemes']);
  const passphrase = readImportPassphrase(members.passphrase);
  const schemes = readSchemes(members.schemes);
  return acceptKey(await readKey(data, passphrase), schemes);
}

/**
 * The public key of an X.509 certificate, which must be of one of `schemes`. Nothing about the
 * certificate is checked.
 *
 * @throws `ERR_INVALID_KEY` unless the data is one certificate or one chain, for a valid key of an
 * accepted scheme.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
 * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
 */
export function importCertificateKey<S extends AnyScheme>(
  data: string | BytesLike | BlobLike,
  options: {
    /** The schemes to accept. */
    schemes: readonly S[];
  },
): Promise<ImportedKey<S>>;
/**
 * The public key of an X.509 certificate in PEM or DER, or of a chain's leaf. Nothing about the
 * certificate is checked: not its signature, issuer, dates or uses. For that, see examples/x509.ts.
 *
 * @throws `ERR_INVALID_KEY` unless the data is one certificate or one chain, for a valid key of an
 * accepted scheme.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
 * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
 *
 * @example
 * const { scheme, key } = await importCertificateKey(await readFile('leaf.crt'));
 */
export function importCertificateKey(
  data: string | BytesLike | BlobLike,
  options?: {
    /** The schemes to accept: by default, `qteslaP1` and `qteslaP3`. */
    schemes?: readonly Scheme[] | undefined;
  },
): Promise<ImportedKey>;
export async function importCertificateKey(data: unknown, options?: unknown) {
  const schemes = readSchemes(checkOptions(options, ['schemes']).schemes);
  return acceptKey(certifiedKey(await readCertificates(data)), schemes);
}

/** A raw signature, and the scheme that its length tells. */
export interface ImportedSignature<S extends AnyScheme = Scheme> {
  /** Whoever wrote the file chose this. Verify with the scheme of your key. */
  scheme: S;
  /** Not yet verified. */
  signature: Bytes;
}

/**
 * Reads a signature file, which must be of one of `schemes`.
 *
 * @throws `ERR_SIGNATURE_MALFORMED` if it holds no such signature.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
 */
export function importSignature<S extends AnyScheme>(
  data: string | BytesLike | BlobLike,
  options: {
    /** The schemes to accept. */
    schemes: readonly S[];
  },
): Promise<ImportedSignature<S>>;
/**
 * Reads a signature file as the command does: raw, base64 or hex, as text, bytes or a Blob.
 * A hybrid's signature needs the option `schemes`.
 *
 * @throws `ERR_SIGNATURE_MALFORMED` if it holds no signature of an accepted scheme.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
 *
 * @example
 * const { signature } = await importSignature(await readFile('app.tar.gz.sig'));
 */
export function importSignature(
  data: string | BytesLike | BlobLike,
  options?: {
    /** The schemes to accept: by default, `qteslaP1` and `qteslaP3`. */
    schemes?: readonly Scheme[] | undefined;
  },
): Promise<ImportedSignature>;
export async function importSignature(
  data: unknown,
  options?: unknown,
): Promise<ImportedSignature<AnyScheme>> {
  const schemes = readSchemes(checkOptions(options, ['schemes']).schemes);
  const content = await readWhole(data, 'data', MAX_INPUT);
  const found = readSignatureFile(content, schemes, 'options.schemes is');
  if ('scheme' in found) return { scheme: found.scheme, signature: copyOf(found.signature) };
  throw new QteslaError('ERR_SIGNATURE_MALFORMED', `The signature can't be read: ${found.cause}.`);
}

/**
 * `SHA256:` and the unpadded base64 of the hash of a raw public key's SubjectPublicKeyInfo.
 *
 * @throws `ERR_INVALID_KEY` if it is not a valid raw public key.
 * @throws `ERR_INVALID_ARGUMENT` if it is not bytes.
 * @throws `ERR_BACKEND_UNAVAILABLE` if there is no `crypto.subtle`, or no back end can run.
 *
 * @example
 * await fingerprint(publicKey); // 'SHA256:67sKxK0m...'
 */
export async function fingerprint(publicKey: BytesLike): Promise<string> {
  const raw = readRawKey(publicKey, 'publicKey', 'public');
  const subtle = platformSubtle('A fingerprint');
  const hash = await subtle.digest('SHA-256', encodeSpki(raw.scheme, await validateRawKey(raw)));
  return `SHA256:${encodeBase64(new Uint8Array(hash)).replace('=', '')}`;
}
