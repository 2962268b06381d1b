import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeBase64Url, encodeBase64, encodeBase64Url } from '../../src/encoding/base64.ts';
import { decodeHex } from '../../src/encoding/hex.ts';
import { encodePem } from '../../src/encoding/pem.ts';

test("base64, base64url and hex agree with Node's", () => {
  const agree = (bytes) => {
    const [base64, url, hex] = ['base64', 'base64url', 'hex'].map((name) =>
      Buffer.from(bytes).toString(name),
    );
    expect([encodeBase64(bytes), encodeBase64Url(bytes)]).toEqual([base64, url]);
    expect(decodeBase64Url(url)).toEqual(bytes);
    expect(decodeHex(hex)).toEqual(bytes);
    expect(decodeHex(hex.toUpperCase())).toEqual(bytes);
  };
  fc.assert(fc.property(fc.uint8Array({ maxLength: 200, size: 'max' }), agree));
});

test.each(['A', 'AAAAA', 'AA==', 'AB', 'AAB', 'AA+/', 'AA A', 'AAA\n', 'AAA\u0141'])(
  '%j is not base64url',
  (text) => expect(decodeBase64Url(text)).toBeUndefined(),
);

test('spare bits pass only on request', () => {
  expect(decodeBase64Url('AB', 'any')).toEqual(Uint8Array.of(0));
});

test.each(['0', '000', '0g', '0x00', '00 1'])('%j is not hex', (text) =>
  expect(decodeHex(text)).toBeUndefined(),
);

test('PEM has one form', () => {
  const pem = encodePem('DATA', new Uint8Array(49));
  expect(pem).toBe(`-----BEGIN DATA-----\n${'A'.repeat(64)}\nAA==\n-----END DATA-----\n`);
});
