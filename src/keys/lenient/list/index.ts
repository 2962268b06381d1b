// Reads a list of trusted keys. importKey looks for one key anywhere in a text. Here a comment
// gives none, and all else that is a key or part of one becomes an entry, so none is dropped unseen.
import { extentOf, Tag } from '../../../encoding/der.js';
import { identifyRaw } from '../../binary.js';
import { CERTIFICATE, identifyContainer } from '../../containers.js';
import { readAndWipe } from '../../input.js';
import { wasBinary } from '../../mistakes.js';
import { KEY_LENGTH } from '../base64-or-hex.js';
import { keyTextOf } from '../read.js';
import { normalise } from '../text.js';
import { COMMENT_MARK, type Entry, type Find, take, withoutCommentMarks } from './entry.js';
import { findJwks } from './jwks.js';
import { findPems } from './pems.js';
import { decodeDigits, keyLikeRuns } from './runs.js';

export type { Entry };

/** Some editors show these as line ends. They may start a comment, but don't end one. */
const RARE_LINE_END = /[\x85\u2028\u2029]/g;
/** It may be indented by anything invisible, or by a byte-order mark that was read as Latin-1. */
const COMMENT = /(?:^|\x85)(?:[^!-~\p{L}\n\x85\u2028\u2029]|[ïÿþ])*(?:#|\/\/(?!\S))[^\n]*/gmu;
/** Before a key on its line: what may be meant as a comment, the rest of a JWK, or another key. */
const DOUBTFUL =
  /(^|[\s|",])(#(?!\d)|\/\/|\/\*|<!--)|^ *(;|%|-- |rem )|\bpub"? ?: ?"$|[\w+/-]{130}/i;
/** Directly before a key: a comment that starts late in a line, or has no space after its //. */
const LATE_COMMENT = /(^|[\s",[|])(#+|\/\/+) *-*$/;
const BLOCK_COMMENT = /(?<![^\s,[|])(\/\*|<!--).*?(\*\/|-->|$)/gs;
/** Part of the OID in a key's DER. */
const OID_BYTES = '\x06\x01\x04\x01';

const HALF_COMMENTED_PEM = /(#|\/\/)[^\w\n]{0,40}BEGIN [A-Z ]+-+[^\S\n]*\n\s*M[\w+/]{11}/;
/** What `normalise` would make new lines of. */
const OTHER_LINE_END = /[\x85\u2028\u2029]|\\{1,8}u(000[ad]|0085|202[89])/gi;

const DAMAGED = 'The base64 or hex is cut short or damaged, or is no key.';
const NO_BRACE = 'The JWK is cut short or damaged: it lacks a brace.';
const RETIRED = 'It holds no key that is not commented out.';
const HALF = 'Only part of this PEM is commented out. Put # before each of its lines.';
const UNCLEAR =
  'It is unclear whether to trust this key. Give it a line of its own, or start its line with #.';

const isOneDer = (bytes: Uint8Array): boolean =>
  bytes[0] === Tag.sequence && extentOf(bytes).end === bytes.length;

const isCertificateDer = (bytes: Uint8Array): boolean =>
  !identifyRaw(bytes) && identifyContainer(bytes) === CERTIFICATE;

/** Text that `isEncoded` was itself base64 or hex. Only one such layer is read. */
function entriesOfDigits(digits: string, bytes: Uint8Array, isEncoded: boolean): Entry[] {
  const text = keyTextOf(bytes);
  if (text !== undefined) return isEncoded ? [] : entriesOfText(text, true);
  const isCertificate = isCertificateDer(bytes);
  // A key may have run into a certificate.
  const fault = isCertificate && !isOneDer(bytes) ? DAMAGED : undefined;
  return [{ data: digits, isCertificate, fault }];
}

/** Digits that are one key when all are joined may be laid out in any way. */
function isOneKey(digits: string): boolean {
  const bytes = digits.length > KEY_LENGTH ? decodeDigits(digits) : undefined;
  return !!bytes && readAndWipe(bytes, () => !!identifyRaw(bytes) || isOneDer(bytes));
}

function* findDigits(text: string, isEncoded: boolean, isAlone: boolean): Generator<Find> {
  const all = isAlone ? withoutCommentMarks(text).replace(/[ \n",;>]/g, '') : '';
  const runs = isOneKey(all) ? [{ from: text.search(/[^\s#]/), words: [all] }] : keyLikeRuns(text);
  for (const { from, words } of runs) {
    const digits = words.join('');
    const bytes = decodeDigits(digits);
    const inner = bytes && readAndWipe(bytes, () => entriesOfDigits(digits, bytes, isEncoded));
    if (!inner?.length) yield [from, from, { fault: DAMAGED }];
    for (const { before: _, ...entry } of inner ?? []) yield [from, from, entry];
  }
}

const faultAt = (at: number, fault: string): Find[] => (at < 0 ? [] : [[at, at, { fault }]]);

/** Refuses each key that the list's author may not have meant to trust. */
function refuseDoubtful(entries: Entry[], text: string): void {
  const keys = entries.filter((entry) => !entry.isCertificate);
  const hasOthers = keys.length > 1;
  // One key in an array of strings is no set.
  const hasSet = (hasOthers ? /"keys" *:[\s#]*\[/ : /"keys" *:[\s#]*\[(?![\s#]*")/).test(text);
  const lines = text.replace(BLOCK_COMMENT, (all) => all.replaceAll('\n', '\n/*')).split('\n');
  for (const key of keys) {
    const { role, isNested, before = '', line = 1 } = key;
    const isOutsideSet = hasSet && (role ? role === 'value' : /"-*$/.test(before));
    const isAside = lines[line - 1]?.startsWith('/*') || DOUBTFUL.test(before);
    const isUnclear = (hasOthers && isNested) || ((hasOthers || hasSet) && isAside);
    if (isUnclear || isOutsideSet || LATE_COMMENT.test(before)) key.fault ??= UNCLEAR;
  }
}

/** Every entry of text whose comments are marks. Each search gets what those before it left. */
function search(live: string, isEncoded: boolean): Entry[] {
  const entries: Entry[] = [];
  let rest = take(live, findJwks(live, 'exact'), entries);
  const plain = normalise(rest.replace(OTHER_LINE_END, ' '));
  rest = take(plain, findJwks(plain, 'loose'), entries);
  rest = take(rest, findPems(rest), entries);
  const binary = rest.indexOf(wasBinary(rest) ? '\x01' : OID_BYTES);
  take(rest, faultAt(rest.search(/"kty" ?:/), NO_BRACE), entries);
  take(rest, faultAt(binary, 'This is binary data, in a file of text.'), entries);
  take(rest, findDigits(rest, isEncoded, entries.length === 0), entries);
  refuseDoubtful(entries, plain);
  return entries.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

function holdsRetiredKey(text: string): boolean {
  const comments = (text.match(COMMENT) ?? []).join('\n').replace(/^.*?(#+|\/\/)/gm, '');
  return search(comments, false).some(({ data, isCertificate }) => data && !isCertificate);
}

function entriesOfText(given: string, isEncoded: boolean): Entry[] {
  const lines = given.replaceAll('\0', '').replace(/\r\n?/g, '\n');
  const text = lines.trim().includes('\n') ? lines : lines.replace(RARE_LINE_END, '\n');
  const live = text.replace(COMMENT, COMMENT_MARK);
  const half = text.search(HALF_COMMENTED_PEM);
  if (half >= 0) return [{ line: text.slice(0, half).split('\n').length, fault: HALF }];
  const entries = search(live, isEncoded);
  if (entries.some((entry) => !entry.isCertificate)) {
    return entries.filter((entry) => !entry.isCertificate || entry.fault);
  }
  // A certificate does not take the place of a key that was retired.
  if (/^\s*#[\s#]*$/.test(live) || holdsRetiredKey(text)) return [{ fault: RETIRED }];
  // The importer says what the text is instead.
  if (entries.length === 0) return isEncoded ? [] : [{ data: withoutCommentMarks(live) }];
  // Certificates stay together: split, their issuers' keys would count too.
  return entries.length > 1 ? [{ data: withoutCommentMarks(live), isCertificate: true }] : entries;
}

/** A file's entries, in order. Certificates are one entry if there is nothing else, or else none. */
export function readList(content: Uint8Array): Entry[] {
  const text = keyTextOf(content);
  if (text !== undefined) return entriesOfText(text, false);
  return [{ data: content, isCertificate: isCertificateDer(content) }];
}
