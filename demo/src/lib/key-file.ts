// Reads what a visitor offers as a key, and says what it is when it isn't one.
import { QteslaError } from 'qtesla';
import { importKey } from 'qtesla/keys';
import { bytes } from './format.js';
import { hybridOf, SCHEMES, schemeOfSignature } from './schemes.js';

/** Well above any key or signature in any format. A larger file is refused unread. */
export const SMALL_FILE_BYTES = 1 << 20;

export async function readSmallFile(file: File, noun: string): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size === 0) throw new Error('The file is empty.');
  if (file.size > SMALL_FILE_BYTES) {
    throw new Error(`At ${bytes(file.size)}, this is far too large to be a ${noun}.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

export const needsPassphrase = (error: unknown): boolean =>
  error instanceof QteslaError && error.code === 'ERR_PASSPHRASE';

/** The hybrids are fetched only for a key of theirs, so that a plain key opens offline too. */
async function importAnyKey(data: string | Uint8Array, passphrase: string | undefined) {
  try {
    return await importKey(data, { passphrase });
  } catch (error) {
    if (!(error instanceof QteslaError && 'unlistedScheme' in error)) throw error;
    return importKey(data, { passphrase, schemes: await Promise.all(SCHEMES.map(hybridOf)) });
  }
}

export async function readKey(source: File | string, passphrase?: string) {
  const data = typeof source === 'string' ? source : await readSmallFile(source, 'key');
  try {
    const { scheme, type, key, seed } = await importAnyKey(data, passphrase || undefined);
    seed?.fill(0);
    return { scheme, type, key, short: seed !== undefined };
  } catch (error) {
    const scheme = typeof data !== 'string' && schemeOfSignature(data.length);
    if (!scheme || needsPassphrase(error)) throw error;
    throw new Error(`By its length, this is a ${scheme.name} signature, not a key.`);
  } finally {
    if (typeof data !== 'string') data.fill(0);
  }
}

export type KeyKind = 'public' | 'secret' | 'damaged';

/** The kind of key that this is, if any. A damaged one is told by its name or how it begins. */
export async function keyKindOf(source: File | string): Promise<KeyKind | undefined> {
  try {
    const { type, key } = await readKey(source);
    key.fill(0);
    return type;
  } catch (error) {
    if (needsPassphrase(error)) return 'secret';
  }
  const file = typeof source === 'string' ? new File([source], '') : source;
  if (file.size > SMALL_FILE_BYTES) return undefined;
  const start = await file.slice(0, 80).text().catch(String);
  const meant =
    /\.(pub|key|pem|jwk)$/i.test(file.name) || /^\s*(-+BEGIN [A-Z ]*KEY|\{\s*"kty")/.test(start);
  return meant ? 'damaged' : undefined;
}
