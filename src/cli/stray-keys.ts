// Keeps a key that was given in place of a file's name out of the command's messages, and so out of
// logs. An argument that names an existing file is never taken for a key.
import { isEntry } from './files/names.js';

/** A file's name has at most 255 bytes, and few whole paths are longer. */
const VERY_LONG = 255;
/** Longer than any path on Linux, and shorter than any qTESLA key. */
const WHOLE_KEY = 4096;
const MIN_DIGITS = 40;

const OPTION_NAME = /^--[\w-]{1,20}=/;
/** These take text, with limits of their own, where other options take a file's name. */
const TEXT_OPTION = /^--(comment|context)$/;
const PEM_HEADER = /----\s*(BEGIN|END)\b/;
const JSON_START = /^[\s'"]*(\{[\s\\'"]*[\w$@.-]+[\\'"]*\s*:|\[\s*(["{]|\d+\s*,))/;
/** What wraps or quotes digits: line ends, real or escaped, quotes and commas. */
const LAYOUT = /[\r\n"',]|\\[rn]/g;
const DIGITS = /^([\w+/=-]+|[\da-f: ]+)$/i;

const ADVICE =
  'It is not shown, in case it is a key. Name a file, or pipe the key in with --key - ' +
  '(--pub - to verify)';

function commandLine() {
  const words = process.argv.slice(2);
  const optionsEnd = words.includes('--') ? words.indexOf('--') : words.length;
  return words.map((word, index) => {
    const text = index < optionsEnd ? word.replace(OPTION_NAME, '') : word;
    const looksLikeOption = index < optionsEnd && text === word && word.startsWith('-');
    const option = text === word ? words[index - 1] : word.split('=')[0];
    const isText = index < optionsEnd && TEXT_OPTION.test(option ?? '');
    // The command's name is argument 1.
    return { text, place: `argument ${index + 1}`, looksLikeOption, isText };
  });
}

/** The number of base64 or hex digits in text that holds nothing else, or 0. */
function countDigits(text: string): number {
  const digits = text.replace(LAYOUT, '').trim();
  return DIGITS.test(digits) ? digits.length : 0;
}

function resemblanceOf(text: string): string | undefined {
  if (PEM_HEADER.test(text)) return 'PEM text';
  if (JSON_START.test(text)) return 'JSON';
  if (countDigits(text) >= MIN_DIGITS) return 'base64 or hex';
  return text.length > VERY_LONG ? 'very long data' : undefined;
}

/** keygen's NAME is no file, though NAME.key or NAME.pub may be. */
const namesFile = (text: string): boolean =>
  ['', '.key', '.pub'].some((end) => isEntry(text + end));

function suspects() {
  return commandLine().flatMap((argument) => {
    const resemblance = resemblanceOf(argument.text);
    const why = `${argument.place} names no file, and looks like ${resemblance}. ${ADVICE}`;
    return resemblance && !namesFile(argument.text) ? [{ ...argument, why }] : [];
  });
}

/** The shell splits an unquoted $KEY into words, each too short to be recognised by itself. */
function isKeySplitIntoWords(): boolean {
  const words = commandLine()
    .filter(({ text, isText }) => !isText && (countDigits(text) > 0 || /\p{Cc}/u.test(text)))
    .map(({ text }) => text);
  const isKeySized = (some: string[]): boolean => some.join('').length > WHOLE_KEY;
  return isKeySized(words) && isKeySized(words.filter((word) => !isEntry(word)));
}

/** Refuses arguments that can't be file names. A hash or a long path could be one, so it passes. */
export function refuseStrayKeys(): void {
  const stray = suspects().find(
    ({ text, looksLikeOption, isText }) =>
      looksLikeOption ||
      (text.length > WHOLE_KEY && !isText) ||
      PEM_HEADER.test(text) ||
      (JSON_START.test(text) && (!isText || text.includes('kty'))),
  );
  if (stray) throw new Error(stray.why);
  if (isKeySplitIntoWords()) {
    throw new Error(`the arguments look like base64, hex or binary data in many words. ${ADVICE}`);
  }
}

/** An argument as it may be shown: itself or, if it could be a key, its position. */
export function shownArgument(text: string): string {
  const suspect = resemblanceOf(text) && suspects().find((suspect) => suspect.text === text);
  return suspect ? `<${suspect.place}>` : text;
}

/** Replaces each argument that could be a key with its position, and says why. */
export function withoutStrayKeys(message: string): string {
  // The longest first, since it may contain another.
  const candidates = suspects().sort((one, other) => other.text.length - one.text.length);
  const quoted = candidates.find(({ text }) => message.includes(text));
  const hidden = candidates.reduce(
    (rest, { text, place }) => rest.replaceAll(text, `<${place}>`),
    message,
  );
  return quoted ? `${hidden}; ${quoted.why}` : message;
}
