// Undoes what editors, shells and configuration files do to text. All of it takes linear time.
import { copyOf } from '../../encoding/bytes.js';
import { rangeMask, toStringAndWipe } from '../../encoding/digits.js';
import { decodeUtf8Loosely, decodeUtf16 } from '../../internal/index.js';

/** Goes by counts, since a raw key can start with any bytes, even a byte-order mark. */
function isText(bytes: Uint8Array): boolean {
  let [printable, control] = [0, 0];
  for (const byte of bytes) {
    const space = rangeMask(byte, 9, 13);
    printable -= rangeMask(byte, 0x20, 0x7e) | space;
    control -= rangeMask(byte, 1, 0x1f) & ~space;
  }
  // Of random bytes 10% are control characters, and of a secret key's over a quarter.
  return 30 * control <= bytes.length && 4 * printable >= bytes.length;
}

/** A last byte without a partner counts as if its NUL were lost. */
function asUtf16(bytes: Uint8Array, littleEndian: boolean): string {
  const even = new Uint8Array(new ArrayBuffer(bytes.length + (bytes.length % 2)));
  even.set(bytes);
  const text = decodeUtf16(even, littleEndian ? 'le' : 'be');
  even.fill(0);
  return text;
}

/** A line of base64 or hex, or a JWK's member. */
const KEY_TEXT = /[\n+-z]{60}|"[a-z]{3}"/;
/** What a change of encoding leaves: a foreign character against a key, or a JWK without a brace. */
const SEAM = /[^\n -~]([+-z]{16}|\s*"kty")|[+-z]{16}[^\n -~]|^(?=[^{]*$|[^}]*$).*"kty"/s;
/** A space, dash or quote of UTF-16, U+20xx, in either byte order. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are bytes
const WIDE_MARK = / [\x02-\x08\v\x0e-\x19\x1b-\x1f]|[\x02-\x08\v\x0e-\x19\x1b-\x1f] /g;

/** A file's text, or undefined if it is binary. */
export function textOf(bytes: Uint8Array): string | undefined {
  if (!isText(bytes)) return undefined;
  const latin1 = toStringAndWipe(copyOf(bytes));
  // Key text is ASCII, so in UTF-16 every odd byte is NUL (little-endian), or every even one.
  const lean = bytes.reduce((sum, byte, i) => sum + (rangeMask(byte, 0, 0) & (i % 2 || -1)), 0);
  if (4 * Math.abs(lean) > bytes.length) {
    const text = asUtf16(bytes, lean > 0);
    const hidesKey = KEY_TEXT.test(latin1) || KEY_TEXT.test(asUtf16(bytes, lean < 0));
    if (!hidesKey && !SEAM.test(normalise(text))) return text.replaceAll('\ufeff', '');
  }
  // UTF-8, in which any other byte stands for itself. A shell's >> may have added UTF-16, whose
  // ASCII is its bytes without the NULs. Its other letters come out garbled.
  return latin1
    .replace(/[\xc2-\xf4][\x80-\xbf]+/g, (run, at: number) => {
      const text = decodeUtf8Loosely(bytes.subarray(at, at + run.length));
      return text[0] === '\ufffd' && !run.startsWith('\xef\xbf\xbd') ? run : text;
    })
    .replace(WIDE_MARK, (pair) => String.fromCharCode(0x2000 + pair.replace(' ', '').charCodeAt(0)))
    .replace(/\0|\xff\xfe|\xfe\xff/g, '');
}

/** An escape of JSON or a shell. Each further layer of quoting doubles its backslashes. */
const ESCAPE = /\\{1,8}(?:u([\dA-Fa-f]{4})|(["'/])|([nrt])|(?=\s))/g;

function unescaped(_escape: string, hex?: string, itself = '', letter?: string): string {
  if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
  return letter ? ' ' : itself;
}

/** NUL and U+FFFD are what is left of UTF-16 that was read as UTF-8. 0x1a is DOS's end of file. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: files do hold them
const INVISIBLE = /[\0\x1a\xad\u200b-\u200f\u2060\ufeff\ufffd]/g;

/**
 * Resolves backslash escapes and leaves one kind each of line end, space, quote and dash.
 * The codes 0x91 to 0x97 are the quotes and dashes of Windows-1252. Only layout matches, so what
 * is replaced never depends on the digits of a secret.
 */
export function normalise(text: string): string {
  return text
    .replace(ESCAPE, unescaped)
    .replace(INVISIBLE, '')
    .replace(/\r\n?|[\x85\u2028\u2029]/g, '\n')
    .replace(/[^\S\n]/g, ' ')
    .replace(/['`\x91-\x94\u2018-\u201f]/g, '"')
    .replace(/[\x96\x97\u2010-\u2015]/g, '--');
}
