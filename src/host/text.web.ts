// The calls of text.ts, by a library that works whether TextDecoder is native, a polyfill or absent.
import { utf16toStringLoose } from '@exodus/bytes/utf16.js';

export {
  utf8fromStringLoose as encodeUtf8,
  utf8toString as decodeUtf8,
  utf8toStringLoose as decodeUtf8Loosely,
} from '@exodus/bytes/utf8.js';

export function decodeUtf16(bytes: Uint8Array, order: 'le' | 'be'): string {
  return utf16toStringLoose(bytes, `uint8-${order}`);
}
