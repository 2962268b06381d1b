// Several signers of a manifest, its context, and keys that are named by fingerprint or certificate.
import * as fs from 'node:fs';
import { signJwt } from 'qtesla/jwt';
import { exportKey, fingerprint, importCertificateKey } from 'qtesla/keys';
import { describe, expect, test } from 'vitest';
import { inProject } from '../../scripts/lib/project.mjs';
import { workspace } from '../support/cli.js';
import { thinned } from '../support/full.js';
import { ann, bob, CONTEXT, dee, listOf, manifestOf, strangers } from '../support/manifests.js';

const TEXT = manifestOf(ann);
const [A, B] = [await ann.line(TEXT), await bob.line(TEXT)];
const FILES = {
  M: TEXT,
  'M.sig': await ann.sign(TEXT),
  'ann.jwk': JSON.stringify(await exportKey(ann.publicKey, 'jwk')),
};
for (const [name, { publicKey, secretKey }] of Object.entries({ ann, bob, dee })) {
  FILES[`${name}.pub`] = await exportKey(publicKey, 'pem');
  FILES[`${name}.key`] = await exportKey(secretKey, 'pem');
}
const released = (files) => workspace({ ...FILES, ...files });
const ADD = 'sign --manifest M --add --key';
const BOTH = 'verify --manifest M --pub ann.pub --pub bob.pub';
const VECTORS = inProject('test/vectors');

describe('commit 8bb0920', () => {
  const stored = (name) => fs.readFileSync(`${VECTORS}/manifests/${name}`);

  test('wrote manifests that verify', async () => {
    const { run } = workspace();
    const args = ['--pub', `${VECTORS}/manifests/hybrid.pub`, '--pub', 'k.pub', '--manifest'];
    for (const name of ['p-I', 'hybrid']) {
      expect((await run(['verify', ...args, `${VECTORS}/manifests/${name}`])).status).toBe(0);
    }
  });

  test('wrote what one signer with no context still writes', async () => {
    const { run, text } = workspace({ 'sub/b': 'beta' });
    await run([...'sign --key k.key --manifest M sub a --comment'.split(' '), 'app 2.0.1 é']);
    await run(`${ADD} k.key`);
    const timeless = (manifest) => `${manifest}`.replace(/\d{4}-\S+Z\n/, '');
    expect(timeless(text('M'))).toBe(timeless(stored('p-I')));
    const asFile = await run([...'verify --pub k.pub M --context'.split(' '), CONTEXT]);
    expect(asFile).toMatchObject({ status: 0, stdout: 'M: OK\n' });
  });
});

describe('sign --add', () => {
  test('shows the comment, checks the files, and keeps the other signatures', async () => {
    const { run, text, added } = released();
    expect(await run(`${ADD} bob.key`)).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(
        /Comment: {2}app 2\.0\.1\na: OK\n.*\nM: signed, M\.sig has 2 signatures\n$/,
      ),
    });
    expect(await run(`${ADD} dee.key --quiet --armor`)).toMatchObject({ status: 0, stdout: '' });
    expect([text('M'), added()]).toEqual([TEXT, []]);
    const { status, stdout } = await run(`${BOTH} --pub dee.pub --threshold 3`);
    expect([status, stdout.match(/(?<=Key: +)\w+/g)]).toEqual([0, ['ann', 'bob', 'dee']]);
  });

  test.each(
    thinned([
      [{ a: 'changed' }, '', 1, /no signature was added/],
      [{ M: manifestOf(ann, [['absent', '']]) }, '', 1, /no signature was added/],
      [{ M: 'pay 100\n' }, '', 2, /M is no valid manifest: line 1/],
      [{ 'M.sig': listOf(...strangers(64)) }, '', 2, /list is full/],
      [{ 'M.sig': 'junk' }, '', 2, /can't add to M\.sig/],
      [{ 'M.sig.lock': '' }, '', 2, /another command is writing it.*remove M\.sig\.lock/],
      [{}, ' a', 2, /takes no PATH/],
      [{}, ' --comment new', 2, /can't go with --comment/],
    ]),
  )('writes nothing: %#', async (files, more, status, message) => {
    const { run, read, added } = released(files);
    const before = read('M.sig');
    expect(await run(`${ADD} bob.key${more}`)).toMatchObject({
      status,
      stderr: expect.stringMatching(message),
    });
    expect([read('M.sig'), added()]).toEqual([before, []]);
  });

  test.each(['M', 'M.sig'])(
    'loses nothing if another command writes %s meanwhile',
    async (name) => {
      const hook = `const fs = require('node:fs'), real = fs.openSync;
      fs.openSync = (path, ...rest) => {
        if (path === 'M.sig.lock') fs.writeFileSync('${name}', 'theirs');
        return real(path, ...rest);
      };
      require('node:module').syncBuiltinESMExports();`;
      const { run, text, added } = released({ 'hook.cjs': hook });
      const result = await run(`${ADD} bob.key`, { env: { NODE_OPTIONS: '--require ./hook.cjs' } });
      expect(result).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/has just changed/),
      });
      expect([text(name), added()]).toEqual(['theirs', []]);
    },
  );
});

