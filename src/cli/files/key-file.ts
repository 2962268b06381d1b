// Reads key files, in every form that importKey takes, and encodes keys for writing.
import { shellReasonOf } from '../../errors.js';
import type { KeyFormat } from '../../keys/arguments.js';
import {
  exportKey,
  exportSeed,
  type ImportedKey,
  importCertificateKey,
  importKey,
} from '../../keys/index.js';
import { readList } from '../../keys/lenient/index.js';
import { passphraseOf } from '../passphrase.js';
import { type AnyScheme, SCHEMES } from '../schemes.js';
import { codeOf, complain } from '../terminal/output.js';
import { checkStdinUsedOnce, labelOf, readSmallFile, SMALL_FILE_BYTES } from './read.js';

type Key = ImportedKey<AnyScheme>;

export interface OpenKey extends Key {
  /** The file's bytes. */
  readonly content: Buffer;
  /** Undefined if the key is not encrypted. */
  readonly passphrase: string | undefined;
}

export function wipe(key: Key | 'encrypted' | undefined): void {
  if (typeof key !== 'object') return;
  key.key.fill(0);
  key.seed?.fill(0);
}

export function importUnlessEncrypted(content: Uint8Array | string): Promise<Key | 'encrypted'> {
  return importKey(content, { schemes: SCHEMES }).catch((error) => {
    if (codeOf(error) === 'ERR_PASSPHRASE') return 'encrypted' as const;
    throw error;
  });
}

export function warnOfCertificate(source: string): void {
  complain(
    `warning: ${source} is a certificate. Its key is used, but the certificate was not checked: ` +
      'not its issuer, its dates or its purpose',
  );
}

/** Reads a certificate as --pub does. For any other file, throws `notAKey`. */
async function importCertified(content: Uint8Array, label: string, notAKey: unknown): Promise<Key> {
  const [entry, ...others] = readList(content);
  if (!entry?.isCertificate || !entry.data || entry.fault || others.length > 0) throw notAKey;
  const key = await importCertificateKey(entry.data, { schemes: SCHEMES });
  warnOfCertificate(label);
  return key;
}

/** Calls `use` with a file's key, and wipes the key afterwards. 'either' takes a certificate too. */
export async function withKey<T>(
  name: string,
  wanted: 'secret' | 'either',
  passphraseFile: string | undefined,
  use: (key: OpenKey) => Promise<T>,
): Promise<T> {
  checkStdinUsedOnce([name, passphraseFile]);
  const label = labelOf(name);
  const refuse = (error: unknown): never => {
    throw new Error(`${label}: ${shellReasonOf(error)}`);
  };
  const content = await readSmallFile(name);
  let key: Key | 'encrypted' | undefined;
  let passphrase: string | undefined;
  try {
    if (content.length > SMALL_FILE_BYTES) refuse('it has over 1 MiB, and is too large for a key');
    key = await importUnlessEncrypted(content)
      .catch((error) =>
        wanted === 'either' ? importCertified(content, label, error) : Promise.reject(error),
      )
      .catch(refuse);
    if (key === 'encrypted') {
      passphrase = await passphraseOf(label, passphraseFile);
      key = await importKey(content, { passphrase, schemes: SCHEMES }).catch(refuse);
    }
    if (wanted === 'secret' && key.type === 'public') {
      throw new Error(
        `${label} holds a public key, but --key needs the secret one, usually NAME.key`,
      );
    }
    return await use({ ...key, content, passphrase });
  } finally {
    content.fill(0);
    wipe(key);
  }
}

/** A short key stays short, except in a JWK, which has no such form. The caller wipes the result. */
export async function encodeKey(
  { scheme, key, seed }: Omit<Key, 'type'>,
  format: KeyFormat,
  passphrase: string | undefined,
): Promise<string | Uint8Array> {
  if (format === 'jwk') return `${JSON.stringify(await exportKey(key, 'jwk'))}\n`;
  const options = passphrase === undefined ? {} : { passphrase };
  if (seed) return exportSeed(seed, scheme, format, options);
  return format === 'pem' ? exportKey(key, 'pem', options) : exportKey(key, 'der', options);
}

/** Whether a file holds a qTESLA key in any form, or the PEM of a key of any algorithm. */
export async function holdsKey(path: string): Promise<boolean> {
  const content = await readSmallFile(path);
  try {
    wipe(await importUnlessEncrypted(content));
    return true;
  } catch {
    return ['PRIVATE KEY-----', 'PUBLIC KEY-----'].some((mark) => content.includes(mark));
  } finally {
    content.fill(0);
  }
}
