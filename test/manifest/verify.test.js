// verifyManifest: who counts, what a list may look like, and the options that decide trust.
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { qteslaP1 } from 'qtesla';
import { allSchemes } from 'qtesla/hybrid';
import { exportKey, importKey } from 'qtesla/keys';
import { verifyManifest } from 'qtesla/manifest';
import { describe, expect, test } from 'vitest';
import { inProject } from '../../scripts/lib/project.mjs';
import {
  ann,
  bob,
  CONTEXT,
  cy,
  dee,
  listOf,
  manifestOf,
  SIGNED,
  strangers,
} from '../support/manifests.js';

const TEXT = manifestOf(ann);
const LONE = await ann.sign(TEXT);
const [A, B, C, D] = await Promise.all([ann, bob, cy, dee].map(({ line }) => line(TEXT)));
const ALL = [ann, bob, cy, dee].map(({ verifier }) => verifier);

const signersOf = async (signature, verifiers = ALL, options = {}) =>
  (await verifyManifest(TEXT, signature, verifiers, options)).signers;
const refused = (promise, code, message) =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
const unsigned = (promise, message) => refused(promise, 'ERR_MANIFEST_SIGNATURE', message);

test.each([
  ['bytes', (bytes) => bytes],
  ['ArrayBuffers', (bytes) => Uint8Array.from(bytes).buffer],
  ['strings', (bytes) => bytes.toString()],
  ['Blobs', (bytes) => new Blob([bytes])],
])('takes the two files as %s', async (_, form) => {
  const files = [TEXT, listOf(A)].map((text) => form(Buffer.from(text)));
  expect(await verifyManifest(...files, ann.verifier)).toEqual({
    signed: new Date(SIGNED),
    comment: 'app 2.0.1',
    paths: ['a'],
    signers: [ann.name],
    verifyFile: expect.any(Function),
  });
});

test('captures its arguments at the call, a long manifest too', async () => {
  const manifest = Buffer.from(manifestOf(ann, undefined, 'x'.repeat(2 << 20)));
  const [signature, keys, notBefore] = [await ann.sign(manifest), [ann.verifier], new Date(0)];
  const pending = verifyManifest(manifest, signature, keys, { notBefore });
  for (const changed of [manifest, signature, keys]) changed.fill(0);
  notBefore.setFullYear(3000);
  expect((await pending).signers).toEqual([ann.name]);
});

test.each([
  ['p-I', 'bouncy-castle/p-I.public.pem'],
  ['p-III', 'bouncy-castle/p-III.public.pem'],
  ['hybrid', 'manifests/hybrid.pub'],
])('the manifest %s of commit 8bb0920 verifies', async (name, keyFile) => {
  const read = (path) => readFileSync(inProject('test/vectors', path));
  const { scheme, key } = await importKey(read(keyFile), { schemes: allSchemes });
  const files = ['', '.sig'].map((end) => read(`manifests/${name}${end}`));
  const release = await verifyManifest(...files, await scheme.verifier(key));
  expect(release.paths).toEqual(['a', 'sub/b']);
  await release.verifyFile('sub/b', 'beta');
});

