// The compact form of a JWS (RFC 7515, section 7.1): header.payload.signature, each in base64url.
import { checkBytes, copyOf, isBytes, lengthOf } from '../encoding/bytes.js';
import { toStringAndWipe } from '../encoding/digits.js';
import { encodeText } from '../encoding/utf8.js';
import { wrongType } from '../errors.js';
import type { Bytes } from '../types.js';
import { decode, encodedLength, encodeInto } from './base64url.js';
import { malformed, shown } from './errors.js';
import { hasTooManyValues, parseObject } from './json.js';
import type { ProtectedHeader } from './types.js';

export const MAX_TOKEN_LENGTH = 16 * 2 ** 20;

/** A token's parts. Nothing here is verified yet. */
export interface Parts {
  header: ProtectedHeader;
  payload: Bytes;
  signature: Bytes;
  /** What the signature covers: the token up to its second dot. */
  signed: string | Uint8Array;
}

/** What a signature covers. `prefix` is the encoded header and its dot. */
export function signingInput(prefix: string, payload: Uint8Array): Uint8Array {
  const input = new Uint8Array(prefix.length + encodedLength(payload.length));
  input.set(encodeText(prefix, 'header'));
  encodeInto(payload, input.subarray(prefix.length));
  return input;
}

function textOf(token: unknown): string {
  const isText = typeof token === 'string';
  if (!isText && !isBytes(token)) throw wrongType('token', 'a string or a Uint8Array', token);
  const length = isText ? token.length : lengthOf(token);
  if (length > MAX_TOKEN_LENGTH) {
    throw malformed(`The token is too large: ${length} characters; the limit is 16 MiB.`);
  }
  return isText ? token : toStringAndWipe(copyOf(checkBytes(token, 'token')));
}

function decodePart(token: string, start: number, end: number, part: string): Bytes {
  const text = token.slice(start, end);
  const bytes = decode(text);
  if (bytes) return bytes;
  const stray = /[^\w-]/.exec(text);
  const fault = stray
    ? `it has ${shown(stray[0])} at index ${start + stray.index} of the token`
    : 'it was cut short, or its end was changed';
  const hint = /^Bearer /i.test(token) ? ' Take "Bearer " off it first.' : '';
  throw malformed(`The token's ${part} is not canonical base64url: ${fault}.${hint}`);
}

function parseHeader(bytes: Uint8Array): ProtectedHeader {
  if (hasTooManyValues(bytes)) {
    throw malformed("The token's header is over the limit of 100,000 JSON values.");
  }
  const header = parseObject(bytes, 'header');
  if (header.crit !== undefined) {
    throw malformed('The token\'s header has "crit", and this package knows no extension.');
  }
  if (typeof header.alg !== 'string' || header.alg === '') {
    throw malformed('The token\'s header has no "alg" string.');
  }
  return header as ProtectedHeader;
}

/** `detached` takes the place of the token's payload, which must then be empty. */
export function parseToken(given: unknown, detached?: Bytes): Parts {
  const token = textOf(given);
  const first = token.indexOf('.');
  const second = token.indexOf('.', first + 1);
  if (second < 0 || token.includes('.', second + 1)) {
    const got = second < 0 ? 'fewer' : 'more';
    throw malformed(`A token has three parts with dots between them; this has ${got}.`);
  }
  const header = parseHeader(decodePart(token, 0, first, 'header'));
  const signature = decodePart(token, second + 1, token.length, 'signature');
  const signed = token.slice(0, second);
  const isEmpty = second === first + 1;
  if (detached) {
    if (!isEmpty) throw malformed('options.payload is for a detached JWS, but this has a payload.');
    return { header, payload: detached, signature, signed: signingInput(signed, detached) };
  }
  if (isEmpty) {
    throw malformed('The token has no payload. If it is detached, give verifyJws options.payload.');
  }
  return { header, payload: decodePart(token, first + 1, second, 'payload'), signature, signed };
}
