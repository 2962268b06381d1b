import { randomBytes } from 'node:crypto';
import { qteslaP1, qteslaP3 } from 'qtesla';
import { exportKey, fingerprint, importKey } from 'qtesla/keys';
import { describe, expect, test } from 'vitest';
import { manifest, OTHER_SET_PEM, PUBLIC_PEM, SECRET_PEM, workspace } from '../support/cli.js';
import { thinned } from '../support/full.js';
import { bouncyCastle } from '../support/known-answers.js';

const { key: secretKey } = await importKey(SECRET_PEM);
const { key: publicKey } = await importKey(PUBLIC_PEM);
const signatureOfA = Buffer.from(await qteslaP1.sign('alpha', secretKey));
const QUIET_SUCCESS = { status: 0, stdout: '', stderr: '' };

test('keygen makes no key from a random source that is stuck', async () => {
  const { run, path, added } = workspace({
    'stuck.cjs': 'crypto.getRandomValues = (out) => out.fill(7);',
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(path('stuck.cjs'))}` };
  expect(await run('keygen --out new --short', { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('stuck'),
  });
  expect(added()).toEqual([]);
});

describe('help and usage', () => {
  test('--version and --help', async () => {
    const { run } = workspace();
    expect(await run('--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
    const help = await run('--help');
    expect(help.status).toBe(0);
    expect(help.stdout).toMatch(/Examples:\n {2}qtesla keygen/);
    expect((await run('sign --help')).stdout).toMatch(/--out SIG .*Examples:\n {2}qtesla sign/s);
    expect(await run([])).toMatchObject({ status: 2, stdout: '', stderr: help.stdout });
  });

  test.each(
    thinned([
      ['encrypt a', /unknown command 'encrypt'/],
      ['sign a', /sign needs --key/],
      ['sign --key k.key', /needs a FILE/],
      ['sign --key --out x a', /--key needs a value/],
      ['sign --key k.key --key k.key a', /given twice/],
      ['sign --key k.key a b --out x', /one FILE/],
      ['sign --key k.key a --passphrase=hunter2', /never an argument/],
      ['sign --key - -', /read only once/],
      ['verify --pub k.pub - --sig -', /read only once/],
      ['verify --pub k.pub -', /--sig/],
      ['verify --pub k.pub a b --sig x', /one FILE/],
      ['verify --key k.pub a', /unknown option --key; verify takes --pub, --sig/],
      ['keygen --out n --set p-II', /p-I or p-III/],
      ['keygen --out n --encrypt hunter2', /takes only options/],
      ['keygen --out n --encrypt=hunter2', /takes no value/],
      ['keygen --out ./', /needs a name/],
    ]),
  )('refuses: qtesla %s', async (line, message) => {
    const { run, added } = workspace();
    const { status, stdout, stderr } = await run(line);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('hunter2');
    expect([status, stdout, added()]).toEqual([2, '', []]);
  });
});

test.each(
  thinned([
    ['verify --pub k.pub --legacy --context c a', /--legacy can't go with --context/],
    ['verify --pub k.pub --legacy --manifest m', /--legacy can't go with --manifest/],
    ['verify --pub k.pub a --threshold 1', /--threshold goes only with --manifest/],
    ['sign --key k.key --add a', /--add goes only with --manifest/],
    ['sign --key k.key --comment c a', /--comment goes only with --manifest/],
    ['sign --key k.key --manifest m', /needs a PATH/],
    ['sign --key k.key --manifest - a', /name of a file/],
    ['sign --key k.key --context= a', /needs a value/],
    [`sign --key k.key --context ${'é'.repeat(128)} a`, /at most 255 bytes; got 256/],
    ['sign --key k.key --context \ufffd a', /not UTF-8/],
    ['keygen --out n --passphrase-file a', /goes only with --encrypt/],
    ['sign --key - --passphrase-file - a', /read only once/],
    ['convert --in k.key --format hunter2 --out n', /pem, der or jwk/],
    ['convert --in k.key --format jwk --out n --encrypt', /JWK can't be encrypted/],
    ['convert --in k.pub --format pem --out n --encrypt', /only a secret one/],
    ['convert --in k.key --format pem --out n --passphrase-file a', /Add --encrypt/],
    ['passwd --key -', /in place/],
    ['passwd --key k.key', /no terminal.*QTESLA_NEW_PASSPHRASE/],
  ]),
)('options that make no sense together: qtesla %s', async (line, message) => {
  const { run, added } = workspace();
  const { status, stdout, stderr } = await run(line);
  expect([status, stdout, stderr, added()]).toEqual([2, '', expect.stringMatching(message), []]);
  expect(stderr).not.toContain('hunter2');
});

describe('keygen', () => {
  test('says so when the name gets a second ending', async () => {
    const { status, stderr } = await workspace().run('keygen --out foo.key --set p-I');
    expect([status, stderr]).toEqual([
      0,
      expect.stringContaining('wrote foo.key.key and foo.key.pub'),
    ]);
  });

  test.each([
    ['keygen --out n', qteslaP3],
    ['keygen --out n --set p-I', qteslaP1],
  ])('%s', async (line, scheme) => {
    const { run, read, added } = workspace();
    expect(await run(line)).toMatchObject(QUIET_SUCCESS);
    expect(added()).toEqual(['n.key', 'n.pub']);
    const [secret, shared] = [await importKey(read('n.key')), await importKey(read('n.pub'))];
    expect(await scheme.getPublicKey(secret.key)).toEqual(shared.key);
  });

  test('replaces neither file without --force', async () => {
    const { run, text, added } = workspace({ 'lone.pub': 'mine' });
    for (const name of ['k', 'lone']) {
      const { status, stderr } = await run(`keygen --out ${name}`);
      expect([status, stderr]).toEqual([2, expect.stringMatching(/already exists.*--force/)]);
    }
    expect([text('k.key'), text('lone.pub'), added()]).toEqual([SECRET_PEM, 'mine', []]);

    expect(await run('keygen --out k --force')).toMatchObject(QUIET_SUCCESS);
    expect(text('k.pub')).not.toBe(PUBLIC_PEM);
    expect((await run('pubkey --key k.key')).stdout).toBe(text('k.pub'));
  });

  test('--out - prints the secret key alone', async () => {
    const { run, added } = workspace();
    expect((await importKey((await run('keygen --out -')).stdout)).type).toBe('secret');
    expect(added()).toEqual([]);
  });

  test('--encrypt takes QTESLA_PASSPHRASE, and so does sign', async () => {
    const { run, text, read, added } = workspace();
    const env = { QTESLA_PASSPHRASE: 'pässword 🔑' };
    expect(await run('keygen --out n --encrypt', { env })).toMatchObject(QUIET_SUCCESS);
    expect(text('n.key')).toMatch(/^-----BEGIN ENCRYPTED PRIVATE KEY-----/);

    const wrong = await run('sign --key n.key a', { env: { QTESLA_PASSPHRASE: 'hunter2' } });
    expect([wrong.status, added()]).toEqual([2, ['n.key', 'n.pub']]);
    expect(wrong.stderr).toMatch(/n\.key: .*passphrase is wrong/);
    expect(wrong.stderr).not.toContain('hunter2');

    expect(await run('sign --key n.key a', { env })).toMatchObject(QUIET_SUCCESS);
    const { key } = await importKey(read('n.pub'));
    expect(await qteslaP3.verify(read('a.sig'), 'alpha', key)).toBe(true);
  });

  test.each(thinned(['\n', '\r']))(
    'warns of a passphrase that ends in %j, and keeps it',
    async (end) => {
      const { run, read } = workspace();
      const passphrase = `hunter2${end}`;
      const env = { QTESLA_PASSPHRASE: passphrase };
      const { status, stderr } = await run('keygen --out n --encrypt', { env });
      expect([status, stderr]).toEqual([0, expect.stringMatching(/warning: .*line end/)]);
      expect(stderr).not.toContain('hunter2');
      expect((await importKey(read('n.key'), { passphrase })).type).toBe('secret');
    },
  );
});

describe('sign', () => {
  test('signs a long file, an empty one and standard input', async () => {
    const long = randomBytes(3 * 2 ** 20 + 5);
    const { run, read } = workspace({ long, '-empty': '' });
    const { status, bytes } = await run('sign --key k.key long - -- -empty', { input: long });
    expect(status).toBe(0);
    expect(await qteslaP1.verify(bytes, long, publicKey)).toBe(true);
    expect(await qteslaP1.verify(read('long.sig'), long, publicKey)).toBe(true);
    expect(await qteslaP1.verify(read('-empty.sig'), '', publicKey)).toBe(true);
  });

  test('takes the key from standard input, and replaces an old signature at --out', async () => {
    const { run, read, added } = workspace({ old: signatureOfA });
    expect(await run('sign --key - b --out old', { input: SECRET_PEM })).toMatchObject(
      QUIET_SUCCESS,
    );
    expect(await qteslaP1.verify(read('old'), 'beta', publicKey)).toBe(true);
    expect(added()).toEqual([]);
  });

  test('reports each file and goes on', async () => {
    const { run, added } = workspace();
    expect(await run('sign --key k.key a no/such . b')).toMatchObject({
      status: 2,
      stdout: 'a: signed, a.sig\nb: signed, b.sig\n',
      stderr:
        "qtesla: can't read no/such: no such file or directory\n" +
        "qtesla: can't read .: it is a directory\n",
    });
    expect(added()).toEqual(['a.sig', 'b.sig']);
  });

  test.each([
    ['a --out ./a', 'a', /inputs/],
    ['a --out k.key', 'k.key', /inputs/],
    ['a --out k.pub', 'k.pub', /holds a key/],
    ['a --out raw', 'raw', /holds a key/],
    ['a --out ssh', 'ssh', /holds a key/],
    ['a a.sig', 'a.sig', /inputs/],
  ])('sign %s overwrites nothing', async (rest, victim, message) => {
    const ssh = '-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----\n';
    const { run, read } = workspace({ raw: secretKey, ssh, 'a.sig': 'an input', 'a.sig.sig': '' });
    const before = read(victim);
    const { status, stderr } = await run(`sign --key k.key ${rest}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(read(victim)).toEqual(before);
  });
});

