// A manifest's signature file: a lone signature, or a list with a line for each key.
import { base64Value, encodeBase64, withoutPadding } from '../encoding/base64.js';
import { decodeDigits } from '../encoding/digits.js';
import { encodeText } from '../encoding/utf8.js';
import { QteslaError } from '../errors.js';
import { decodeUtf8Loosely } from '../internal/index.js';
import { KEY_SCHEMES } from '../keys/key.js';
import { readSignatureFile, startsAsSignatureList } from '../keys/lenient/signature.js';
import type { Sized } from '../sets.js';
import type { Bytes } from '../types.js';
import { isFingerprint } from './format.js';

/** Twice what the longest list needs. */
export const MAX_SIGNATURES_BYTES = 1 << 20;

const MAX_LINES = 64;
const FIRST_LINE = '# qtesla signatures 1';

/** Each signature, under the fingerprint of the key that it claims to be by. */
export type List = ReadonlyMap<string, Uint8Array>;

export type Signatures = { readonly lone: Uint8Array } | { readonly list: List };

/** A clause that says why a file can't be read. */
type Fault = { readonly cause: string };

/** Unlike `trim`, it takes only spaces, tabs and the CR of a CRLF. */
function trimmed(line: string): string {
  const isSpace = (at: number) => line[at] === ' ' || line[at] === '\t';
  let [start, end] = [0, line.length - (line.endsWith('\r') ? 1 : 0)];
  while (start < end && isSpace(start)) start++;
  while (start < end && isSpace(end - 1)) end--;
  return line.slice(start, end);
}

function decodePaddedBase64(text: string): Bytes | undefined {
  return text.length % 4 === 0 ? decodeDigits(withoutPadding(text), 6, base64Value) : undefined;
}

function readList(content: Uint8Array): { list: List } | Fault {
  if (content.length > MAX_SIGNATURES_BYTES) return { cause: 'the list has over 1 MiB' };
  if (content.includes(0)) return { cause: 'the list is UTF-16, or has a NUL. Save it as UTF-8' };
  const text = decodeUtf8Loosely(content).replace(/^\ufeff/, '');
  const list = new Map<string, Uint8Array>();
  let hasHeader = false;
  for (const [index, line] of text.split('\n').map(trimmed).entries()) {
    if (line === '') continue;
    const fault = (what: string) => ({ cause: `line ${index + 1} of the list ${what}` });
    if (line.includes('\r')) return fault('has a stray CR; line ends must be LF or CRLF');
    if (!hasHeader) {
      if (line !== FIRST_LINE) return fault(`is not "${FIRST_LINE}"`);
      hasHeader = true;
      continue;
    }
    const [, key = '', digits = ''] = /^(\S+) (\S+)$/.exec(line) ?? [];
    const signature = isFingerprint(key) && decodePaddedBase64(digits);
    if (!signature) return fault('is not a fingerprint, one space and padded base64');
    if (list.has(key)) return fault(`names ${key} a second time`);
    if (list.size === MAX_LINES) return { cause: `the list has over ${MAX_LINES} signatures` };
    list.set(key, signature);
  }
  return list.size > 0 ? { list } : { cause: 'the list has no signature' };
}

/** A lone signature must have the length of one of `schemes`. */
export function readSignatures(
  content: Uint8Array,
  schemes: readonly Sized[] = KEY_SCHEMES,
): Signatures | Fault {
  if (startsAsSignatureList(content)) return readList(content);
  const found = readSignatureFile(content, schemes);
  return 'cause' in found ? found : { lone: found.signature };
}

/** A lone signature goes under `maker`, the key that the manifest names. */
export function asList(signatures: Signatures, maker: string): List {
  return 'list' in signatures ? signatures.list : new Map([[maker, signatures.lone]]);
}

/** While `maker` is the only signer the file is a lone signature, which older verifiers read. */
export function encodeSignatures(list: List, maker: string): Bytes {
  const own = list.get(maker);
  if (own && list.size === 1) return Uint8Array.from(own);
  const lines = Array.from(list, ([key, signature]) => `${key} ${encodeBase64(signature)}\n`);
  const content = encodeText(`${FIRST_LINE}\n${lines.join('')}`, 'The list') as Bytes;
  if (list.size <= MAX_LINES && content.length <= MAX_SIGNATURES_BYTES) return content;
  const message = `The list is full: it may have ${MAX_LINES} signatures, in 1 MiB.`;
  throw new QteslaError('ERR_MANIFEST_SIGNATURE', message);
}
