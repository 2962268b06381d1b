// Turns a file or pasted text into a public key or a signature, or says why it is not one.
import type { Bytes } from 'qtesla';
import { importSignature } from 'qtesla/keys';
import { base64, bytes, count, needsPassphrase } from '../lib/format.js';
import { keyKindOf, readKey, schemes } from '../lib/key-file.js';
import { exportKey, fingerprint } from '../lib/key-writer.js';
import { type AnyScheme, ED25519_SIGNATURE_BYTES, SCHEMES } from '../lib/schemes.js';
import { everydayKindOf, isBinary, readSmallFile } from '../lib/sniff.js';

export interface Part {
  data: Bytes;
  /** How it appears in its text box. */
  text: string;
  summary: string;
}

export interface PublicKey extends Part {
  scheme: AnyScheme;
  /** It came from a certificate. */
  certified: boolean;
}

export interface Signature extends Part {
  /** A manifest's list of signatures has none. */
  scheme: AnyScheme | undefined;
  /** It was not encoded, so only its length makes it a signature. */
  raw: boolean;
}

const SECRET = 'This is a secret key. Keep it to yourself: verifying needs only the public key.';
const TEXT = 'This is text, not a signature.';

export async function readPublicKey(source: File | string): Promise<PublicKey> {
  const { scheme, type, key, certified } = await readKey(source).catch((error: unknown) => {
    throw needsPassphrase(error) ? new Error(SECRET) : error;
  });
  if (type === 'secret') {
    key.fill(0);
    throw new Error(SECRET);
  }
  const [text, summary] = [await exportKey(key, 'pem'), await fingerprint(key)];
  return { scheme, data: key, certified, text, summary };
}

/** Thousands of random bytes are never UTF-8. */
const isText = (data: Uint8Array): boolean => !new TextDecoder().decode(data).includes('\ufffd');

/** How many bytes some text stands for, if it is all base64 or hex. */
function encodedLength(text: string): number | undefined {
  const digits = text.replace(/[\s"'=]/g, '');
  if (!/^[\w+/-]{100,}$/.test(digits)) return undefined;
  return Math.floor(digits.length * (/^[\da-f]+$/i.test(digits) ? 1 / 2 : 3 / 4));
}

function wrongLength(length: number): string {
  const whole = SCHEMES.map(({ name, lengths }) => `${count(lengths.signature)} (${name})`);
  const isShort = SCHEMES.some(({ lengths }) => length < lengths.signature);
  return (
    `This ${isShort ? 'signature is cut short or damaged' : 'is too long for a signature'}. ` +
    `It holds ${bytes(length)}, and a whole one has ${whole.join(' or ')}, ` +
    `or ${ED25519_SIGNATURE_BYTES} more with a hybrid key.`
  );
}

/** What it is instead, where a visitor can be told that more plainly than the package does. */
async function whyNoSignature(source: File | string, content: Bytes): Promise<string | undefined> {
  const kind = typeof source !== 'string' && (await everydayKindOf(source));
  if (kind) return `This is ${kind}, not a signature.`;
  const key = await keyKindOf(source);
  if (key === 'public' || key === 'secret') return 'This is a key, not a signature.';
  const text = new TextDecoder().decode(content);
  const length = encodedLength(text);
  if (length) return wrongLength(length);
  const binary = await isBinary(source);
  if (isText(content)) {
    // The package names a web page, and a signature that was saved as text by mistake.
    return binary || /^\s*</.test(text) ? undefined : TEXT;
  }
  return content[0] === 0xff && content[1] === 0xfe ? undefined : wrongLength(content.length);
}

export async function readSignature(source: File | string): Promise<Signature> {
  const content =
    typeof source === 'string'
      ? new TextEncoder().encode(source)
      : await readSmallFile(source, 'signature');
  const text = new TextDecoder().decode(content);
  if (/^\s*# qtesla signatures\b/.test(text)) {
    const summary = 'A manifest’s list of signatures';
    return { scheme: undefined, data: content, text, summary, raw: false };
  }
  try {
    const { scheme, signature: data } = await importSignature(content, { schemes });
    if (isText(data)) throw new Error(TEXT);
    const raw = content.length <= data.length + '\r\n'.length;
    return { scheme, data, text: base64(data), summary: bytes(data.length), raw };
  } catch (error) {
    const reason = await whyNoSignature(source, content);
    throw reason ? new Error(reason) : error;
  }
}
