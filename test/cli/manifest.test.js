// Manifests: a whole release, hostile folders, and signed text that breaks the format.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { qteslaP1 } from 'qtesla';
import { exportKey, fingerprint, importKey } from 'qtesla/keys';
import { describe, expect, test } from 'vitest';
import { OTHER_SET_PEM, PUBLIC_PEM, SECRET_PEM, withoutLinux, workspace } from '../support/cli.js';
import { thinned } from '../support/full.js';
import { describeUnless } from '../support/skip.js';

const { key: secretKey } = await importKey(SECRET_PEM);
const { key: publicKey } = await importKey(PUBLIC_PEM);
const KEY = await fingerprint(publicKey);
const context = 'qtesla manifest 1';
const sha512 = (content) => createHash('sha512').update(content).digest('hex');
const lineOf = (path, content = 'alpha') => `${sha512(content)}  ${path}\n`;

const HEADER = `# qtesla manifest 1\n# key: ${KEY}\n# signed: 2027-01-31T12:00:00Z\n`;
const FILES = { 'd/a': 'alpha', 'd/sub/b': 'beta', 'd/sub/c': '' };
const GOOD = `${HEADER}# comment: app 2.0.1\n${lineOf('a')}${lineOf('sub/b', 'beta')}${lineOf('sub/c', '')}`;
const SIGN = 'sign --key k.key --manifest d/M';
const VERIFY = 'verify --pub k.pub --manifest d/M';

/** The folder d, with a manifest that the command did not write. */
async function released(text = GOOD, files = {}) {
  const signature = await qteslaP1.sign(text, secretKey, { context });
  return workspace({ ...FILES, 'd/M': text, 'd/M.sig': signature, ...files });
}

const statusesOf = ({ stdout }) =>
  Object.fromEntries(JSON.parse(stdout).files.map(({ file, status }) => [file, status]));

describe('signing', () => {
  test('writes the format, and leaves out the manifest and its signature', async () => {
    const { run, text, read } = workspace({ ...FILES, 'd/M': GOOD, 'd/M.sig': 'old' });
    const start = Math.floor(Date.now() / 1000) * 1000;
    const result = await run([...`${SIGN} d/sub d d/M ./d/a --comment`.split(' '), 'app 2.0.1']);
    expect(result).toMatchObject({
      status: 0,
      stdout: 'd/M: 3 files signed, d/M.sig\n',
      stderr: '',
    });
    const [, time] = /signed: (.*)/.exec(text('d/M'));
    expect(Date.parse(time)).toBeGreaterThanOrEqual(start);
    expect(text('d/M').replace(time, '2027-01-31T12:00:00Z')).toBe(GOOD);
    expect(await qteslaP1.verify(read('d/M.sig'), read('d/M'), publicKey, { context })).toBe(true);
  });

  test.each(
    thinned([
      ['an empty folder', `${SIGN} d/empty`, /no file to list/],
      ['a path outside', `${SIGN} d/../a`, /d\/\.\.\/a is outside d/],
      ['a missing path', `${SIGN} d/a d/nope`, /can't read d\/nope: no such file/],
      ['a comment with a newline', `${SIGN} d --comment one\ntwo`, /--comment must be one line/],
      ['a file named -', `${SIGN} d/-`, /d\/-: its name is -/],
      [
        'a forgotten name',
        'sign --key k.key --manifest d/a d/sub',
        /d\/a: it exists, and is no manifest/,
      ],
      ['the secret key', 'sign --key k.key --manifest M .', /list k\.key: it holds the secret key/],
      ['a copy of it', `${SIGN} d/copy`, /list d\/copy: it holds the secret key/],
      ['it in DER', `${SIGN} d/k.der`, /list d\/k\.der: it holds the secret key/],
      ['its passphrase', `${SIGN} d/sub --passphrase-file d/sub/b`, /list d\/sub\/b: .*passphrase/],
    ]),
  )('refuses %s', async (_, line, message) => {
    const der = await exportKey(secretKey, 'der');
    const { run, path, text } = workspace({
      ...FILES,
      'd/-': '',
      'd/copy': SECRET_PEM,
      'd/k.der': der,
    });
    fs.mkdirSync(path('d/empty'));
    expect(await run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(['M', 'd/M', 'd/M.sig', 'd/a.sig'].filter((name) => fs.existsSync(path(name)))).toEqual(
      [],
    );
    expect(text('d/a')).toBe('alpha');
  });

  test('refuses the encrypted key, though the one piped in has lost its last line end', async () => {
    const locked = await exportKey(secretKey, 'pem', { passphrase: 'pw' });
    const { run } = workspace({ ...FILES, 'd/release.key': locked });
    const options = { input: locked.trimEnd(), env: { QTESLA_PASSPHRASE: 'pw' } };
    expect(await run('sign --key - --manifest d/M d', options)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/list d\/release\.key: it holds the secret key/),
    });
  });
});

