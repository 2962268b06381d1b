// Turns a file or pasted text into a public key or a signature, or says why it is not one.
import type { Bytes } from 'qtesla';
import { qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { exportKey, fingerprint } from 'qtesla/keys';
import { readSignatureFile } from '../../../src/keys/lenient/signature.js';
import { base64, bytes, count } from '../lib/format.js';
import { keyKindOf, needsPassphrase, readKey, readSmallFile } from '../lib/key-file.js';
import { type AnyScheme, ED25519_SIGNATURE_BYTES, SCHEMES } from '../lib/schemes.js';

export interface Part {
  scheme: AnyScheme;
  data: Bytes;
  /** How it appears in its text box. */
  text: string;
  summary: string;
}

const ALL_SCHEMES: AnyScheme[] = [...SCHEMES, qteslaP1Ed25519, qteslaP3Ed25519];

const SECRET = 'This is a secret key. Keep it to yourself: verifying needs only the public key.';

export async function readPublicKey(source: File | string): Promise<Part> {
  const { scheme, type, key } = await readKey(source).catch((error: unknown) => {
    throw needsPassphrase(error) ? new Error(SECRET) : error;
  });
  if (type === 'secret') {
    key.fill(0);
    throw new Error(SECRET);
  }
  return { scheme, data: key, text: await exportKey(key, 'pem'), summary: await fingerprint(key) };
}

/** Thousands of random bytes are never UTF-8. */
const isText = (data: Uint8Array): boolean => !new TextDecoder().decode(data).includes('\ufffd');

/** The reader lists every scheme's length, which is more than a visitor needs. */
function explain(cause: string): string {
  const [, saved, length = saved] = cause.match(/^it has (\d+) bytes(?:, or (\d+))?/) ?? [];
  if (!length) return `I${cause.slice(1)}.`;
  const lengths = SCHEMES.map(({ name, lengths }) => `${count(lengths.signature)} (${name})`);
  return (
    `It holds ${bytes(Number(length))}, and a signature has ${lengths.join(' or ')}, ` +
    `or ${ED25519_SIGNATURE_BYTES} more with a hybrid key.`
  );
}

/** `raw` tells that it was not encoded, so that only its length makes it a signature. */
export async function readSignature(source: File | string): Promise<Part & { raw: boolean }> {
  const content =
    typeof source === 'string'
      ? new TextEncoder().encode(source)
      : await readSmallFile(source, 'signature');
  const reading = readSignatureFile(content, ALL_SCHEMES);
  if ('scheme' in reading && !isText(reading.signature)) {
    const data = Uint8Array.from(reading.signature);
    const raw = content.length <= data.length + '\r\n'.length;
    return { scheme: reading.scheme, data, text: base64(data), summary: bytes(data.length), raw };
  }
  const kind = await keyKindOf(source);
  if (kind && kind !== 'damaged') throw new Error('This is a key, not a signature.');
  throw new Error('cause' in reading ? explain(reading.cause) : 'This is text, not a signature.');
}
