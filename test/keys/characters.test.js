// Key files that have characters outside ASCII, in each encoding.
import { qteslaP1 } from 'qtesla';
import { exportKey, importKey } from 'qtesla/keys';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/keys.js';

const { secretKey } = await qteslaP1.generateKeyPair({ seed: new Uint8Array(32).fill(1) });
const [pem, jwk] = [await exportKey(secretKey, 'pem'), await exportKey(secretKey, 'jwk')];
const base64 = Buffer.from(secretKey).toString('base64');
const lines = pem.trim().split('\n');
// In UTF-16, these have the bytes of a quote, a backslash, braces and control characters.
const PROSE = 'Тест 签名 検索 作業 ключ 🔑';

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-16LE': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(text, 'utf16le').swap16(),
};

describe.each(Object.entries(ENCODINGS))('%s', (_encoding, encode) => {
  test.each(
    Object.entries({
      'curly quotes round PEM': `“${pem}”`,
      'curly quotes round each line': lines.map((line) => `‘${line}’`).join(' +\n'),
      'curly quotes round base64': `KEY=„${base64}“`,
      'curly quotes in a JWK': JSON.stringify(jwk).replace(/"(.*?)"/g, '“$1”'),
      'typographic spaces': lines.join('\xa0\u2003\u2007\u2009'),
      'rare spaces in a JWK': JSON.stringify(jwk, null, '\u3000\u202f'),
      'a JWK with prose, in a variable': `KEY='${JSON.stringify({ kid: PROSE, ...jwk })}'`,
      'invisible characters': `${base64.slice(0, 99)}\u200b\xad\ufeff\u200e${base64.slice(99)}`,
      'prose round PEM': `${PROSE}\n${pem}${PROSE}`,
      'prose round base64': `${PROSE}\n${base64}\n${PROSE}`,
      "prose in a JWK's members": JSON.stringify({ kid: PROSE, ...jwk, [PROSE]: [PROSE] }, null, 2),
      'prose in a JWK Set': JSON.stringify({ keys: [{ ...jwk, kid: PROSE }] }),
      "PEM in a JWK's member": JSON.stringify({ ...jwk, note: `“${pem}”` }),
    }),
  )('%s', async (_name, text) => {
    for (const mark of ['', '\ufeff']) {
      expect((await importKey(encode(mark + text))).key).toEqual(secretKey);
    }
  });

  // In UTF-16, these have the bytes of '0', '/', '(', ')' and '_'.
  test.each([
    ['PEM', lines.join('\u3000\u202f\u2028\u2029\u205f\u1680\u2060')],
    ['base64', base64.replace(/.{76}/g, '$&\u2028\u3000\u3000')],
  ])('rare spaces in %s', async (_form, text) => {
    expect((await importKey(encode(text))).key).toEqual(secretKey);
  });

  test('a damaged secret JWK is not taken for a public one', async () => {
    const { priv, ...rest } = jwk;
    const json = JSON.stringify({ kid: PROSE, ...jwk });
    for (const text of [
      json.slice(0, json.indexOf('priv')),
      JSON.stringify({ priv, ...rest }).slice(99),
      ...['priv":', '"priv:', '"priv"', '"prix:'].map((damaged) =>
        json.replace('"priv":', damaged),
      ),
    ]) {
      await refusal(importKey(encode(text)), /not valid JSON/);
    }
  });
});

test('Windows-1252', async () => {
  const text = `\x93${pem.replaceAll('-----', '\x97\x96').replaceAll('\n', '\xa0')}\x94`;
  expect((await importKey(Buffer.from(text, 'latin1'))).key).toEqual(secretKey);
});

test('a file that was added to in another encoding', async () => {
  const added = (text, more, encoding) =>
    Buffer.concat([Buffer.from(text), Buffer.from(more, encoding)]);
  for (const file of [
    added(`“${base64}”\n`, 'Grüße', 'latin1'),
    added(pem, `\ufeff${PROSE}`, 'utf16le'),
    added('# key\n', `\ufeff${pem}`, 'utf16le'),
  ]) {
    expect((await importKey(file)).key).toEqual(secretKey);
  }
  await refusal(importKey(added(pem, `\ufeff${pem}`, 'utf16le')), /several keys/);
  const bothOrders = [ENCODINGS['UTF-16LE'](pem + ' '.repeat(1e5)), ENCODINGS['UTF-16BE'](pem)];
  await refusal(importKey(Buffer.concat(bothOrders)), /several keys/);
});

test('UTF-16 that has lost its last NUL', async () => {
  const file = Buffer.from(JSON.stringify(jwk), 'utf16le').subarray(0, -1);
  expect((await importKey(file)).key).toEqual(secretKey);
});