test.each([
  [{}, 'ann', []],
  [{}, 'bob', [ann.name]],
  [{ 'M.sig': listOf(A, B) }, 'ann', [bob.name]],
  [{ 'M.sig': listOf(A, '# bob', B, B) }, 'ann', [bob.name]],
  [{ M: `\ufeff${TEXT.replaceAll('\n', '\r\n')}` }, 'bob', [ann.name]],
])(
  "signing afresh warns of each other key's signature that it drops: %#",
  async (files, key, names) => {
    const { status, stderr } = await released(files).run(
      `sign --manifest M a --quiet --key ${key}.key`,
    );
    expect([status, stderr.match(/SHA256:[\w+/]+/g) ?? []]).toEqual([0, names]);
  },
);

test('signing a manifest as a file warns, with a context too', async () => {
  const { stderr } = await released().run('sign --key bob.key M --context app');
  expect(stderr).toMatch(/warning: M is a manifest, but now has an ordinary signature/);
});

test('a path such as __proto__ is only a name, and a cut or longer file has changed', async () => {
  const names = ['__proto__', 'constructor', 'toString'];
  const M = manifestOf(ann, [...names.map((name) => [name, 'alpha']), ['valueOf', '']]);
  const files = { M, 'M.sig': await ann.sign(M), constructor: 'alph', toString: 'alpha\n' };
  const { run } = released({ ...files, ['__proto__']: 'alpha' });
  const { status, stdout } = await run(`${BOTH} --json`);
  const statuses = JSON.parse(stdout).files.map((file) => file.status);
  expect([status, statuses]).toEqual([1, ['good', 'changed', 'changed', 'missing']]);
});

