// A browser's own signing key, encrypted under a platform key that no script can export.
import { invalidArgument, QteslaError, wrongType } from '../errors.js';
import type { HybridScheme, HybridSigner } from '../hybrid/types.js';
import { platformSubtle } from '../internal/index.js';
import type { Bytes, Scheme, Signer } from '../types.js';
import { readScheme } from './arguments.js';
import { addIfAbsent, deleteRecord, findRecords } from './database.js';
import { type AnyScheme, KEY_SCHEMES } from './key.js';

/** What `storedSigner` resolves to. */
export interface StoredSigner<S extends Signer | HybridSigner = Signer | HybridSigner> {
  /** An ordinary signer. Its `destroy()` leaves the stored key as it is. */
  signer: S;
  /** True for the one call that made the key. */
  created: boolean;
}

/** A released format, which docs/formats.md describes. */
interface KeyRecord {
  version: number;
  scheme: string;
  wrappingKey: CryptoKey;
  iv: Bytes;
  ciphertext: Bytes;
}

const VERSION = 1;
const IV_LENGTH = 12;

function checkName(name: unknown): void {
  if (typeof name !== 'string') throw wrongType('name', 'a string', name);
  if (name === '') throw invalidArgument('name is empty.');
}

function unusable(problem: string, options?: { cause: unknown }): QteslaError {
  const advice = 'It was left as it is. To give it up for good, call deleteStoredKey.';
  return new QteslaError('ERR_INVALID_KEY', `The stored key ${problem}. ${advice}`, options);
}

async function encryptKey(
  subtle: SubtleCrypto,
  scheme: AnyScheme,
  secretKey: Bytes,
): Promise<KeyRecord> {
  const aes = { name: 'AES-GCM', length: 256 };
  const wrappingKey = await subtle.generateKey(aes, false, ['encrypt', 'decrypt']);
  const iv = crypto.getRandomValues(new Uint8Array(IV_LENGTH));
  const ciphertext = new Uint8Array(
    await subtle.encrypt({ name: aes.name, iv }, wrappingKey, secretKey),
  );
  return { version: VERSION, scheme: scheme.name, wrappingKey, iv, ciphertext };
}

/** The secret key, for the caller to wipe. */
async function decryptKey(subtle: SubtleCrypto, scheme: AnyScheme, found: unknown): Promise<Bytes> {
  const { version, scheme: owner, wrappingKey, iv, ciphertext }: KeyRecord = Object(found);
  if (version !== VERSION || !KEY_SCHEMES.some(({ name }) => name === owner)) {
    throw unusable('is damaged, or is from a later release of this package');
  }
  if (owner !== scheme.name) throw unusable(`is for ${owner}, not ${scheme.name}`);
  try {
    return new Uint8Array(await subtle.decrypt({ name: 'AES-GCM', iv }, wrappingKey, ciphertext));
  } catch (cause) {
    throw unusable('is damaged', { cause });
  }
}

/**
 * Opens this origin's key of that name or, if there is none, makes one and keeps it in IndexedDB.
 * Calls that race, in one page or several, all get the same key.
 * Any script of the origin can take the key: see docs/web-apps.md.
 *
 * @param name Any text but the empty one, such as an account's ID.
 * @param scheme The scheme of a new key, which a stored key must have too.
 * @throws `ERR_INVALID_KEY` if the stored key is damaged or is another scheme's. It is not replaced.
 * @throws `ERR_BACKEND_UNAVAILABLE` without `crypto.subtle`, or if IndexedDB is missing or fails.
 * @throws `ERR_INVALID_ARGUMENT` if `name` or `scheme` is not one.
 * @throws `ERR_NO_RANDOMNESS` if a new key is needed and the platform has no random source.
 * @example
 * const { signer, created } = await storedSigner('device', qteslaP3Ed25519);
 * const signature = await signer.sign(file, { context: 'example.com upload 1' });
 */
export function storedSigner<S extends Scheme | HybridScheme>(
  name: string,
  scheme: S,
): Promise<StoredSigner<Awaited<ReturnType<S['signer']>>>>;
export async function storedSigner(name: string, scheme: AnyScheme): Promise<StoredSigner> {
  checkName(name);
  readScheme(scheme, 'scheme');
  const subtle = platformSubtle('A stored key');

  let records = await findRecords(name);
  if (records.length === 0) {
    const { secretKey } = await scheme.generateKeyPair();
    let signer: Signer | HybridSigner | undefined;
    try {
      // The signer comes first, so that nothing can fail once the key is stored.
      signer = await scheme.signer(secretKey);
      records = await addIfAbsent(name, await encryptKey(subtle, scheme, secretKey));
      if (records.length === 0) return { signer, created: true };
      signer.destroy(); // Another call stored its key first.
    } catch (error) {
      signer?.destroy();
      throw error;
    } finally {
      secretKey.fill(0);
    }
  }

  const secretKey = await decryptKey(subtle, scheme, records[0]);
  const signer = await scheme.signer(secretKey).finally(() => secretKey.fill(0));
  return { signer, created: false };
}

/**
 * Deletes this origin's key of that name for good, or does nothing if there is none.
 * A signer that is already open goes on working until its `destroy()`.
 *
 * @param name As it was given to `storedSigner`.
 * @throws `ERR_BACKEND_UNAVAILABLE` if IndexedDB is missing or fails.
 * @throws `ERR_INVALID_ARGUMENT` if `name` is empty or not a string.
 */
export async function deleteStoredKey(name: string): Promise<void> {
  checkName(name);
  await deleteRecord(name);
}