test('signing a manifest as a file warns, and makes no manifest of it', async () => {
  const { run } = await released();
  expect(await run('sign --key k.key d/M')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning: d\/M is a manifest/),
  });
  expect((await run(VERIFY)).status).toBe(1);
});

describe('verifying', () => {
  test('shows the header, each file and the counts', async () => {
    const { run } = await released(GOOD, { 'd/unlisted': '' });
    expect(await run(VERIFY)).toMatchObject({
      status: 0,
      stderr: '',
      stdout:
        `Manifest: d/M\nKey:      k.pub, ${KEY}\nSigned:   2027-01-31T12:00:00Z\nComment:  app 2.0.1\n` +
        'a: OK\nsub/b: OK\nsub/c: OK\nFiles:    3 good\n',
    });
  });

  test('tells good, changed, missing and not listed apart, and checks only the paths given', async () => {
    const { run, path } = await released(GOOD, {
      'd/sub/b': 'bet4',
      'd/sub/.new': '',
      'd/sub2': '',
    });
    fs.rmSync(path('d/sub/c'));
    const folder = await run(`${VERIFY} d/sub/ --quiet`);
    expect([folder.status, folder.stdout]).toEqual([
      1,
      'sub/b: FAILED: changed\nsub/c: FAILED: missing\nsub/.new: FAILED: not listed\n',
    ]);
    const one = await run([...VERIFY.split(' '), path('d/a'), 'd/M', 'd/M.sig', '--json']);
    expect([one.status, JSON.parse(one.stdout)]).toEqual([
      0,
      {
        ok: true,
        manifest: {
          file: 'd/M',
          status: 'good',
          reason: null,
          signed: '2027-01-31T12:00:00Z',
          comment: 'app 2.0.1',
          key: { source: 'k.pub', scheme: 'qTESLA-p-I', fingerprint: KEY, certificate: false },
          keys: [{ source: 'k.pub', scheme: 'qTESLA-p-I', fingerprint: KEY, certificate: false }],
        },
        files: [{ file: 'a', status: 'good', reason: null, key: null }],
      },
    ]);
  });

  test('never passes for having checked nothing', async () => {
    const { run } = await released();
    expect(await run(`${VERIFY} d/M`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/nothing was checked/),
    });
    expect(await run(`${VERIFY} d/typo`)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/typo: FAILED: not listed/),
    });
  });

  test.each(
    thinned([
      ['saved with CRLF', { 'd/M': GOOD.replaceAll('\n', '\r\n') }, /CRLF/],
      ['given a byte-order mark', { 'd/M': `\ufeff${GOOD}` }, /byte-order mark/],
      ['checked with another set', { 'k.pub': OTHER_SET_PEM }, /the key is for qTESLA-p-III/],
      ['edited', { 'd/M': GOOD.replace('2.0.1', '2.0.2') }, /has changed/],
      ['signed as a file', { 'd/M.sig': qteslaP1.sign(GOOD, secretKey) }, /ordinary file/],
      [
        'checked with another key',
        { 'k.pub': qteslaP1.generateKeyPair().then((pair) => pair.publicKey) },
        /--pub does not name/,
      ],
    ]),
  )('one that was %s is invalid, and none of it is shown', async (_, files, cause) => {
    const [[name, content]] = Object.entries(files);
    const { run } = await released(GOOD, { [name]: await content });
    const { status, stdout } = await run(VERIFY);
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/^d\/M: FAILED: invalid signature \(.*\)\n$/),
    ]);
    expect(stdout).toMatch(cause);
  });

  test('one that is checked as a plain file is called a manifest', async () => {
    const { status, stdout } = await (await released()).run('verify --pub k.pub d/M');
    expect([status, stdout]).toEqual([1, expect.stringMatching(/FAILED.*--manifest/)]);
  });

  test.each(
    thinned([
      [HEADER + lineOf('../a'), /line 4 names \.\.\/a, which has a part/],
      [HEADER + lineOf('/a'), /absolute/],
      [HEADER + lineOf('sub//b'), /has a part/],
      [GOOD.replaceAll('\n', '\r\n'), /CRLF/],
      [HEADER + lineOf('./a'), /has a part/],
      [HEADER + lineOf('-'), /standard input/],
      [GOOD.replace(KEY, `SHA256:${'A'.repeat(43)}`), /another key/],
      [HEADER + lineOf('a\0'), /NUL/],
      [HEADER + lineOf('a') + lineOf('a'), /comes twice/],
      [HEADER + lineOf('😀') + lineOf('\uff21'), /out of order/],
      [HEADER + lineOf('a\\\\b'), /backslash/],
      [`${HEADER}\\${lineOf('a')}`, /backslash/],
      [`${HEADER}\\${lineOf('a\\tb')}`, /backslash/],
      [HEADER + lineOf('a').toUpperCase(), /lower-case/],
      [`${GOOD}# comment: again\n`, /line 8/],
      [GOOD.trimEnd(), /no line end/],
      [`\ufeff${GOOD}`, /byte-order mark/],
      [HEADER, /lists no file/],
      [GOOD.replace('01-31', '02-30'), /line 3/],
      [GOOD.replace('app', '\x1b[2J'), /control character/],
      [GOOD.replace('manifest 1', 'manifest 2'), /line 1/],
      [Buffer.from(HEADER + lineOf('é'), 'latin1'), /not UTF-8/],
    ]),
  )('one that is signed but breaks the format is status 2: %#', async (text, cause) => {
    const { status, stdout, stderr } = await (await released(text)).run(VERIFY);
    expect([status, stdout, stderr]).toEqual([
      2,
      '',
      expect.stringMatching(/is signed, but is no valid manifest/),
    ]);
    expect(stderr).toMatch(cause);
  });
});

