// Converts arguments as Web IDL does, where a value of the wrong type is a TypeError.
import { copyOf, isArrayBuffer } from '../encoding/bytes.js';
import { describe, quote } from '../errors.js';
import { SCHEMES } from '../keys/key.js';
import type { Bytes, Scheme } from '../types.js';
import type { AnyKeyUsage, ByteFormat, ByteSource } from './types.js';

export type Format = ByteFormat | 'jwk';

const FORMATS: readonly Format[] = [
  'raw-public',
  'raw-seed',
  'spki',
  'pkcs8',
  'jwk',
  'raw',
  'raw-private',
  'raw-secret',
];

const USAGES: readonly AnyKeyUsage[] = [
  'sign',
  'verify',
  'encrypt',
  'decrypt',
  'deriveKey',
  'deriveBits',
  'wrapKey',
  'unwrapKey',
  'encapsulateKey',
  'encapsulateBits',
  'decapsulateKey',
  'decapsulateBits',
];

export function typeError(name: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${expected}; got ${describe(value)}.`);
}

export function isObject(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null;
}

/** In lower case, since Web Crypto ignores the case of names. */
export function algorithmName(algorithm: unknown): string | undefined {
  const name = isObject(algorithm) ? algorithm.name : String(algorithm);
  return name === undefined ? undefined : String(name).toLowerCase();
}

export function schemeOf(algorithm: unknown): Scheme | undefined {
  const wanted = algorithmName(algorithm);
  return SCHEMES.find(({ name }) => name.toLowerCase() === wanted);
}

export function isHybrid(algorithm: unknown): boolean {
  const wanted = algorithmName(algorithm);
  return SCHEMES.some(({ name }) => `${name.toLowerCase()}-ed25519` === wanted);
}

function readEnum<T extends string>(value: unknown, name: string, members: readonly T[]): T {
  const text = String(value);
  const member = members.find((candidate) => candidate === text);
  if (member) return member;
  const got = quote(value) ?? describe(value);
  throw new TypeError(`${name} must be one of ${members.join(', ')}; got ${got}.`);
}

/** Longer than any format's name, so perhaps a key, which the platform's error would quote whole. */
export function isOverlong(format: unknown): boolean {
  return String(format).length > 24;
}

export function readFormat(format: unknown): Format {
  return readEnum(format, 'format', FORMATS);
}

export function readSequence(value: unknown, name: string): unknown[] {
  if (isObject(value) && Symbol.iterator in value) return [...(value as object as unknown[])];
  throw typeError(name, 'an array', value);
}

export function readUsages(usages: unknown): AnyKeyUsage[] {
  return readSequence(usages, 'keyUsages').map((usage) => readEnum(usage, 'A key usage', USAGES));
}

export function isByteSource(value: unknown): value is ArrayBuffer | ArrayBufferView {
  return ArrayBuffer.isView(value) || isArrayBuffer(value);
}

const bufferOf = (source: ByteSource): ArrayBufferLike =>
  ArrayBuffer.isView(source) ? source.buffer : source;

export function checkByteSource(value: unknown, name: string): ByteSource {
  if (!isByteSource(value)) throw typeError(name, 'an ArrayBuffer, typed array or DataView', value);
  if (isArrayBuffer(bufferOf(value))) return value;
  throw new TypeError(`${name} must not be in shared memory.`);
}

/** A copy, at any length: Web Crypto lets the caller reuse a buffer as soon as the call returns. */
export function copyBytes(source: ByteSource): Bytes {
  const buffer = bufferOf(source);
  // Web IDL reads a detached buffer as empty.
  if (buffer.byteLength === 0) return new Uint8Array();
  const offset = ArrayBuffer.isView(source) ? source.byteOffset : 0;
  return copyOf(new Uint8Array(buffer, offset, source.byteLength));
}

export function readBytes(value: unknown, name: string): Bytes {
  return copyBytes(checkByteSource(value, name));
}

export const MAX_CONTEXT_BYTES = 255;

/** Empty if there is none. Its length is checked later, after the key. */
export function readContext(algorithm: unknown): Bytes {
  const context = isObject(algorithm) ? algorithm.context : undefined;
  return context === undefined ? new Uint8Array() : readBytes(context, 'algorithm.context');
}
