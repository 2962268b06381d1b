// Names the ways in which a key gets spoilt on its way to importKey. Nothing here repairs one.

import { rangeMask } from '../encoding/digits.js';
import { classOf } from '../errors.js';
import { invalidKey } from './key.js';

const USE_EXPORT = ' Save keys with exportKey.';
const RECOVER = ` Its numbers are the key's bytes: put them in a Uint8Array.${USE_EXPORT}`;

/** What the input is, and what a programmer can do about it. */
type Mistake = readonly [what: string, advice: string];

const lost = (what: string): Mistake => [`${what}, which keeps nothing of a key.`, USE_EXPORT];

const INDEXED: Mistake = ['a Uint8Array saved by JSON.stringify.', RECOVER];
const BUFFER: Mistake = ['a Buffer saved by JSON.stringify.', RECOVER];
const ARRAY: Mistake = ['an array of numbers, as JSON.stringify saves it.', RECOVER];
const PAIR: Mistake = ['a whole key pair saved by JSON.stringify.', USE_EXPORT];
const EMPTY = lost('an empty object: what JSON.stringify makes of an ArrayBuffer or a key object');
const WEB_KEY = lost('a Web Crypto key saved by JSON.stringify');

/** For normalised text. The first match wins. Every repeat is bounded, so the time is linear. */
const SERIALISED: readonly (readonly [RegExp, Mistake])[] = [
  [/"(publicKey|secretKey|privateKey)":\{("0":\d|"type":"|\})/, PAIR],
  [/"type":"Buffer","data":\[/, BUFFER],
  [/\{"0":\d{1,3},"1":\d/, INDEXED],
  [/\[(\d{1,3},){31}/, ARRAY],
  [/(\d{1,3},){31}/, ['a list of numbers: a Uint8Array saved by String().', RECOVER]],
  [/^"?\{\}"?$/, EMPTY],
  [/"extractable":(true|false),"algorithm":/, WEB_KEY],
  [/^"?\[objectPromise\]"?$/, ['a Promise saved by String().', ' Is an await missing?']],
  [/\[object\w{1,30}\]/, lost('an object saved by String() or a template string')],
];

/** Throws if normalised text is what JSON.stringify or String() makes of a key. */
export function checkNotSerialised(plain: string): void {
  // A long word may be a real key, in base64 or hex, with any of these beside it.
  if (/[\w+/-]{32}/.test(plain)) return;
  const compact = plain.replace(/[ \n]/g, '');
  const [what, advice] = SERIALISED.find(([pattern]) => pattern.test(compact))?.[1] ?? [];
  if (what) throw invalidKey(`The input is ${what}`, advice);
}

function describeSaved(value: unknown): Mistake | undefined {
  if (classOf(value) !== 'Object') return undefined;
  const { 0: first, type } = value as Record<string, unknown>;
  if (typeof first === 'number') return INDEXED;
  return type === 'Buffer' ? BUFFER : undefined;
}

function describeObject(members: Record<string, unknown>): Mistake | undefined {
  const { key, scheme, publicKey, secretKey, privateKey } = members;
  const saved = describeSaved(members) ?? describeSaved(key);
  if (saved) return saved;
  const half = secretKey ?? privateKey ?? publicKey;
  if (classOf(half) === 'Object') return PAIR;
  if (half) return ['a whole key pair.', ' Pass one of its keys.'];
  if (key && scheme) return ["importKey's own result.", ' Its .key is ready to use.'];
  if (key) return ['an object that holds a key.', ' Call importKey(key, { passphrase }).'];
  if ('extractable' in members) return WEB_KEY;
  return Object.keys(members).length === 0 ? EMPTY : undefined;
}

/** Throws for an object that is no JWK, if it is one that people mistake for a key. */
export function checkObject(value: object): object {
  if ('kty' in value || 'keys' in value) return value;
  const [what, advice] = describeObject(value as Record<string, unknown>) ?? [];
  if (what) throw invalidKey(`The input is not a JWK, as it has no "kty". It is ${what}`, advice);
  return value;
}

/** What to add to the error for an argument of a type that importKey does not take. */
export function wrongDataHint(data: unknown): string {
  if (Array.isArray(data) && typeof data[0] === 'number') return ` It is ${ARRAY.join('')}`;
  const type = classOf(data);
  if (type === 'QteslaKey') return ' Pass the result of subtle.exportKey.';
  return /^(CryptoKey|KeyObject)$/.test(type) ? " The platform's keys are never qTESLA keys." : '';
}

/** This many U+FFFD mean that binary data was decoded as UTF-8. A key leaves thousands. */
const MIN_LOST_BYTES = 19;

const BINARY_AS_TEXT =
  'The input is binary data that was read as text, or saved by String() or toString(), which ' +
  'can lose bytes. Pass the original bytes.';

/** Throws if bytes are the UTF-8 of text in which many bytes had become U+FFFD. */
export function checkNoBytesLost(bytes: Uint8Array): void {
  const is = (at: number, byte: number): number => rangeMask(bytes[at] as number, byte, byte);
  let count = 0;
  for (let i = 2; i < bytes.length; i++) count -= is(i - 2, 0xef) & is(i - 1, 0xbf) & is(i, 0xbd);
  if (count >= MIN_LOST_BYTES) throw invalidKey(BINARY_AS_TEXT, USE_EXPORT);
}

/** Whether text was made from binary data. Latin-1 loses nothing, but leaves control characters. */
export function wasBinary(text: string): boolean {
  const parts = MIN_LOST_BYTES + 1;
  return ['\ufffd', '\x01'].some((mark) => text.split(mark, parts).length === parts);
}

/** Throws for text that is empty, was binary or is a file's name. `plain` is the normalised text. */
export function checkIsContent(text: string, plain: string, noun: 'key' | 'certificate'): void {
  if (wasBinary(text)) throw invalidKey(BINARY_AS_TEXT, USE_EXPORT);
  if (plain.trim() === '') throw invalidKey(`The input is empty; expected a ${noun}.`);
  if (plain.length < 260 && /\.(pem|der|key|pub|jwk|json|crt|cer)\s?$/i.test(plain)) {
    const cause = `The input holds no ${noun}. It looks like a file's name.`;
    throw invalidKey(cause, " Pass the file's content.", ' Name that file itself.');
  }
}
