// What --pub trusts in a file of keys, and what it refuses.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { qteslaP1 } from 'qtesla';
import { exportKey, exportSeed, fingerprint } from 'qtesla/keys';
import { describe, expect, test } from 'vitest';
import { inProject } from '../../scripts/lib/project.mjs';
import { workspace } from '../support/cli.js';

const wrap = (text, width) => text.replace(new RegExp(`.{${width}}(?!$)`, 'g'), '$&\n');
const prefixed = (mark, text) => text.trim().replace(/^/gm, mark);
const base64 = (data) => Buffer.from(data).toString('base64');
const set = (...keys) => JSON.stringify({ keys }, null, 2);

async function keyOf(name) {
  const seed = createHash('sha256').update(name).digest();
  const { publicKey, secretKey } = await qteslaP1.generateKeyPair({ seed });
  const der = Buffer.from(await exportKey(publicKey, 'der'));
  const [pem, jwk] = [await exportKey(publicKey, 'pem'), await exportKey(publicKey, 'jwk')];
  const [line, hex, json] = [base64(der), der.toString('hex'), JSON.stringify(jwk)];
  const forms = {
    pem: pem.trim(),
    line,
    hex,
    json,
    raw: base64(publicKey),
    wrapped: wrap(line, 76),
    pairs: wrap(hex.replace(/../g, '$& '), 48),
    colons: wrap(hex.replace(/..(?!$)/g, '$&:'), 45),
    pretty: JSON.stringify({ note: "it's {", ...jwk }, null, 2),
    set: set({ kty: 'RSA', n: 'aB3'.repeat(120) }, jwk),
    python: json.replaceAll('"', "'"),
    variable: `KEY="${pem.replaceAll('\n', '\\n')}"`,
    escaped: JSON.stringify(json),
    encoded: base64(pem),
    java: pem.replace(/.+/g, '  "$&\\n" +'),
    mail: prefixed('> ', pem),
  };
  const short = Buffer.from(await exportSeed(seed, qteslaP1, 'der'));
  const secrets = {
    pem: await exportKey(secretKey, 'pem'),
    json: JSON.stringify({ ...(await exportKey(secretKey, 'jwk')), use: 'enc' }),
    line: base64(secretKey),
    short: `old: ${base64(short)}`,
    hex: short.toString('hex'),
  };
  const signature = await qteslaP1.sign('alpha', secretKey);
  return { ...forms, forms, secrets, der, jwk, signature, print: await fingerprint(publicKey) };
}

const [a, b, c] = await Promise.all(['a', 'b', 'c'].map(keyOf));
const certificate = fs.readFileSync(
  inProject('test/vectors/bouncy-castle-jca/1.70-p-I/leaf.crt'),
  'utf8',
);
const certificateDer = Buffer.from(certificate.replace(/-.*-/g, ''), 'base64');
const FILES = Object.fromEntries(
  Object.entries({ a, b, c }).flatMap(([name, key]) => [
    [name, 'alpha'],
    [`${name}.sig`, key.signature],
  ]),
);

/** `trusted` has the names of the keys whose signatures pass. */
async function under(keys, pub = 'keys', files = { keys }) {
  const result = await workspace({ ...FILES, ...files }).run(`verify --pub ${pub} a b c`, {
    input: pub === '-' ? keys : undefined,
  });
  return { ...result, trusted: (result.stdout.match(/^.(?=: OK)/gm) ?? []).join('') };
}

describe.each(Object.keys(a.forms))('as %s', (form) => {
  test('a key opens alone, and beside others, but not in a comment', async () => {
    expect(await under(`${a[form]}\n`)).toMatchObject({ trusted: 'a', stderr: '' });
    const list = [a[form], prefixed('# ', b[form]), c.pem, prefixed('\t// ', b[form]), c.line];
    expect(await under(list.join('\n'))).toMatchObject({ trusted: 'ac', stderr: '' });
  });

  test('a cut key is an error', async () => {
    expect(await under(`${a.line}\n${b[form].slice(0, 3000)}\n${c.line}\n`)).toMatchObject({
      status: 2,
      trusted: '',
      stderr: expect.stringMatching(/keys: line \d+: /),
    });
  });
});

const retired = `${a.line}\n# ${b.line}\n${c.json}\n`;
const hash = createHash('sha512').update('').digest('hex');
const dump = prefixed('        ', wrap(hash.repeat(9).replace(/../g, '$&:'), 54));

