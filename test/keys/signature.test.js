// importSignature: a signature file in each form that the command reads.
import { qteslaP1, qteslaP3 } from 'qtesla';
import { allSchemes, qteslaP1Ed25519 } from 'qtesla/hybrid';
import { importSignature } from 'qtesla/keys';
import { expect, test } from 'vitest';
import { ann, cy, dee, listOf } from '../support/manifests.js';

const raw = Buffer.from(await ann.sign('hello'));
const hybrid = await dee.sign('hello');

test.each([
  ['raw', raw],
  ['raw with CRLF', Buffer.concat([raw, Buffer.from('\r\n')])],
  ['an ArrayBuffer', Uint8Array.from(raw).buffer],
  ['a Blob', new Blob([raw])],
  ['wrapped base64', raw.toString('base64').replace(/.{76}/g, '$&\r\n')],
  ['base64url', raw.toString('base64url')],
  ['hex in UTF-16', Buffer.from(`\ufeff${raw.toString('hex')}`, 'utf16le')],
])('reads %s', async (_, data) => {
  const { scheme, signature } = await importSignature(data);
  expect(scheme).toBe(qteslaP1);
  expect(raw.equals(new Uint8Array(signature.buffer))).toBe(true);
});

test('gives the scheme from among those that are accepted', async () => {
  const chosen = qteslaP3.with({ threads: 1 });
  expect((await importSignature(await cy.sign(''), { schemes: [chosen] })).scheme).toBe(chosen);
  expect((await importSignature(hybrid, { schemes: allSchemes })).scheme).toBe(qteslaP1Ed25519);
});

test.each([
  ['', /0 bytes/],
  [raw.subarray(9), /2583 bytes/],
  [hybrid, /for qTESLA-p-I-Ed25519, but options\.schemes/],
  ['<!doctype html>', /web page/],
  [listOf(await ann.line('')), /list of signatures/],
  [new Blob([new Uint8Array(3 << 20)]), /over 1 MiB/],
])('names why it is no signature: %#', (data, cause) =>
  expect(importSignature(data)).rejects.toMatchObject({
    code: 'ERR_SIGNATURE_MALFORMED',
    message: expect.stringMatching(cause),
  }),
);

test.each([[5], [raw, { schemes: [] }], [raw, { scheme: qteslaP1 }]])(
  'refuses misuse: %#',
  (...args) =>
    expect(importSignature(...args)).rejects.toMatchObject({ code: 'ERR_INVALID_ARGUMENT' }),
);
