// Finds short keys among words of base64 or hex. Any token or password may be as long as one, so
// they are told by their DER header, which is public and says how many digits follow.
import { extentOf } from '../../encoding/der.js';
import { decodeHex } from '../../encoding/hex.js';
import type { Bytes } from '../../types.js';
import { severalKeys } from '../key.js';
import { startsAsEncryptedShortKey, startsAsShortKey } from '../short-key.js';
import { decodeAnyBase64 } from './base64.js';

const HEADER_DIGITS = 12;

/** The base64 of "-----BEGIN". */
export const ENCODED_PEM = 'LS0tLS1CRUdJT';
/** More than the base64 of an encrypted short key's PEM has. */
const MAX_PEM_LINES = 12;

/** The widths at which xxd, OpenSSL, mail, base64 and fold wrap. */
const LINE_WIDTHS = [60, 64, 72, 76, 80];

const ENCODINGS = [
  { decode: decodeHex, digitsFor: (bytes: number) => 2 * bytes },
  { decode: decodeAnyBase64, digitsFor: (bytes: number) => 4 * Math.ceil(bytes / 3) },
];

/**
 * The word at `start`, with the lines that continue it. They must be regular, or a key that is cut
 * short could be filled up with the next word, and pass for another key.
 */
function joinLines(words: string[], start: number, digits: number): string {
  const first = words[start] as string;
  const lines = words.slice(start, start + Math.ceil(digits / first.length));
  const text = lines.join('');
  const isRegular =
    lines.slice(0, -1).every(({ length }) => length === first.length) &&
    (lines.length > 2 || LINE_WIDTHS.includes(first.length));
  return isRegular && text.length === digits ? text : first;
}

/** The whole DER that starts at this word, if it is a short key's. */
function derAt(words: string[], start: number, encryptedToo: boolean): Bytes | undefined {
  const word = words[start] as string;
  if (!/^[3M]/.test(word) || word.length < HEADER_DIGITS) return undefined;
  for (const { decode, digitsFor } of ENCODINGS) {
    const header = decode(word.slice(0, HEADER_DIGITS)) ?? new Uint8Array();
    if (!startsAsShortKey(header) && !(encryptedToo && startsAsEncryptedShortKey(header))) continue;
    const { end } = extentOf(header);
    const der = decode(joinLines(words, start, digitsFor(end)));
    if (der?.length === end) return der;
    der?.fill(0);
  }
  return undefined;
}

/** The PEM whose base64 starts at this word: on one line, or in full lines and then a shorter one. */
function pemAt(words: string[], start: number): Bytes | undefined {
  const first = words[start] as string;
  if (!first.startsWith(ENCODED_PEM)) return undefined;
  if (!LINE_WIDTHS.includes(first.length)) {
    return first.length > Math.max(...LINE_WIDTHS) ? decodeAnyBase64(first) : undefined;
  }
  const lines = words.slice(start, start + MAX_PEM_LINES);
  const last = lines.findIndex((line) => line.length < first.length || line.endsWith('='));
  return last < 0 ? undefined : decodeAnyBase64(lines.slice(0, last + 1).join(''));
}

/**
 * A short key's DER or PEM, for the caller to wipe. Beside a long key only a plain short one counts,
 * as a second key: what is encrypted or in PEM could be anything.
 */
export function findShortKey(words: string[], hasLongKey: boolean): Bytes | undefined {
  let found: Bytes | undefined;
  for (let i = 0; i < words.length; i++) {
    const key = derAt(words, i, !hasLongKey) ?? (hasLongKey ? undefined : pemAt(words, i));
    if (key && (found || hasLongKey)) {
      key.fill(0);
      found?.fill(0);
      throw severalKeys('at least 2');
    }
    found ??= key;
  }
  return found;
}