describe('verify --threshold', async () => {
  const elsewhere = await bob.line(manifestOf(ann, undefined, 'app 2.0.0'));
  const invalid = /warning: M\.sig has an invalid signature for bob\.pub/;

  test.each([
    ['a list saved with CRLF', listOf(A, B).replaceAll('\n', '\r\n'), '--threshold 2', 0, /a: OK/],
    [
      'one key twice',
      listOf(A),
      '--pub ann.jwk --threshold 2',
      1,
      /1 of the 2 keys has signed it, and 2 must/,
    ],
    [
      "a signature under another's fingerprint",
      listOf(A, A.replace(ann.name, bob.name)),
      '--threshold 2',
      1,
      invalid,
    ],
    ['a line from another manifest', listOf(A, elsewhere), '--threshold 1', 0, invalid],
    ['65 lines', listOf(A, ...strangers(64)), '--threshold 1', 1, /over 64 signatures/],
    ['a threshold of 0', listOf(A, B), '--threshold 0', 2, /from 1 to/],
    [
      'one above the keys',
      listOf(A, B),
      '--pub ann.jwk --threshold 3',
      2,
      /distinct keys, which is 2/,
    ],
    ["only others' lines", listOf(...strangers(2)), '--quiet', 1, /no line for a key that counts/],
  ])('%s', async (_, list, more, expected, message) => {
    const { status, stdout, stderr } = await released({ 'M.sig': list }).run(`${BOTH} ${more}`);
    expect([status, stdout + stderr]).toEqual([expected, expect.stringMatching(message)]);
    expect(stdout.includes('app 2.0.1')).toBe(status === 0);
  });

  test('--json gives the keys that verified, of which none need have made the manifest', async () => {
    const { run } = released({ 'M.sig': listOf(A, B) });
    const json = async (more) =>
      JSON.parse(
        (await run(`verify --manifest M --json --pub bob.pub --pub dee.pub${more}`)).stdout,
      );
    const key = { source: 'bob.pub', fingerprint: bob.name };
    expect(await json('')).toMatchObject({ ok: true, manifest: { key, keys: [key] } });
    expect(await json(' --threshold 2')).toMatchObject({
      ok: false,
      manifest: { status: 'invalid', key: null, keys: [key], comment: null },
      files: [],
    });
  });
});

test('a manifest with --context verifies with that alone', async () => {
  const { run, read } = released();
  await run('sign --key ann.key --manifest M a --context app');
  expect(await ann.verifier.verify(read('M.sig'), read('M'), { context: `${CONTEXT} app` })).toBe(
    true,
  );
  await run(`${ADD} bob.key --context app`);
  const contexts = [' --context app', '', ' --context other', ` --context ${'x'.repeat(238)}`];
  const results = await Promise.all(contexts.map((more) => run(`${BOTH} --threshold 2${more}`)));
  expect(results.map(({ status }) => status)).toEqual([0, 1, 1, 2]);
  expect(results[1].stdout).toContain('--context');
});

test.each([
  [`${BOTH} --fingerprint ${ann.name}`, 0],
  [`${BOTH} --fingerprint ${bob.name}`, 1],
  [`${BOTH} --fingerprint ${dee.name}`, 2],
  [`verify a --pub ann.pub --pub bob.pub --fingerprint ${bob.name}`, 1],
  ...thinned([
    [`${BOTH} --fingerprint ${dee.name} --fingerprint ${ann.name}`, 0],
    [`${BOTH} --fingerprint ${ann.name} --threshold 2`, 2],
    [`${BOTH} --fingerprint ${ann.name.slice(0, 20)}`, 2],
    [`verify a --pub ann.pub --fingerprint ${ann.name}`, 0],
  ]),
])('with --fingerprint, only those keys count: %#', async (line, status) => {
  const { run } = released({ 'a.sig': await ann.sign('alpha', '') });
  expect((await run(line)).status).toBe(status);
});

test("info and convert read a certificate's key, with a warning, and --key does not", async () => {
  const crt = fs.readFileSync(`${VECTORS}/bouncy-castle/p-I.certificate.pem`);
  const { key } = await importCertificateKey(crt);
  const { run } = workspace({ crt });
  const warned = {
    status: 0,
    stderr: expect.stringMatching(/warning: crt is a certificate.*not checked/),
  };
  expect(await run('info crt')).toMatchObject({
    ...warned,
    stdout: expect.stringContaining(await fingerprint(key)),
  });
  expect(await run('convert --in crt --format pem --out -')).toMatchObject({
    ...warned,
    stdout: await exportKey(key, 'pem'),
  });
  expect(await run('pubkey --key crt')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/verify --pub/),
  });
});

test("info --json gives the kid that the key's tokens have", async () => {
  const [header] = (await signJwt({}, dee.signer)).split('.');
  const { kid } = JSON.parse(Buffer.from(header, 'base64url'));
  expect(JSON.parse((await released().run('info dee.pub --json')).stdout).kid).toBe(kid);
});