describe('counting', () => {
  test('gives every key that signed, of any scheme, in the order given', async () => {
    const names = [ann, bob, cy, dee].map(({ name }) => name);
    expect(await signersOf(listOf(D, C, B, A))).toEqual(names);
    expect(await signersOf(listOf(D, C, B, A), ALL, { threshold: 4 })).toEqual(names);
    await unsigned(
      signersOf(listOf(A, D, C), ALL, { threshold: 4 }),
      /3 of the 4 keys have.*4 must/,
    );
  });

  test('one key counts once, in whatever form it is given', async () => {
    const { key } = await importKey(await exportKey(ann.publicKey, 'jwk'));
    const twice = [
      ann.verifier,
      ann.verifier,
      await qteslaP1.with({ backend: 'wasm' }).verifier(key),
    ];
    for (const signature of [LONE, listOf(A)]) {
      expect(await signersOf(signature, twice)).toEqual([ann.name]);
      await refused(
        signersOf(signature, twice, { threshold: 2 }),
        'ERR_INVALID_ARGUMENT',
        /distinct keys is 1/,
      );
      await unsigned(
        signersOf(signature, [...twice, bob.verifier], { threshold: 2 }),
        /1 of the 2 keys has/,
      );
    }
  });

  test("a signature under another's fingerprint counts for neither", async () => {
    const moved = A.replace(ann.name, bob.name);
    await unsigned(signersOf(listOf(moved)), /0 of the 4.*invalid signature for SHA256:/);
    await unsigned(signersOf(listOf(A, moved), ALL, { threshold: 2 }), /1 of the 4/);
    await unsigned(
      signersOf(listOf(A.replace(/\S+/, strangers(1)[0].split(' ')[0]))),
      /0 of the 4/,
    );
  });

  test.each([
    ['from another manifest', () => bob.line(manifestOf(ann, undefined, 'app 2.0.0'))],
    ['with another context', () => bob.line(TEXT, `${CONTEXT} other`)],
    ['that signs it as a file', () => bob.line(TEXT, '')],
    ['that is cut short', () => B.slice(0, -4)],
  ])('a line %s does not count, and does not stop the others', async (_, make) => {
    const list = listOf(await make(), A);
    expect(await signersOf(list)).toEqual([ann.name]);
    await unsigned(signersOf(list, ALL, { threshold: 2 }), /1 of the 4 keys has/);
  });

  test("an untrusted signer's manifest is good with a trusted co-signature, and only so", async () => {
    expect(await signersOf(listOf(A, B), bob.verifier)).toEqual([bob.name]);
    await unsigned(signersOf(LONE, bob.verifier), /0 of 1 key/);
    await unsigned(
      signersOf(listOf(A, B), [bob.verifier, cy.verifier], { threshold: 2 }),
      /1 of the 2/,
    );
  });

  test("a lone signature must be by the manifest's key", async () => {
    await refused(signersOf(await bob.sign(TEXT)), 'ERR_MANIFEST_MALFORMED', /another key/);
  });
});

