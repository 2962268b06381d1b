// Looking after a key: short and hybrid keys, passwd, convert and passphrase files.
import * as fs from 'node:fs';
import { qteslaP1 } from 'qtesla';
import { qteslaP1Ed25519 } from 'qtesla/hybrid';
import { exportKey, exportSeed, fingerprint, importKey } from 'qtesla/keys';
import { describe, expect, test } from 'vitest';
import { PUBLIC_PEM, SECRET_PEM, withoutLinux, workspace } from '../support/cli.js';
import { describeUnless } from '../support/skip.js';

const { key } = await importKey(SECRET_PEM);
const seed = new Uint8Array(32).fill(7);
const passphrase = 'hunter2 é ';
const locked = await exportKey(key, 'pem', { passphrase });
const OLD = { QTESLA_PASSPHRASE: passphrase };
const NEW = { QTESLA_NEW_PASSPHRASE: 'new' };

test('keygen --hybrid --short, and info --json', async () => {
  const { run, read } = workspace();
  await run('keygen --out n --set p-I --hybrid --short');
  expect(read('n.key').length).toBeLessThan(160);
  const { key: publicKey } = await importKey(read('n.pub'), { schemes: [qteslaP1Ed25519] });
  expect(JSON.parse((await run('info n.key --json')).stdout)).toEqual({
    type: 'secret',
    scheme: 'qTESLA-p-I-Ed25519',
    kid: expect.stringMatching(/^[\w-]{43}$/),
    fingerprint: await fingerprint(publicKey),
    encrypted: false,
    short: true,
  });
});

describe('passwd', () => {
  test('adds and removes one, and keeps short DER short DER', async () => {
    const der = Buffer.from(await exportSeed(seed, qteslaP1, 'der'));
    const { run, read } = workspace({ der });
    expect(await run('passwd --key der', { env: NEW })).toMatchObject({ status: 0, stderr: '' });
    await expect(importKey(read('der'))).rejects.toMatchObject({ code: 'ERR_PASSPHRASE' });
    expect(read('der')[0]).toBe(0x30);
    await run('passwd --key der --remove --passphrase-file -', { input: 'new\n' });
    expect(read('der')).toEqual(der);
  });

  test('keeps the text round a PEM key, and its line ends', async () => {
    const framed = (pem) => `\ufeffRelease key, é\n${pem}Keep this.\n`.replaceAll('\n', '\r\n');
    const { run, text } = workspace({ pem: framed(locked) });
    expect((await run('passwd --key pem --remove', { env: OLD })).status).toBe(0);
    expect(text('pem')).toBe(framed(await exportKey(key, 'pem')));
  });

  test('warns of a clear key in the text that it keeps', async () => {
    const pem = await exportKey(key, 'pem');
    const jwk = JSON.stringify(await exportKey(key, 'jwk'));
    const { run } = workspace({ both: `${pem}${jwk}\n`, one: `${pem}A note.\n` });
    expect(await run('passwd --key both', { env: NEW })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/both still holds a secret key in the clear/),
    });
    expect(await run('passwd --key one', { env: NEW })).toMatchObject({ status: 0, stderr: '' });
  });

  test.each([
    ['locked', /passphrase is wrong/],
    ['jwk', /neither plain PEM nor DER.*convert/],
    ['k.pub', /holds a public key/],
  ])('leaves %s as it was', async (name, message) => {
    const { run, text, added } = workspace({
      locked,
      jwk: JSON.stringify(await exportKey(key, 'jwk')),
    });
    const before = text(name);
    const { status, stderr } = await run(`passwd --key ${name}`, {
      env: { ...NEW, QTESLA_PASSPHRASE: 'wrong' },
    });
    expect([status, stderr, text(name), added()]).toEqual([
      2,
      expect.stringMatching(message),
      before,
      [],
    ]);
  });

  describeUnless(withoutLinux, 'on Linux', () => {
    test('changes the key behind a link, and keeps its mode', async () => {
      const { shell, path, read } = workspace({ locked });
      const { status } = await shell(
        'chmod 440 locked; ln -s locked link; qtesla passwd --key link',
        { ...OLD, ...NEW },
      );
      expect([
        status,
        fs.statSync(path('locked')).mode & 0o777,
        fs.readlinkSync(path('link')),
      ]).toEqual([0, 0o440, 'locked']);
      expect((await importKey(read('locked'), { passphrase: 'new' })).key).toEqual(key);
    });
  });
});

describe('convert', () => {
  test('an encrypted key stays so, and only --decrypt says otherwise', async () => {
    const { run, read, text, path, added } = workspace({ locked });
    const refused = await run('convert --in locked --format jwk --out n --force', { env: OLD });
    expect([refused.status, refused.stderr, added()]).toEqual([
      2,
      expect.stringMatching(/--decrypt/),
      [],
    ]);
    await run('convert --in locked --format der --out der', { env: OLD });
    await expect(importKey(read('der'))).rejects.toMatchObject({ code: 'ERR_PASSPHRASE' });
    await run('convert --in der --format jwk --out jwk --decrypt', { env: OLD });
    expect(JSON.parse(text('jwk'))).toEqual(await exportKey(key, 'jwk'));
    if (!withoutLinux) expect(fs.statSync(path('jwk')).mode & 0o777).toBe(0o600);
  });

  test('replaces a file only with --force, and encrypts a short key as a short one', async () => {
    const { run, text } = workspace({ short: await exportSeed(seed, qteslaP1, 'der') });
    const line = 'convert --in short --format pem --out k.pub --encrypt --passphrase-file a';
    expect([(await run(line)).stderr, text('k.pub')]).toEqual([
      expect.stringMatching(/--force/),
      PUBLIC_PEM,
    ]);
    await run(`${line} --force`);
    expect(text('k.pub')).toMatch(/ENCRYPTED/);
    expect((await importKey(text('k.pub'), { passphrase: 'alpha' })).seed).toEqual(seed);
  });
});

describe('--passphrase-file', () => {
  const utf16 = Buffer.from(`\ufeff${passphrase}\r\n`, 'utf16le');

  test.each([
    ['a mark, CRLF and a second line', `\ufeff${passphrase}\r\nnotes\r\n`],
    ['no line end', passphrase],
    ['UTF-16', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
  ])('with %s opens the key, whatever the variable says', async (_, file) => {
    const { run } = workspace({ locked, file });
    const env = { QTESLA_PASSPHRASE: 'wrong' };
    expect(await run('sign --key locked a --passphrase-file file', { env })).toMatchObject({
      status: 0,
      stderr: '',
    });
  });

  test.each([
    ['hunter2', /no such file/],
    ['blank', /first line is empty/],
    ['latin1', /not text in UTF-8/],
    ['k.key', /holds PEM/],
  ])('%s makes no key, and is not named', async (name, message) => {
    const { run, added } = workspace({
      blank: '\nhunter2',
      latin1: Buffer.from(passphrase, 'latin1'),
    });
    const { status, stderr } = await run(`keygen --out n --encrypt --passphrase-file ${name}`);
    expect([status, stderr, added()]).toEqual([2, expect.stringMatching(message), []]);
    expect(stderr).not.toContain('hunter2');
  });
});
