// JSON objects: a token's header and claims, and a key set.
import { classOf, describe, invalidArgument, QteslaError, wrongType } from '../errors.js';
import { decodeUtf8 } from '../internal/index.js';
import { malformed, shown } from './errors.js';

export type Members = Record<string, unknown>;

export const isObject = (value: unknown): value is Members => classOf(value) === 'Object';

/** An object literal of any realm, or an object with no prototype. */
function isPlainObject(value: unknown): value is Members {
  if (!isObject(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Parsing takes about a hundred bytes for each value, which bounds what a stranger's JSON may have. */
const MAX_VALUES = 100_000;

/** Counts the `[`, `{` and `,` outside strings: each value but the outermost follows one. */
export function hasTooManyValues(json: Uint8Array): boolean {
  if (json.length <= MAX_VALUES) return false;
  let values = 0;
  let isInString = false;
  for (let i = 0; i < json.length && values <= MAX_VALUES; i++) {
    const character = String.fromCharCode(json[i] as number);
    if (character === '"') isInString = !isInString;
    else if (character === '\\') i++;
    else if (!isInString && (character === '[' || character === '{' || character === ',')) values++;
  }
  return values > MAX_VALUES;
}

/** Of two members with one name the last counts, as RFC 7515 allows. */
export function parseObject(bytes: Uint8Array, part: string): Members {
  let value: unknown;
  try {
    value = JSON.parse(decodeUtf8(bytes)); // this keeps a byte-order mark, which JSON refuses
  } catch {
    // The parser's own message would quote the token.
    throw malformed(`The token's ${part} is not JSON in UTF-8.`);
  }
  if (isPlainObject(value)) return value;
  throw malformed(`The token's ${part} must be a JSON object; got ${describe(value)}.`);
}

/** Whether JSON keeps a value. It would write null for NaN, and {} for a Map or a Promise. */
function survivesJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  return /^(Object|Array|String|Boolean|Null|Undefined)$/.test(classOf(value));
}

/** A copy of a caller's object as its reader will see it, so that what is checked is what is signed. */
export function copyAsJson(object: unknown, name: string): Members {
  if (!isPlainObject(object)) throw wrongType(name, 'a plain object', object);
  if (typeof object.toJSON === 'function') throw invalidArgument(`${name} can't have a toJSON.`);
  function refuseLoss(this: Members, member: string, value: unknown): unknown {
    // An invalid Date's toJSON has made it null by now.
    const isBadDate = value === null && classOf(this[member]) === 'Date';
    if (survivesJson(value) && !isBadDate) return value;
    const got = isBadDate ? 'an invalid Date' : typeof value === 'number' ? value : describe(value);
    throw invalidArgument(`${name} can't be written as JSON: ${shown(member)} is ${got}.`);
  }
  try {
    return JSON.parse(JSON.stringify(object, refuseLoss));
  } catch (cause) {
    if (cause instanceof QteslaError) throw cause;
    const message = `${name} can't be written as JSON. Does it contain itself, or nest too deeply?`;
    throw new QteslaError('ERR_INVALID_ARGUMENT', message, { cause });
  }
}