describe('a list', () => {
  const list = listOf(A, B);

  test.each([
    ['CRLF', list.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\ufeff${list}`],
    ['blank lines', `\n \n${list.replaceAll('\n', '\n\r\n')}`],
    ["spaces at its lines' ends", `  ${list.replaceAll('\n', ' \t\r\n ')}`],
    ['no last line end', list.trimEnd()],
    ['64 lines', listOf(...strangers(62), A, B)],
  ])('is read with %s', async (_, text) => {
    expect(await signersOf(text)).toEqual([ann.name, bob.name]);
  });

  test.each([
    ['65 lines', listOf(A, ...strangers(64)), /over 64 signatures/],
    ['no line', listOf(), /no signature/],
    ['one key twice', listOf(A, B, A), /line 4 .* a second time/],
    ['another version', list.replace('signatures 1', 'signatures 2'), /line 1 /],
    ['a comment', listOf(A, '# bob', B), /line 3 /],
    ['a second header', list + listOf(C), /line 4 /],
    ['two spaces', listOf(A, B.replace(' ', '  ')), /line 3 /],
    ['a tab between', listOf(A, B.replace(' ', '\t')), /line 3 /],
    ['no padding', listOf(A, D.replace(/=+$/, '')), /padded base64/],
    ['spare bits', listOf(A, `${bob.name} AB==`), /padded base64/],
    ['base64url', listOf(A, `${bob.name} AA-_`), /padded base64/],
    ['a short fingerprint', listOf(A, B.replace(/. /, ' ')), /line 3 /],
    ['CR alone', list.replaceAll('\n', '\r'), /stray CR/],
    ['UTF-16', Buffer.from(`\ufeff${list}`, 'utf16le'), /UTF-16/],
    ['over 1 MiB', list + '\n'.repeat(1 << 20), /over 1 MiB/],
    ['no header', `${A}\n`, /can't be read/],
    ['nothing', '', /0 bytes/],
    ['a web page', '<!doctype html>', /web page/],
  ])('is refused whole for %s', (_, text, cause) => unsigned(signersOf(text), cause));
});

describe('the manifest', () => {
  test('is judged by its signature first, and nothing unsigned is shown', async () => {
    const broken = manifestOf(ann, [['../\x1b[2J', '']]);
    await unsigned(verifyManifest(broken, LONE, ALL, { notBefore: new Date(2e12) }), /^[^/]*$/);
    await refused(
      verifyManifest(broken, await ann.sign(broken), ALL),
      'ERR_MANIFEST_MALFORMED',
      /line 5 names \.\.\/\\u001b/,
    );
    await unsigned(verifyManifest(TEXT.replaceAll('\n', '\r\n'), LONE, ALL), /has changed/);
  });

  test('is refused over 64 MiB', async () => {
    const large = new Uint8Array((64 << 20) + 1);
    for (const manifest of [large, new Blob([large])]) {
      await refused(verifyManifest(manifest, LONE, ALL), 'ERR_MANIFEST_MALFORMED', /64 MiB/);
    }
    await unsigned(verifyManifest(large.subarray(1), LONE, ann.verifier), /0 of/);
  });
});

describe('options', () => {
  test('notBefore takes the same release again, and no earlier one', async () => {
    const time = Date.parse(SIGNED);
    const foreign = runInNewContext(`new Date(${time})`);
    expect(await signersOf(LONE, ALL, { notBefore: foreign })).toEqual([ann.name]);
    await refused(
      signersOf(LONE, ALL, { notBefore: new Date(time + 1) }),
      'ERR_MANIFEST_TOO_OLD',
      SIGNED,
    );
  });

  test("a context makes one product's release void as another's", async () => {
    const context = `${'é'.repeat(118)}!`;
    const signature = await ann.sign(TEXT, `${CONTEXT} ${context}`);
    expect(await signersOf(signature, ALL, { context })).toEqual([ann.name]);
    expect(await signersOf(signature, ALL, { context: Buffer.from(context) })).toEqual([ann.name]);
    await unsigned(signersOf(signature), /context/);
    await unsigned(signersOf(signature, ALL, { context: 'other' }), /context/);
    await unsigned(signersOf(LONE, ALL, { context }), /context/);
  });

  test.each([
    ...[0, -1, 5, 1.5, Number.NaN, '2', null, undefined].map((value) => ['threshold', value]),
    ...[undefined, null, 0, SIGNED, new Date(Number.NaN)].map((value) => ['notBefore', value]),
    ...[undefined, null, '', new Uint8Array(), 'é'.repeat(119), '\ud800'].map((value) => [
      'context',
      value,
    ]),
    ['treshold', 2],
  ])('%s is refused: %#', (name, value) =>
    refused(signersOf(LONE, ALL, { [name]: value }), 'ERR_INVALID_ARGUMENT', name),
  );

  test.each([
    [TEXT, LONE, [], /verifiers is empty/],
    [TEXT, LONE, ann.publicKey, /scheme\.verifier/],
    [TEXT, LONE, [ann.verifier, ann.signer], /verifiers\[1\]/],
    [TEXT, LONE, qteslaP1, /verifiers must/],
    [Promise.resolve(TEXT), LONE, ALL, /manifest must.*await/],
    [TEXT, new Response(LONE), ALL, /signature must.*Response/],
  ])('a wrong argument is named: %#', (manifest, signature, verifiers, message) =>
    refused(verifyManifest(manifest, signature, verifiers), 'ERR_INVALID_ARGUMENT', message),
  );
});
