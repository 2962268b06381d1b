// Base64url by table, several times as fast as encoding/base64.ts, which hides a secret key's
// digits from the cache. A token holds no secret key.
import { decodeUtf8, encodeUtf8 } from '../internal/index.js';
import type { Bytes } from '../types.js';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** For each byte, the digit's value or -1. */
const VALUES = /* @__PURE__ */ Int8Array.from({ length: 256 }, (_, code) =>
  DIGITS.indexOf(String.fromCharCode(code)),
);

export const encodedLength = (bytes: number): number => Math.ceil((bytes * 4) / 3);

/** Writes the ASCII digits of `bytes` to `out`, which has exactly `encodedLength` places. */
export function encodeInto(bytes: Uint8Array, out: Uint8Array): void {
  for (let from = 0, to = 0; from < bytes.length; from += 3) {
    const group =
      ((bytes[from] ?? 0) << 16) | ((bytes[from + 1] ?? 0) << 8) | (bytes[from + 2] ?? 0);
    for (let shift = 18; shift >= 0 && to < out.length; shift -= 6) {
      out[to++] = DIGITS.charCodeAt((group >> shift) & 63);
    }
  }
}

export function encode(bytes: Uint8Array): string {
  const digits = new Uint8Array(encodedLength(bytes.length));
  encodeInto(bytes, digits);
  return decodeUtf8(digits);
}

/** Takes only what `encode` writes: no padding, no white space and no spare bit set. */
export function decode(text: string): Bytes | undefined {
  const leftOver = text.length % 4;
  if (leftOver === 1) return undefined;
  const codes = encodeUtf8(text); // the first character that is not ASCII gives one over 127
  const valueAt = (at: number): number => VALUES[codes[at] as number] as number;
  const bytes = new Uint8Array((text.length * 3) >>> 2);
  let at = 0;
  let length = 0;
  // Four digits give 24 bits. A -1 among them makes the group negative.
  for (const end = text.length - leftOver; at < end; at += 4) {
    const group =
      (valueAt(at) << 18) | (valueAt(at + 1) << 12) | (valueAt(at + 2) << 6) | valueAt(at + 3);
    if (group < 0) return undefined;
    bytes[length++] = group >> 16;
    bytes[length++] = group >> 8;
    bytes[length++] = group;
  }
  // Two digits give a byte and four spare bits, and three give two bytes and two.
  let last = 0;
  for (; at < text.length; at++) last = (last << 6) | valueAt(at);
  let bits = 6 * leftOver;
  for (; bits >= 8; bits -= 8) bytes[length++] = last >> (bits - 8);
  const spare = last & ((1 << bits) - 1);
  return last >= 0 && spare === 0 ? bytes : undefined;
}
