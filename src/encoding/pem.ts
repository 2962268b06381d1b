// PEM in the strict form of RFC 7468: one block, in lines of 64 digits that each end in LF.
import { encodeBase64 } from './base64.js';

const LINE_LENGTH = 64;

export function encodePem(label: string, bytes: Uint8Array): string {
  const digits = encodeBase64(bytes);
  let body = '';
  for (let at = 0; at < digits.length; at += LINE_LENGTH) {
    body += `${digits.slice(at, at + LINE_LENGTH)}\n`;
  }
  return `-----BEGIN ${label}-----\n${body}-----END ${label}-----\n`;
}
