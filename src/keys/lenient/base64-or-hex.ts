// Finds base64 or hex that has no PEM lines round it. The patterns here take linear time, and
// match only separators, so they don't depend on the digits of a secret.

import { decodeHex } from '../../encoding/hex.js';
import type { Bytes } from '../../types.js';
import { readAndWipe } from '../input.js';
import { invalidKey } from '../key.js';
import { couldBeCutKey } from '../truncation.js';
import { anyBase64Value, decodeAnyBase64 } from './base64.js';
import { findShortKey } from './short.js';

/** A word this long is data, not prose. */
export const DATA_LENGTH = 32;
/** A word this long is a whole key. */
export const KEY_LENGTH = 4096;

function isBase64(word: string): boolean {
  let invalid = 0;
  for (let i = 0; i < word.length; i++) {
    const code = word.charCodeAt(i);
    if (code !== 0x3d) invalid |= anyBase64Value(code);
  }
  return invalid >= 0 && !word.startsWith('-----');
}

/** Drops a leading `NAME=`. */
export function withoutVariableName(word: string): string {
  const equals = word.indexOf('=');
  const isPadding = equals >= word.length - 2;
  return isPadding || equals > 64 ? word : word.slice(equals + 1);
}

/** With or without colons or `0x`. Only text that starts with `0x` is searched for more. */
export function decodeAnyHex(text: string): Bytes | undefined {
  const digits = text.startsWith('0x')
    ? `${text}0`.split('x').map((part) => part.slice(0, -1))
    : text.split(':');
  return decodeHex(digits.join(''));
}

/** Joins each run of long base64 words, with the shorter line that may end it. */
function joinWrappedLines(words: string[]): string[] {
  const runs: string[][] = [];
  let run: string[] = [];
  for (const word of words) {
    const [isLong, isWhole] = [word.length >= DATA_LENGTH, word.length >= KEY_LENGTH];
    if (isWhole) run = [];
    const belongs = isBase64(word) && (isLong || run.length > 1);
    const isShorter = run.length > 1 && word.length < (run.at(-1) ?? '').length;
    if (belongs && run.length === 0) runs.push(run);
    if (belongs) run.push(word);
    if (!belongs || isWhole || isShorter || word.endsWith('=')) run = [];
  }
  return runs.map((lines) => lines.join(''));
}

/** Decodes a short key, or else the longest base64 or hex, in normalised text. Undefined if there is none. */
export function findBase64OrHex(text: string): Bytes | undefined {
  const words = text
    .split(/[ \n",;>]/)
    .filter(Boolean)
    .map(withoutVariableName);
  const runs = joinWrappedLines(words).sort((a, b) => b.length - a.length);
  const [longest = '', second = ''] = runs;
  if (longest.length >= KEY_LENGTH && second.length >= KEY_LENGTH) {
    throw invalidKey(
      'The input holds several keys, or one that is broken in two; expected one whole key.',
    );
  }
  const short = findShortKey(words, longest.length >= KEY_LENGTH);
  if (short) return short;
  // Hex may come in pairs and base64 in short groups, if there is nothing else.
  const all = words.join('');
  const spaced =
    longest.length < KEY_LENGTH && all.length >= DATA_LENGTH ? decodeAnyHex(all) : undefined;
  if (spaced) return spaced;
  if (longest === '') return all.length >= KEY_LENGTH ? decodeAnyBase64(all) : undefined;

  const isOddHex = decodeAnyHex(`${longest}0`)?.fill(0) !== undefined;
  const bytes = isOddHex ? undefined : (decodeAnyHex(longest) ?? decodeAnyBase64(longest));
  if (bytes) return bytes;
  const start = (isOddHex ? decodeAnyHex : decodeAnyBase64)(longest.slice(0, -1));
  const isCut = start && readAndWipe(start, couldBeCutKey);
  const fault = isCut ? 'cut short or damaged' : 'damaged, or is no key';
  throw invalidKey(`The base64 or hex is ${fault}: it is not a whole number of bytes.`);
}
