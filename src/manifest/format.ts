// The text of a manifest, which docs/formats.md defines. Only what `encodeManifest` could write is read.
import { encodeText } from '../encoding/utf8.js';
import { QteslaError } from '../errors.js';
import { decodeUtf8, decodeUtf8Loosely } from '../internal/index.js';
import type { Bytes } from '../types.js';

export const MAX_MANIFEST_BYTES = 64 << 20;

/** Of the 255 bytes of a signature's context, the format takes 18. */
export const MAX_CONTEXT_BYTES = 237;

export const CONTEXT = 'qtesla manifest 1';
const FIRST_LINE = '# qtesla manifest 1';
const KEY_START = '# key: ';
const TIME_LINE = /^# signed: (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)$/;
const COMMENT_START = '# comment: ';
const FILE_LINE = /^\\?([\da-f]{128}) {2}(.+)$/s;

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };
const UNESCAPES: Record<string, string> = { '\\\\': '\\', '\\n': '\n', '\\r': '\r' };

export interface Manifest {
  /** The fingerprint of the key that made it. */
  readonly key: string;
  readonly signed: string;
  readonly comment: string | undefined;
  /** Each path's SHA-512 in hex, in the order of `byBytes`. */
  readonly hashes: ReadonlyMap<string, string>;
}

/** The context of a manifest's signatures, given the user's own or none. */
export function signingContext(own?: Uint8Array): Uint8Array {
  if (!own) return encodeText(CONTEXT, 'context');
  return Uint8Array.of(...encodeText(`${CONTEXT} `, 'context'), ...own);
}

/** The order of UTF-8, which is that of code points, and not that of JavaScript's strings. */
export function byBytes(one: string, other: string): number {
  let i = 0;
  while (i < one.length && one.charCodeAt(i) === other.charCodeAt(i)) i++;
  return (one.codePointAt(i) ?? -1) - (other.codePointAt(i) ?? -1);
}

export function timeOf(date: Date): string {
  return `${date.toISOString().slice(0, 19)}Z`;
}

export function isComment(text: string): boolean {
  return !/\p{Cc}/u.test(text);
}

export function isFingerprint(text: string): boolean {
  return /^SHA256:[A-Za-z\d+/]{43}$/.test(text);
}

/** Why a manifest can't hold this path, or undefined if it can. It is the same on every system. */
export function pathFault(path: string): string | undefined {
  if (path === '-') return 'is -, which sha512sum takes for standard input';
  if (path.startsWith('/')) return 'is absolute';
  if (/(^|\/)\.{0,2}(\/|$)/.test(path)) return 'has a part that is empty, . or ..';
  if (path.includes('\0')) return 'has a NUL';
  if (/\p{Surrogate}/u.test(path)) return 'has a lone surrogate';
  return undefined;
}

/** A path as a message may have it: short, and unable to command a terminal or forge a line. */
export function shownPath(path: string): string {
  if (path.length > 200) return 'a long path';
  const escaped = (unsafe: string) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return path.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, escaped) || "''";
}

/** Whether a file was meant as a manifest, of any version and even if an editor has been at it. */
export function startsAsManifest(content: Uint8Array): boolean {
  return /^\ufeff?# qtesla manifest /.test(decodeUtf8Loosely(content.subarray(0, 64)));
}

function keyIn(line = ''): string | undefined {
  const key = line.slice(KEY_START.length);
  return line.startsWith(KEY_START) && isFingerprint(key) ? key : undefined;
}

/** The key that a manifest names. Until its signature is checked, that is only a claim. */
export function claimedKey(content: Uint8Array): string | undefined {
  return keyIn(decodeUtf8Loosely(content.subarray(0, 128)).split('\n')[1]);
}

function fileLine(path: string, hash: string): string {
  const escaped = path.replace(/[\\\n\r]/g, (character) => ESCAPES[character] ?? character);
  return `${escaped === path ? '' : '\\'}${hash}  ${escaped}`;
}

/** `hashes` may be in any order. */
export function encodeManifest({ key, signed, comment, hashes }: Manifest): Bytes {
  const lines = [FIRST_LINE, KEY_START + key, `# signed: ${signed}`];
  if (comment !== undefined) lines.push(COMMENT_START + comment);
  const sorted = [...hashes].sort(([one], [other]) => byBytes(one, other));
  for (const [path, hash] of sorted) lines.push(fileLine(path, hash));
  return encodeText(`${lines.join('\n')}\n`, 'The manifest') as Bytes;
}

/** `fault` is a clause, which the command puts in a sentence of its own. */
export function malformed(fault: string): QteslaError {
  const message = `The manifest breaks the format: ${fault}.`;
  return new QteslaError('ERR_MANIFEST_MALFORMED', message, { cause: fault });
}

export function checkSize(content: Uint8Array): void {
  if (content.length > MAX_MANIFEST_BYTES) throw malformed('it has over 64 MiB');
}

function linesOf(content: Uint8Array): string[] {
  if (content.length === 0) throw malformed('it is empty');
  let text: string;
  try {
    text = decodeUtf8(content);
  } catch {
    throw malformed('it is not UTF-8');
  }
  if (text.startsWith('\ufeff')) throw malformed('it starts with a byte-order mark');
  if (text.includes('\r')) throw malformed('it has CR or CRLF, and its line ends must be LF');
  if (!text.endsWith('\n')) throw malformed('its last line has no line end');
  return text.slice(0, -1).split('\n');
}

function readHashes(lines: readonly string[], firstNumber: number): Map<string, string> {
  const hashes = new Map<string, string>();
  let previous = '';
  for (const [index, line] of lines.entries()) {
    const fault = (what: string) => malformed(`line ${firstNumber + index} ${what}`);
    const [, hash, written] = FILE_LINE.exec(line) ?? [];
    if (!hash || !written) throw fault('is not 128 lower-case hex digits, two spaces and a path');
    const path = written.replace(/\\[\\nr]/g, (pair) => UNESCAPES[pair] ?? pair);
    if (line.includes('\\') && fileLine(path, hash) !== line)
      throw fault('has a backslash that is wrong or missing');
    const problem =
      pathFault(path) ??
      (byBytes(previous, path) >= 0 && (hashes.has(path) ? 'comes twice' : 'is out of order'));
    if (problem) throw fault(`names ${shownPath(path)}, which ${problem}`);
    hashes.set(path, hash);
    previous = path;
  }
  if (hashes.size === 0) throw malformed('it lists no file');
  return hashes;
}

export function decodeManifest(content: Uint8Array): Manifest {
  checkSize(content);
  const lines = linesOf(content);
  const [first, keyLine, timeLine = '', fourth] = lines;
  if (first !== FIRST_LINE) throw malformed(`line 1 is not "${FIRST_LINE}"`);
  const key = keyIn(keyLine);
  if (!key) throw malformed(`line 2 is not "${KEY_START}" and a fingerprint`);
  const signed = TIME_LINE.exec(timeLine)?.[1];
  if (!signed || Number.isNaN(Date.parse(signed)) || timeOf(new Date(signed)) !== signed) {
    throw malformed('line 3 is not "# signed: " and a time such as 2027-01-31T12:00:00Z');
  }
  const comment = fourth?.startsWith(COMMENT_START)
    ? fourth.slice(COMMENT_START.length)
    : undefined;
  if (comment && !isComment(comment)) throw malformed('its comment has a control character');
  const headerLines = comment === undefined ? 3 : 4;
  return { key, signed, comment, hashes: readHashes(lines.slice(headerLines), headerLines + 1) };
}
