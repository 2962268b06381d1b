// Finds a list's bare base64 and hex, and tells a key or a part of one from a note.
import { Tag } from '../../../encoding/der.js';
import type { Bytes } from '../../../types.js';
import { readAndWipe } from '../../input.js';
import { couldBeCutDer, couldBeCutKey } from '../../truncation.js';
import { decodeAnyBase64 } from '../base64.js';
import { DATA_LENGTH, decodeAnyHex, KEY_LENGTH, withoutVariableName } from '../base64-or-hex.js';
import { ENCODED_PEM } from '../short.js';
import { lineBefore } from './entry.js';

/** Words that continue each other, as wrapped lines or the groups of a dump do. */
interface Run {
  from: number;
  to: number;
  words: string[];
}

/** More digits than a hash or a usual access token has. */
const LONGEST_NOTE = 200;
/** The lengths of hashes, from MD5 to SHA-512. */
const HEX_HASHES = [32, 40, 56, 64, 96, 128];
const BASE64_HASHES = [43, 44, 86, 88];
/** More in a row are the lines of a key. */
const MAX_HASHES = 8;
/** Of PEM and of mail. */
const LINE_WIDTHS = [64, 76];
const HEADER_DIGITS = 12;
/** Long digits that say what else they are: an SSH key, an integrity hash or a JSON Web Token. */
const FOREIGN =
  /(?<![\w-])(sha\d{3}-[\w+/]{43,86}|(ssh|ecdsa)-[\w-]+ AAAA[\w+/]{1,3000}|eyJ[\w-]+\.[\w-]+\.[\w-]+)/g;

const isHex = (word: string): boolean => !/[^\da-f:]/i.test(word);
const isHexHash = (word: string): boolean => HEX_HASHES.includes(word.length) && isHex(word);
const isDigits = (word: string): boolean =>
  (!/[^\w+/=-]/.test(word) || isHex(word)) && !word.startsWith('-----');

/** Lines have one width, but the first may have lost a label, and the last may be shorter. */
function continues({ words }: Run, word: string): boolean {
  const { length } = word;
  const [last = '', previous = last] = [words.at(-1), words.at(-2)];
  const hasEnded = last.endsWith('=') || last.length < previous.length;
  if (hasEnded || Math.max(length, last.length) >= KEY_LENGTH) return false;
  if (length > 2 && word.includes(':') !== last.includes(':')) return false;
  if (length === last.length || Math.min(length, last.length) >= DATA_LENGTH) return true;
  return length < last.length && words.length > 1;
}

function* runsOf(text: string): Generator<Run> {
  let run: Run | undefined;
  for (const { 0: whole, index } of text.matchAll(/[^ \n",;>]+/g)) {
    if (whole === '+') continue; // between string literals
    const word = withoutVariableName(whole);
    const to = index + whole.length;
    if (run && word === whole && isDigits(word) && continues(run, word)) {
      run.words.push(word);
      run.to = to;
      continue;
    }
    if (run) yield run;
    run = isDigits(word) ? { from: to - word.length, to, words: [word] } : undefined;
    if (run) continue;
    // Digits may touch other text, as in <key>…</key>.
    for (const { 0: part, index: at } of whole.matchAll(/[\w+/-]+=*/g)) {
      yield { from: index + at, to: index + at + part.length, words: [part] };
    }
  }
  if (run) yield run;
}

export const decodeDigits = (digits: string): Bytes | undefined =>
  decodeAnyHex(digits) ?? decodeAnyBase64(digits);

/** Looks only at a header, which is public. */
export function startsAsKey(digits: string): boolean {
  if (digits.length < HEADER_DIGITS || !/^[3ML]/.test(digits)) return false;
  const header = decodeDigits(digits.slice(0, HEADER_DIGITS));
  // A small certificate starts as an encrypted key does, but then has no OID.
  const isCertificate = header?.[5] === 0x81 && (header[7] ?? Tag.oid) !== Tag.oid;
  return !!header && !isCertificate && (couldBeCutDer(header) || digits.startsWith(ENCODED_PEM));
}

function isKeyLike(text: string, { from, to, words }: Run): boolean {
  const digits = words.map((word) => word.replace(/^0x|:/g, '')).join('');
  if (digits.length < HEADER_DIGITS) return false;
  if (startsAsKey(digits) || words.some(startsAsKey)) return true;
  const isAlone = !lineBefore(text, from).trim() && /^\W*(\n|$)/.test(text.slice(to, to + 80));
  const isLine = LINE_WIDTHS.includes(digits.length) && /[G-Z]/.test(digits);
  if (isAlone && isLine) return true;
  // Rules, names and paths lack digits, or letters, or capitals.
  if (!/\d/.test(digits) || !(isHex(digits) ? /\D/ : /[A-Z]/).test(digits)) return false;
  const long = words.filter(({ length }) => length >= DATA_LENGTH);
  const areHashes = (isHex(digits) ? words : long).every(isHexHash);
  if (areHashes && long.length > 0 && long.length <= MAX_HASHES) return false;
  if (digits.length > LONGEST_NOTE) {
    // A variable may hold a long token. A key there has its start, even if it was cut short.
    const isValue = digits.length < KEY_LENGTH && /\w ?= ?"?$/.test(lineBefore(text, from));
    const start = isValue && decodeDigits(digits.slice(0, LONGEST_NOTE));
    return !start || readAndWipe(start, couldBeCutKey);
  }
  // Short digits are a note if they have a label, a hash's length, or a name's one-sided case.
  const isHash = (isHex(digits) ? HEX_HASHES : BASE64_HASHES).includes(digits.length);
  const isRare = (letters: RegExp) => 5 * (digits.split(letters).length - 1) < digits.length;
  const isName = !isHex(digits) && [/[A-Z]/, /[a-z]/].some(isRare);
  return isAlone && !isHash && !isName && long.length > 0;
}

/** In order, for normalised text that has no PEM or JWK left. */
export function* keyLikeRuns(given: string): Generator<Run> {
  const text = given.replace(FOREIGN, ({ length }) => '|'.repeat(length));
  // `openssl x509 -text` prints a certificate's key and signature before its PEM.
  const hasDumps = text.includes('Signature Algorithm:');
  for (const run of runsOf(text)) {
    const isDump = hasDumps && text[run.from - 1] === ' ' && run.words[0]?.[2] === ':';
    if (!isDump && isKeyLike(text, run)) yield run;
  }
}
