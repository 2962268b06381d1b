// Reads what a visitor offers as a key, and says what it is when it isn't one.
import { qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { importCertificateKey, importKey } from 'qtesla/keys';
import { needsPassphrase } from './format.js';
import { type AnyScheme, SCHEMES, schemeOfSignature } from './schemes.js';
import { everydayKindOf, isBinary, readSmallFile, SMALL_FILE_BYTES, startOf } from './sniff.js';

export const schemes: AnyScheme[] = [...SCHEMES, qteslaP1Ed25519, qteslaP3Ed25519];

const KEY_NAME = /\.(pub|key|pem|jwk|der|crt|cer)$/i;
const KEY_START = /^\s*(-+BEGIN [A-Z ]*(KEY|CERTIFICATE)|\{\s*"kty")/;
/** A long SEQUENCE that opens with a version, an algorithm or a certificate's signed part. */
const DER_START = /^0\x82..(\cB\cA|0.\cF|0\x82)/s;

const isNamed = (source: File | string, pattern: RegExp): boolean =>
  typeof source !== 'string' && pattern.test(source.name);

async function isMeantAsKey(source: File | string): Promise<boolean> {
  const start = await startOf(source);
  return isNamed(source, KEY_NAME) || KEY_START.test(start) || DER_START.test(start);
}

async function importAny(data: string | Uint8Array, passphrase: string | undefined) {
  try {
    const { scheme, type, key, seed } = await importKey(data, { passphrase, schemes });
    seed?.fill(0);
    return { scheme, type, key, short: seed !== undefined, certified: false };
  } catch (error) {
    if (needsPassphrase(error)) throw error;
    const certified = await importCertificateKey(data, { schemes }).catch(async (fault) => {
      const start = await startOf(typeof data === 'string' ? data : new Blob([data.slice(0, 80)]));
      throw /BEGIN CERTIFICATE-|^0\x82..0\x82/s.test(start) ? fault : error;
    });
    return { ...certified, short: false, certified: true };
  }
}

/** What a file is instead, where a visitor can be told that more plainly than the package does. */
async function whyNoKey(source: File | string): Promise<string | undefined> {
  if (typeof source === 'string') return undefined;
  const kind = await everydayKindOf(source);
  if (kind) return `This is ${kind}, not a key.`;
  const scheme = schemeOfSignature(source.size);
  if (scheme) return `By its length, this is a ${scheme.name} signature, not a key.`;
  const isOther = (await isBinary(source)) && !(await isMeantAsKey(source));
  return isOther ? 'This is not a key, or not a whole one.' : undefined;
}

/** A certificate gives its public key. */
export async function readKey(source: File | string, passphrase?: string) {
  const data = typeof source === 'string' ? source : await readSmallFile(source, 'key');
  try {
    return await importAny(data, passphrase || undefined);
  } catch (error) {
    const reason = !needsPassphrase(error) && (await whyNoKey(source));
    throw reason ? new Error(reason) : error;
  } finally {
    if (typeof data !== 'string') data.fill(0);
  }
}

/** `quoted` is a document with a public key somewhere in it. */
export type KeyKind = 'public' | 'secret' | 'damaged' | 'quoted';

/** The kind of key that this is, if any. A damaged one is told by its name or how it begins. */
export async function keyKindOf(source: File | string): Promise<KeyKind | undefined> {
  if (typeof source !== 'string' && source.size > SMALL_FILE_BYTES) return undefined;
  const isMeant = await isMeantAsKey(source);
  try {
    const { type, key } = await readKey(source);
    key.fill(0);
    if (type === 'secret' || isMeant || (await isBinary(source))) return type;
    return /^\s*(\{|\W*[\w+/-]{40})/.test(await startOf(source)) ? type : 'quoted';
  } catch (error) {
    if (needsPassphrase(error)) return 'secret';
    return isMeant ? 'damaged' : undefined;
  }
}