test.each([
  ['CR', retired.replaceAll('\n', '\r'), 'ac'],
  [
    'UTF-16',
    Buffer.from(`\ufeff// ${b.line}\n${retired}`.replaceAll('\n', '\r\n'), 'utf16le'),
    'ac',
  ],
  ['joined files with byte-order marks', `\ufeff#${b.line}\n${a.pem}\n\ufeff#${b.json}`, 'a'],
  ['U+2028 in a comment', `${a.line}\n# old\u2028${b.line}\n`, 'a'],
  ['a comment inside a PEM', a.pem.replace('\n', '\n# ours\n'), 'a'],
  ['a comment inside a set', `{"keys": [\n${a.json},\n// ${b.json}\n]}`, 'a'],
  ['a comment in encoded text', base64(retired), 'ac'],
  [
    'a "kid" with #',
    JSON.stringify({ keys: [a, c].map(({ jwk }) => ({ ...jwk, kid: '#k' })) }),
    'ac',
  ],
  ['a quoted JWK', prefixed('> ', JSON.stringify(a.jwk, null, 2)), 'a'],
  ['an array', `[${a.json},${c.json}]`, 'ac'],
  [
    'notes',
    `${a.print}\n${a.pem}\n${hash}\nTOKEN=${b.raw.slice(99, 199)}\n${c.line} # "c" {\n`,
    'ac',
  ],
  ['an integrity hash', `sha512-${base64(Buffer.from(hash, 'hex'))}\n${a.pem}`, 'a'],
  ['a long token in a variable', `TOKEN="${base64(hash.repeat(2))}"\nKEY=${a.line}\n`, 'a'],
  [
    'a long note in another encoding',
    Buffer.concat([Buffer.from('A note.\n'.repeat(2000)), Buffer.from(a.pem, 'utf16le')]),
    'a',
  ],
  ['an SSH key', `ssh-rsa AAAA${b.raw.slice(0, 540)} kim\n${a.pem}`, 'a'],
  ['a long name', `Release-signing-key-of-2026-for-Linux\n${a.pem}`, 'a'],
  ['prose', `It starts with -----BEGIN PUBLIC KEY----- as below.\n${a.pem}`, 'a'],
  ['a lone JWK for another use', JSON.stringify({ ...a.jwk, use: 'enc' }), 'a'],
  ['certificates', `${certificate}${a.line}\n${certificate.replace(/-.*-/g, '')}`, 'a'],
  ["OpenSSL's text", `Signature Algorithm: x\n${dump}\n${certificate}${a.pem}`, 'a'],
])('a file with %s', async (_, keys, trusted) => {
  expect(await under(keys)).toMatchObject({ trusted, stderr: '' });
});

const body = (key) => key.pem.replace(/.*\n/, '');

