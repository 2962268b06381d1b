// Between text and bytes, by Node's own calls. The global TextDecoder may be absent or a polyfill.
// See also text.web.ts. Decoding keeps a byte-order mark.
import { builtin } from './builtin.js';

let loaded: typeof import('node:buffer') | undefined;
const buffers = () => (loaded ??= builtin('node:buffer'));

const view = (bytes: Uint8Array) =>
  buffers().Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Not for secrets: the result may share its memory. A lone surrogate becomes U+FFFD. */
export const encodeUtf8 = (text: string): Uint8Array => buffers().Buffer.from(text);

/** Writes U+FFFD for what is not UTF-8. */
export const decodeUtf8Loosely = (bytes: Uint8Array): string => view(bytes).toString();

/** Throws unless the bytes are UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string {
  if (!buffers().isUtf8(bytes)) throw new TypeError('The bytes are not UTF-8.');
  return decodeUtf8Loosely(bytes);
}

/** Takes an even number of bytes, and may overwrite them. A lone surrogate becomes U+FFFD. */
export function decodeUtf16(bytes: Uint8Array, order: 'le' | 'be'): string {
  return (order === 'le' ? view(bytes) : view(bytes).swap16()).toString('utf16le').toWellFormed();
}
