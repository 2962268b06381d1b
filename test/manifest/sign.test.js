// signManifest and addSignature, held to the format's bytes.
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { addSignature, signManifest, verifyManifest } from 'qtesla/manifest';
import { describe, expect, test } from 'vitest';
import {
  ann,
  bob,
  CONTEXT,
  cy,
  dee,
  listOf,
  maintainer,
  manifestOf,
  SIGNED,
  strangers,
} from '../support/manifests.js';

const textOf = (bytes) => Buffer.from(bytes).toString();
const refused = (promise, code, message = '') =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });

describe('signManifest', () => {
  test.each([ann, dee])('writes the format, from files in any order: %#', async (key) => {
    const files = [
      ['__proto__', ''],
      ['sub/b', 'beta'],
      ['\uff21', 'wide'],
      ['😀', 'smile'],
    ];
    const forms = [
      String,
      (text) => new Blob([text]),
      (text) => Readable.from([Buffer.from(text)]),
      Buffer.from,
    ];
    const given = new Map(files.map(([path, text], i) => [path, forms[i](text)]).reverse());
    const steps = [];
    const options = {
      comment: 'app 2.0.1',
      context: 'app',
      onProgress: (done) => steps.push(done),
    };
    const { manifest, signature } = await signManifest(given, key.signer, options);
    expect(textOf(manifest).replace(/(?<=signed: ).*/, SIGNED)).toBe(manifestOf(key, files));
    expect(await key.verifier.verify(signature, manifest, { context: `${CONTEXT} app` })).toBe(
      true,
    );
    expect(steps).toEqual([5, 9, 13, 13]);
    expect(manifest.buffer.byteLength).toBe(manifest.length);
  });

  test('any paths that it takes come back, in the order of their bytes', async () => {
    const unit = fc.constantFrom(...'a\\nr\n\r :#.é\u2028\ue000\uffff😀', '/x');
    const path = fc.string({ unit, maxLength: 4 }).map((rest) => `p${rest}`);
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(path, { minLength: 1 }), async (paths) => {
        const { manifest, signature } = await signManifest(
          paths.map((one) => [one, one]),
          ann.signer,
        );
        const release = await verifyManifest(manifest, signature, ann.verifier);
        expect(release.paths).toEqual(
          paths
            .map((one) => Buffer.from(one))
            .sort(Buffer.compare)
            .map(String),
        );
        for (const one of paths) await release.verifyFile(one, one);
      }),
    );
  });

  test('asks a generator for one file at a time', async () => {
    function* files() {
      for (const path of 'ab') {
        const stream = Readable.from([Buffer.from(path)]);
        yield [path, stream];
        expect(stream.readableEnded).toBe(true);
      }
    }
    expect(textOf((await signManifest(files(), ann.signer)).manifest)).toMatch(/ a\n.* b\n$/);
  });

  test('hears a stream that fails before its turn', async () => {
    const files = [
      ['a', new Uint8Array(1 << 24)],
      ['b', createReadStream('no such file')],
    ];
    await refused(signManifest(files, ann.signer), 'ENOENT');
  });

  test.each([
    [[], {}, /empty/],
    [{ a: 'alpha' }, {}, /iterable/],
    [['ab'], {}, /files\[0\] must be a \[path, message\] pair/],
    [[['a', 5]], {}, /files\[0\]\[1\]/],
    [
      [
        ['a', ''],
        ['a', ''],
      ],
      {},
      /files\[1\].*twice/,
    ],
    ...['', '-', '/a', '../a', './a', 'a//b', 'a/', 'a\0', '\ud800'].map((path) => [
      [[path, '']],
      {},
      /names/,
    ]),
    [[['a', '']], { comment: 'one\ntwo' }, /one line/],
    [[['a', '']], { comment: 'x'.repeat(64 << 20) }, /64 MiB/],
    [[['a', '']], { context: undefined }, /context/],
    [[['a', '']], { context: '' }, /context/],
  ])('refuses misuse: %#', (files, options, message) =>
    refused(signManifest(files, ann.signer, options), 'ERR_INVALID_ARGUMENT', message),
  );

  test('stops for a signal or a destroyed signer', async () => {
    const [signal, { signer }] = [AbortSignal.abort(), await maintainer()];
    await expect(signManifest([['a', '']], signer, { signal })).rejects.toBe(signal.reason);
    await signer.destroy();
    await refused(signManifest([['a', '']], signer), 'ERR_DESTROYED');
  });
});

describe('addSignature', async () => {
  const TEXT = manifestOf(ann);
  const LONE = await ann.sign(TEXT);
  const armored = Buffer.from(LONE).toString('base64');
  const namesIn = (list) => textOf(list).match(/^SHA256:\S+/gm);

  test.each([[LONE], [armored]])('turns a lone signature into the first line: %#', async (lone) => {
    let list = lone;
    for (const { signer } of [dee, cy, bob]) list = await addSignature(TEXT, list, signer);
    expect(textOf(list).startsWith(listOf(`${ann.name} ${armored}`))).toBe(true);
    expect(namesIn(list)).toEqual([ann, dee, cy, bob].map(({ name }) => name));
    const verifiers = [ann, bob, cy, dee].map(({ verifier }) => verifier);
    await verifyManifest(TEXT, list, verifiers, { threshold: 4 });
  });

  test('a key that signs again replaces its line, and no other is checked', async () => {
    const [stranger] = strangers(1);
    const before = listOf(`${bob.name} AAAA`, stranger).replaceAll('\n', '\r\n');
    const list = await addSignature(TEXT, before, bob.signer, { context: 'app' });
    expect(textOf(list).split('\n').slice(2)).toEqual([stranger, '']);
    await verifyManifest(TEXT, list, bob.verifier, { context: 'app' });
  });

  test("stays a lone signature while only the manifest's key has signed", async () => {
    for (const before of [LONE, listOf(`${ann.name} AAAA`)]) {
      const signature = await addSignature(TEXT, before, ann.signer);
      expect(await ann.verifier.verify(signature, TEXT, { context: CONTEXT })).toBe(true);
    }
    expect(namesIn(await addSignature(TEXT, listOf(`${bob.name} AAAA`), bob.signer))).toEqual([
      bob.name,
    ]);
  });

  test('writes a 64th line, and no 65th', async () => {
    const full = await addSignature(TEXT, listOf(...strangers(63)), bob.signer);
    expect(namesIn(await addSignature(TEXT, full, bob.signer))).toHaveLength(64);
    await refused(addSignature(TEXT, full, cy.signer), 'ERR_MANIFEST_SIGNATURE', /full/);
  });

  test('refuses what is no manifest, no signature file or no signer', async () => {
    await refused(addSignature('pay 100\n', LONE, bob.signer), 'ERR_MANIFEST_MALFORMED');
    await refused(addSignature(TEXT, LONE.subarray(9), bob.signer), 'ERR_MANIFEST_SIGNATURE');
    await refused(addSignature(TEXT, LONE, bob.secretKey), 'ERR_INVALID_ARGUMENT');
  });
});
