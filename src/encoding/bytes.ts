// Recognises and reads byte arrays by their internal slots. `instanceof` would refuse another
// realm's array, and a property such as `length` can be overridden to lie.
import { classOf, invalidArgument, type QteslaError, wrongType } from '../errors.js';
import type { Bytes } from '../types.js';

/** A built-in getter of every typed array. */
function slot<T>(name: PropertyKey): (this: unknown) => T {
  const prototype: object = Object.getPrototypeOf(Uint8Array.prototype);
  return Object.getOwnPropertyDescriptor(prototype, name)?.get as () => T;
}

const getType = /* @__PURE__ */ slot<string | undefined>(Symbol.toStringTag);
const getLength = /* @__PURE__ */ slot<number>('length');
const getOffset = /* @__PURE__ */ slot<number>('byteOffset');
const getBuffer = /* @__PURE__ */ slot<ArrayBuffer>('buffer');

export function isBytes(value: unknown): value is Uint8Array {
  return getType.call(value) === 'Uint8Array';
}

export function isArrayBuffer(value: unknown): value is ArrayBuffer {
  try {
    Reflect.get(ArrayBuffer.prototype, 'byteLength', value);
    return true;
  } catch {
    return false;
  }
}

export function lengthOf(bytes: Uint8Array): number {
  return getLength.call(bytes);
}

/** A plain view of part of an array. */
export function viewOf(bytes: Uint8Array, start: number, length: number): Uint8Array {
  return new Uint8Array(getBuffer.call(bytes), getOffset.call(bytes) + start, length);
}

/** With a buffer of its own: a small array without one is moved by V8, beyond reach of a wipe. */
export function copyOf(bytes: Uint8Array): Bytes {
  const copy = new Uint8Array(new ArrayBuffer(lengthOf(bytes)));
  copy.set(bytes);
  return copy;
}

export function wordsOf(bytes: Uint8Array): DataView {
  return new DataView(getBuffer.call(bytes), getOffset.call(bytes), lengthOf(bytes));
}

/** Not in constant time, so for public bytes alone. */
export function equalPublicBytes(a: Uint8Array, b: Uint8Array): boolean {
  const length = lengthOf(a);
  if (length !== lengthOf(b)) return false;
  const [first, second] = [wordsOf(a), wordsOf(b)];
  let i = 0;
  while (i + 4 <= length && first.getInt32(i, true) === second.getInt32(i, true)) i += 4;
  while (i < length && a[i] === b[i]) i++;
  return i === length;
}

export function isBlob(value: unknown): value is Blob {
  return /^(Blob|File)$/.test(classOf(value)) && typeof (value as Blob).arrayBuffer === 'function';
}

function detached(name: string): QteslaError {
  return invalidArgument(
    `${name} can't be read: its buffer is detached (transferred) or has shrunk.`,
  );
}

/** An ArrayBuffer comes back as a view, so use the result. `hint` follows a wrong type's error. */
export function checkBytes(value: unknown, name: string, hint?: string): Uint8Array {
  try {
    if (isBytes(value)) {
      // An array that has lost its memory looks empty, but can't be copied.
      if (lengthOf(value) === 0) copyOf(value);
      return value;
    }
    if (isArrayBuffer(value)) return new Uint8Array(value);
  } catch {
    throw detached(name);
  }
  hint ??= typeof value === 'string' ? ' Decode hex or base64 to bytes first.' : '';
  throw wrongType(name, 'a Uint8Array or ArrayBuffer', value, hint);
}
