// Base64 and base64url (RFC 4648) by arithmetic: a table's address would depend on the secret.
import type { Bytes } from '../types.js';
import { decodeDigits, rangeMask, type SpareBits, toStringAndWipe } from './digits.js';

const [A, Z, a, z, ZERO, NINE] = [0x41, 0x5a, 0x61, 0x7a, 0x30, 0x39];
const [PLUS, SLASH, MINUS, UNDERSCORE] = [0x2b, 0x2f, 0x2d, 0x5f];

function encode(bytes: Uint8Array, digit62: number, digit63: number): string {
  const codes = new Uint8Array(Math.ceil((bytes.length * 8) / 6));
  for (let i = 0; i < codes.length; i++) {
    const at = (6 * i) >> 3;
    const pair = ((bytes[at] ?? 0) << 8) | (bytes[at + 1] ?? 0);
    const value = (pair >> (10 - ((6 * i) & 7))) & 63;
    codes[i] =
      (rangeMask(value, 0, 25) & (value + A)) |
      (rangeMask(value, 26, 51) & (value - 26 + a)) |
      (rangeMask(value, 52, 61) & (value - 52 + ZERO)) |
      (rangeMask(value, 62, 62) & digit62) |
      (rangeMask(value, 63, 63) & digit63);
  }
  return toStringAndWipe(codes);
}

/** A digit's value, or -1. */
function digitValue(code: number, digit62: number, digit63: number): number {
  const plusOne =
    (rangeMask(code, A, Z) & (code - A + 1)) |
    (rangeMask(code, a, z) & (code - a + 27)) |
    (rangeMask(code, ZERO, NINE) & (code - ZERO + 53)) |
    (rangeMask(code, digit62, digit62) & 63) |
    (rangeMask(code, digit63, digit63) & 64);
  return plusOne - 1;
}

/** The value of a base64 digit, or -1. */
export function base64Value(code: number): number {
  return digitValue(code, PLUS, SLASH);
}

/** The value of a base64url digit, or -1. */
export function base64UrlValue(code: number): number {
  return digitValue(code, MINUS, UNDERSCORE);
}

/** With padding. */
export function encodeBase64(bytes: Uint8Array): string {
  return encode(bytes, PLUS, SLASH).padEnd(4 * Math.ceil(bytes.length / 3), '=');
}

/** Without padding. */
export function encodeBase64Url(bytes: Uint8Array): string {
  return encode(bytes, MINUS, UNDERSCORE);
}

/** Takes only what `encodeBase64Url` writes, unless `spareBits` is 'any'. Otherwise undefined. */
export function decodeBase64Url(text: string, spareBits?: SpareBits): Bytes | undefined {
  return decodeDigits(text, 6, base64UrlValue, spareBits);
}

export function withoutPadding(text: string): string {
  return text.slice(0, text.endsWith('==') ? -2 : text.endsWith('=') ? -1 : text.length);
}