describe('verify', () => {
  test("accepts Bouncy Castle's signature, with the message on standard input", async () => {
    const { message, signature } = bouncyCastle['qTESLA-p-III'].signatures.at(-1);
    const { run } = workspace({ 'bc.pub': OTHER_SET_PEM, sig: Buffer.from(signature, 'hex') });
    const input = Buffer.from(message, 'hex');
    expect(await run('verify --pub bc.pub - --sig sig', { input })).toMatchObject({
      status: 0,
      stdout: 'standard input: OK\n',
      stderr: '',
    });
  });

  /** Verifies copies of `a`, each against one of the signature files. */
  function verifyAll(signatures) {
    const files = Object.entries(signatures).flatMap(([name, content]) => [
      [name, 'alpha'],
      [`${name}.sig`, content],
    ]);
    const { run } = workspace(Object.fromEntries(files));
    return run(['verify', '--pub', 'k.pub', ...Object.keys(signatures)]);
  }

  test('reads a signature saved as text', async () => {
    const [base64, hex] = ['base64', 'hex'].map((encoding) => signatureOfA.toString(encoding));
    const forms = {
      base64,
      url: signatureOfA.toString('base64url'),
      wrapped: base64.replace(/.{76}/g, '$&\r\n'),
      marked: `\ufeff${base64}\n`,
      quoted: `"${base64}"\n`,
      utf16: Buffer.from(`\ufeff${base64}\r\n`, 'utf16le'),
      hex: `${hex}\n`,
      spaced: hex.toUpperCase().replace(/../g, '$& '),
    };
    const lines = Object.keys(forms).map((name) => `${name}: OK\n`);
    expect(await verifyAll(forms)).toMatchObject({ status: 0, stdout: lines.join('') });
  });

  test('a raw signature may have one line end after it, and nothing else', async () => {
    const followed = (end, bytes = signatureOfA) => Buffer.concat([bytes, Buffer.from(end)]);
    let endsInCr;
    do endsInCr = await qteslaP1.sign('alpha', secretKey);
    while (endsInCr.at(-1) !== 0x0d);
    const { stdout } = await verifyAll({
      lf: followed('\n'),
      crlf: followed('\r\n'),
      ownCr: followed('\n', endsInCr),
      two: followed('\n\n'),
      cr: followed('\r'),
      other: followed('\n', randomBytes(5664)),
    });
    expect(stdout).toMatch(
      /^lf: OK\ncrlf: OK\nownCr: OK\ntwo: FAILED.*\ncr: FAILED.*\nother: FAILED.*p-III/,
    );
  });

  test("a signature that PowerShell's > re-encoded is called that, and nothing else is", async () => {
    const mangled = {};
    for (const page of ['ibm866', 'windows-1252', 'shift_jis', 'gbk', 'utf-8']) {
      const text = `${new TextDecoder(page).decode(signatureOfA)}\n`.replace(/\r\n?|\n/g, '\r\n');
      mangled[`${page}.16`] = Buffer.from(`\ufeff${text}`, 'utf16le');
      mangled[`${page}.8`] = text;
      mangled[`${page}.bom`] = `\ufeff${text}`;
    }
    const { status, stdout } = await verifyAll({
      ...mangled,
      prose: Buffer.from(`\ufeff${'Это не подпись.\r\n'.repeat(150)}`, 'utf16le'),
      marked: Buffer.concat([Buffer.from([0xff, 0xfe]), signatureOfA]),
      zeros: Buffer.alloc(2592),
    });
    expect(status).toBe(1);
    expect(stdout.match(/^\S+(?=: FAILED.*PowerShell)/gm)).toEqual(Object.keys(mangled));
  });

  test('any bad signature is status 1, with its likely cause', async () => {
    const { status, stdout } = await verifyAll({
      flipped: signatureOfA.map((byte, i) => (i === 9 ? byte ^ 1 : byte)),
      cut: signatureOfA.subarray(1),
      extended: Buffer.concat([signatureOfA, Buffer.from('x')]),
      empty: '',
      other: randomBytes(5664),
      huge: signatureOfA.toString('hex').padEnd(2 ** 21),
      good: signatureOfA,
    });
    expect(status).toBe(1);
    expect(stdout.trimEnd().split('\n')).toEqual(
      [
        /^flipped: FAILED.*changed/,
        /^cut: FAILED.*2591 bytes/,
        /^extended: FAILED.*2593 bytes/,
        /^empty: FAILED.* 0 bytes/,
        /^other: FAILED.*qTESLA-p-III/,
        /^huge: FAILED.*over 1 MiB/,
        /^good: OK$/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test.each(['unsigned b a', 'a b unsigned'])('status 2 outranks 1: %s', async (files) => {
    const { run } = workspace({ 'a.sig': signatureOfA, 'b.sig': signatureOfA, unsigned: '' });
    const { status, stdout, stderr } = await run(`verify --pub k.pub ${files}`);
    expect(status).toBe(2);
    expect(stdout).toMatch(/^a: OK$/m);
    expect(stdout).toMatch(/^b: FAILED/m);
    expect(stderr).toMatch(/can't read unsigned\.sig: no such file/);
  });
});

describe('key files', async () => {
  const locked = await exportKey(secretKey, 'pem', { passphrase: 'secret' });

  test('info and pubkey', async () => {
    const { run } = workspace();
    const details = `Set:         qTESLA-p-I\nFingerprint: ${await fingerprint(publicKey)}\n`;
    expect((await run('info k.pub')).stdout).toBe(`Type:        public key\n${details}`);
    expect((await run('info k.key')).stdout).toBe(`Type:        secret key\n${details}`);
    expect((await run('info')).stdout).toContain(`Back end: ${(await qteslaP3.backend()).name}\n`);
    const { stdout } = await run('pubkey --key k.key');
    expect(stdout).toBe(await exportKey(publicKey, 'pem'));
  });

  test.each([
    ['verify --pub k.key a', /k\.key holds a secret key/],
    ['verify --pub locked a', /locked holds a secret key/],
    ['sign --key k.pub a', /k\.pub holds a public key/],
    ['sign --key cut a', /cut: .*cut short/],
    ['sign --key locked a', /encrypted.*no terminal.*QTESLA_PASSPHRASE/],
    ['keygen --out n --encrypt', /no terminal.*QTESLA_PASSPHRASE/],
  ])('refuses: qtesla %s', async (line, message) => {
    const cut = (await exportKey(secretKey, 'der')).subarray(0, 999);
    const { run, added } = workspace({ locked, cut });
    const { status, stderr } = await run(line, { env: { QTESLA_PASSPHRASE: '' } });
    expect([status, stderr, added()]).toEqual([2, expect.stringMatching(message), []]);
  });
});