describeUnless(withoutLinux, 'manifests on Linux', () => {
  test('a release, from the key in a secret to the download', async () => {
    const { shell } = workspace({ 'dist/app.tar.gz': 'new', 'dist/app.zip': 'zip', old: 'old' });
    const { status, stdout, stderr } = await shell(`set -e
      qtesla keygen --out release --hybrid --short
      export SIGNING_KEY="$(cat release.key)"; rm release.key
      printenv SIGNING_KEY | qtesla sign --key - --manifest dist/SHA512SUMS dist --comment 'app 2.0.1'
      mkdir home; cp release.pub dist/SHA512SUMS* dist/app.tar.gz home; cd home
      qtesla verify --pub release.pub --manifest SHA512SUMS app.tar.gz
      sha512sum -c --ignore-missing SHA512SUMS
      cp ../old app.tar.gz
      qtesla verify --pub release.pub --manifest SHA512SUMS app.tar.gz --quiet`);
    expect([status, stderr]).toEqual([1, '']);
    expect(stdout).toMatch(
      /Comment: {2}app 2\.0\.1\napp\.tar\.gz: OK\n.*\napp\.tar\.gz: OK\napp\.tar\.gz: FAILED: changed\n$/,
    );
  });

  test('odd names are listed as sha512sum writes them, and shown safely', async () => {
    const names = [
      ' two  spaces ',
      'new\nline',
      'back\\nslash',
      'cr\r',
      'é',
      'e\u0301',
      '*',
      '\x1b[2J\u202e',
      '\uff21',
      '😀',
      'x/-',
    ];
    const { run, shell, text } = workspace(
      Object.fromEntries(names.map((name) => [`d/${name}`, name])),
    );
    expect((await run([...`${SIGN} d --comment`.split(' '), '{"v":"\u202e"}'])).status).toBe(0);
    const theirs = await shell(
      'cd d; sha512sum --strict -c M >&2 && find * -type f ! -name "M*" -print0 | sort -z | xargs -0 sha512sum',
    );
    expect([theirs.status, theirs.stdout]).toEqual([0, text('d/M').replace(/^#[^\n]*\n/gm, '')]);
    const [lines, json] = [await run(`${VERIFY} d`), await run(`${VERIFY} d --json`)];
    expect(lines.stdout).toContain('new\\nline: OK\n');
    expect(statusesOf(json)).toEqual(Object.fromEntries(names.map((name) => [name, 'good'])));
    expect(lines.stdout + json.stdout).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
  });

  const HOSTILE = `mv d/sub out; ln -s ../out d/sub; rm d/a; ln -s ../a d/a; mkfifo d/fifo
    touch "d/$(printf 'caf\\351')"`;

  test('signing names each link, pipe and name that is not UTF-8', async () => {
    const { shell } = workspace(FILES);
    const { status, stderr } = await shell(`${HOSTILE}; qtesla ${SIGN} d d/sub/b`);
    expect([status, stderr.split('\n').sort()]).toEqual([
      2,
      [
        '',
        "qtesla: can't list d/a: it is a symbolic link",
        "qtesla: can't list d/caf\ufffd: its name is not UTF-8",
        "qtesla: can't list d/fifo: it is a pipe, socket or device",
        "qtesla: can't list d/sub/b: d/sub is a symbolic link",
        "qtesla: can't list d/sub: it is a symbolic link",
        'qtesla: no manifest was written',
      ],
    ]);
  });

  test('from a subfolder, a link back to the folder is not followed', async () => {
    const { shell } = await released(HEADER + lineOf('a') + lineOf('sub/up/a', 'another'));
    const result = await shell(
      'cd d/sub; ln -s .. up; qtesla verify --pub ../../k.pub --manifest ../M up/a --json',
    );
    expect([result.status, statusesOf(result)]).toEqual([1, { 'sub/up/a': 'changed' }]);
  });

  test('a link to the right content is changed, in any part of a path, and so is a pipe', async () => {
    const { shell } = await released(
      HEADER + lineOf('a') + lineOf('fifo', '') + lineOf('sub/b', 'beta'),
    );
    const result = await shell(`${HOSTILE}; qtesla ${VERIFY} d --json`);
    expect([result.status, statusesOf(result)]).toEqual([
      1,
      {
        a: 'changed',
        fifo: 'changed',
        'sub/b': 'changed',
        sub: 'not listed',
        'caf\ufffd': 'not listed',
      },
    ]);
  });

  test.each(
    thinned([
      ['rm d/M.sig; mkfifo d/M.sig', /d\/M\.sig: it is a pipe/],
      ['rm d/M; mkfifo d/M', /d\/M: it is a pipe/],
      ['mv d/M M; ln -s ../M d/M', /d\/M: it is a symbolic link/],
      ['truncate -s 1T d/M', /over 64 MiB/],
    ]),
  )('refuses at once: %s', async (script, message) => {
    const { status, stderr } = await (await released()).shell(`${script}; qtesla ${VERIFY}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test('the folder may be reached by a link, or from inside', async () => {
    const { status, stdout } = await (await released()).shell(
      'ln -s d latest; cd d/sub; qtesla verify --pub ../../k.pub --manifest ../M b ../../latest/a',
    );
    expect([status, stdout]).toEqual([0, expect.stringContaining('\na: OK\nsub/b: OK\nFiles')]);
  });
});

describeUnless(withoutLinux, "a manifest's looks at its folders", () => {
  /** Runs `hook` before each call that the command makes of a function of node:fs. */
  const hooked = (name, hook) => `const fs = require('node:fs'), real = fs.${name};
    fs.${name} = (...args) => { ${hook}; return real(...args); };
    require('node:module').syncBuiltinESMExports();`;
  const env = { NODE_OPTIONS: '--require ./hook.cjs' };

  test('grow in step with the depth', async () => {
    const depth = 100;
    const files = Array.from({ length: depth }, (_, i) => [`d/${'s/'.repeat(i)}f`, '']);
    const hook = hooked('lstatSync', "fs.writeSync(2, '.')");
    const { run } = workspace({ ...Object.fromEntries(files), 'hook.cjs': hook });
    for (const line of [SIGN, VERIFY]) {
      const { status, stderr } = await run(`${line} d`, { env });
      expect(status).toBe(0);
      expect(stderr.length).toBeGreaterThan(depth);
      expect(stderr.length).toBeLessThan(10 * depth);
    }
  });

  test.each([SIGN, VERIFY])('notice a link that is put in meanwhile: %s', async (line) => {
    const swap = "fs.renameSync('d/sub', 'out'), fs.symlinkSync('../out', 'd/sub')";
    const hook = hooked('openSync', `if (args[0] === 'd/sub/b') ${swap}`);
    const { run } = await released(GOOD, { 'hook.cjs': hook });
    const { status, stdout, stderr } = await run(`${line} d`, { env });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/d\/sub\/b: it was replaced/)]);
    expect(stdout).not.toMatch(/sub.*OK/);
  });
});