test.each([
  ['one key, in a comment', `# ${b.line}\n`, /commented out/],
  ['the same and a certificate', `${prefixed('#', b.pem)}\n${certificate}`, /commented out/],
  ['no BEGIN line', `${a.line}\n${body(b)}`, /line \d+: /],
  ['no END line', `${a.line}\n${b.pem.replace(/\n.*$/, '')}\n${c.pem}`, /line 2: .*no END/],
  ['only BEGIN and END in comments', b.pem.replace(/^-/gm, '# -'), /line 1: Only part/],
  [
    'the same after a byte-order mark',
    `\ufeff${b.pem.replace(/^-/gm, '# -')}`,
    /line 1: Only part/,
  ],
  ['the same for a certificate', certificate.replace(/^-/gm, '# -'), /line 1: Only part/],
  ['only a JWK after //', `//${b.json}`, /line 1: It is unclear/],
  ['a stray character', `${a.line}\n\n${b.pem.replace('\nM', '\n*')}`, /line 3: .*line 4 has/],
  ['one line of a PEM', `${a.line}\n${b.pem.split('\n')[9]}\n`, /line 2: /],
  ['the start of a key', `${a.line}\nb: ${b.line.slice(0, 30)}\n`, /line 2: /],
  ['a cut raw key in a variable', `A=${a.line}\nB=${b.raw.slice(0, 255)}\n`, /line 2: /],
  ['the end of a key', `${a.line}\nb: ${b.line.slice(-500)}\n`, /line 2: /],
  ['a JWK without its first line', `${a.line}\n# ${b.pretty}`, /line \d: .*JWK/],
  ['two JWKs run together', (a.json + b.json).replace('}{', ','), /line 1: .*twice/],
  ['a member without "alg"', set(a.jwk, { ...b.jwk, alg: undefined }), /line 8: /],
  ['a key after a late #', `${a.line} # was ${b.line}`, /line 1: It is unclear/],
  ['only a key after a late #', `KEY= # ${b.line}`, /line 1: It is unclear/],
  ['only a key in a quoted comment', JSON.stringify(`# old\n# ${b.line}`), /line 1: It is unclear/],
  ['only a member in /* */', `{"keys": [ /* ${b.json} */ ]}`, /line 1: It is unclear/],
  ['a late /* round lines', `{"keys": [${a.json}, /*\n${b.json}\n*/]}`, /line 2: It is unclear/],
  ['a PEM in <!-- -->', `${a.line}\n<!--\n${b.pem}\n-->`, /line 3: It is unclear/],
  [
    'a key labelled CERTIFICATE',
    `${a.line}\n${b.pem.replaceAll('PUBLIC KEY', 'CERTIFICATE')}`,
    /line 2: .*label/,
  ],
  [
    'a key run into a certificate',
    `${a.line}\n${base64(Buffer.concat([certificateDer, b.der]))}`,
    /line 2: /,
  ],
  ['a line of a key that has no numeral', `${a.line}\n${'AgT+Afr/'.repeat(8)}\n`, /line 2: /],
  ['hex lines that are not all hashes', `${a.line}\n${wrap(b.hex.slice(99, 299), 64)}`, /line 2: /],
  ['two named sets', JSON.stringify({ now: { keys: [a.jwk] }, old: { keys: [b.jwk] } }), /unclear/],
  ['two keys on a line', JSON.stringify({ now: a.line, old: b.line }), /line 1: It is unclear/],
  ['a JWK outside "keys"', JSON.stringify({ keys: [], revoked: [b.jwk] }), /unclear/],
  ['a PEM outside "keys"', JSON.stringify({ keys: [a.jwk], revoked: b.pem }), /unclear/],
  ['DER after text', Buffer.concat([Buffer.from(`${a.pem}\n`.repeat(9)), b.der]), /line \d+: /],
  ...Object.entries(b.secrets).map(([form, secret]) => [
    `a secret key as ${form}`,
    `${a.line}\n${secret}\n${c.line}`,
    /secret key on line 2/,
  ]),
])('a file with %s is refused', async (_, keys, message) => {
  expect(await under(keys)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test.each([
  [set(a.jwk, { ...b.jwk, use: 'enc' }), 'a', /warning: keys: line 8: .*"use"/],
  [`${a.pem}\n${JSON.stringify({ ...b.jwk, key_ops: ['sign'] })}`, 'a', /warning: .*"key_ops"/],
  [set({ ...b.jwk, use: 'enc' }), '', /"use".*\n.*no qTESLA key/],
])('a key that is not for verifying is passed over: %#', async (keys, trusted, message) => {
  expect(await under(keys)).toMatchObject({ trusted, stderr: expect.stringMatching(message) });
});

test.each([
  ['binary', [0x23, 0x20], (key) => key],
  ['base64', [0xff, 0xf0], base64],
])('a %s key may start as a comment does', async (_, start, encode) => {
  const key = Buffer.from(a.raw, 'base64');
  key.set([...start, 0, key[3] & 0xe0]);
  expect(await under(encode(key))).toMatchObject({ status: 1, stderr: '' });
});

test('standard input and the files of a folder are lists too', async () => {
  expect((await under(retired, '-', {})).trusted).toBe('ac');
  const files = { 'd/1': retired, 'd/2': `#${b.line}`, 'd/3': `${b.pem}\n${b.secrets.pem}` };
  expect(await under('', 'd', files)).toMatchObject({
    trusted: 'ac',
    stderr: expect.stringMatching(
      /^.*passed over: d.2.*\n.*passed over: d.3 #2 holds a secret.*\n$/,
    ),
  });
});

// A quadratic reader would hang.
test.each(['{"', '[ ', '"\\', ' ', '#\n', 'A', '--BEGIN KEY--', '{"kty":1}'])(
  '1 MiB of %j is refused',
  async (unit) => {
    expect((await under(unit.repeat(2 ** 20 / unit.length))).status).toBe(2);
  },
);
