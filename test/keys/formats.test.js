import { createDecipheriv, createHash, pbkdf2Sync } from 'node:crypto';
import { QteslaError, qteslaP1, qteslaP3 } from 'qtesla';
import * as entry from 'qtesla/keys';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { derOf, refusal, vector } from '../support/keys.js';
import { bouncyCastle, fromHex } from '../support/known-answers.js';

const { exportKey, fingerprint, importKey } = entry;

afterEach(() => vi.unstubAllGlobals());

test('the entry exports only its calls', () => {
  expect(Object.keys(entry).sort()).toEqual([
    'deleteStoredKey',
    'exportKey',
    'exportSeed',
    'fingerprint',
    'importCertificateKey',
    'importKey',
    'importSignature',
    'storedSigner',
  ]);
});

describe.each([
  ['p-I', qteslaP1],
  ['p-III', qteslaP3],
])('%s', async (set, scheme) => {
  const pair = await scheme.generateKeyPair({ seed: fromHex(bouncyCastle[scheme.name].seed) });
  const base64url = (bytes) => Buffer.from(bytes).toString('base64url');
  const pub = base64url(pair.publicKey);

  test.each([
    ['public', 'public', pair.publicKey, {}],
    ['secret', 'private', pair.secretKey, { priv: base64url(pair.secretKey) }],
  ])("a %s key's files are Bouncy Castle's, and read back", async (type, file, key, more) => {
    const pem = vector(`${set}.${file}.pem`);
    const jwk = { kty: 'AKP', alg: scheme.name, pub, ...more };
    for (const [format, data] of Object.entries({ pem, der: new Uint8Array(derOf(pem)), jwk })) {
      expect(await exportKey(key, format)).toStrictEqual(data);
      const imported = await importKey(data);
      expect(imported).toStrictEqual({ scheme, type, key });
      expect(imported.scheme).toBe(scheme);
      expect(imported.key.buffer.byteLength).toBe(key.length);
    }
  });

  test('the fingerprint is the hash of the SPKI', async () => {
    const hash = createHash('sha256').update(derOf(vector(`${set}.public.pem`)));
    expect(await fingerprint(pair.publicKey)).toBe(`SHA256:${hash.digest('base64').slice(0, 43)}`);
  });

  test('a secret key of Bouncy Castle 1.65 gets its g', async () => {
    const { key } = await importKey(vector(`${set}.old-1.65.private.pem`));
    const { key: publicKey } = await importKey(vector(`${set}.old-1.65.public.pem`));
    expect(await scheme.getPublicKey(key)).toEqual(publicKey);
    expect((await importKey(pair.secretKey.subarray(0, -40))).key).toEqual(pair.secretKey);
    await refusal(importKey(new Uint8Array(key.length - 40)), /all zeros/);
  });
});

describe('arguments', async () => {
  const { publicKey, secretKey } = await qteslaP1.generateKeyPair();

  test('encryption is PBKDF2-HMAC-SHA256 with 600,000 rounds, then AES-256-CBC', async () => {
    const passphrase = 'grüße 🔑';
    const pem = await exportKey(secretKey, 'pem', { passphrase });
    expect(pem).toMatch(/^-----BEGIN ENCRYPTED PRIVATE KEY-----\n/);
    const der = derOf(pem);
    const aesKey = pbkdf2Sync(passphrase, der.subarray(36, 52), 600_000, 32, 'sha256');
    const cipher = createDecipheriv('aes-256-cbc', aesKey, der.subarray(86, 102));
    const plain = Buffer.concat([cipher.update(der.subarray(106)), cipher.final()]);
    expect(new Uint8Array(plain)).toEqual(await exportKey(secretKey, 'der'));
    expect((await importKey(pem, { passphrase })).key).toEqual(secretKey);
    await refusal(importKey(pem, { passphrase: undefined }), /no passphrase/, 'ERR_PASSPHRASE');
    const again = await exportKey(secretKey, 'der', { passphrase });
    expect([...again.subarray(36, 52)]).not.toEqual([...der.subarray(36, 52)]);
    expect([...again.subarray(86, 102)]).not.toEqual([...der.subarray(86, 102)]);
  });

  test.each([
    [/empty/, () => exportKey(secretKey, 'pem', { passphrase: '' })],
    [/got undefined/, () => exportKey(secretKey, 'pem', { passphrase: undefined })],
    [/got null/, () => exportKey(secretKey, 'der', { passphrase: null })],
    [/JWK/, () => exportKey(secretKey, 'jwk', { passphrase: 'x' })],
    [/public key/, () => exportKey(publicKey, 'pem', { passphrase: 'x' })],
    [/surrogate/, () => exportKey(secretKey, 'pem', { passphrase: '\ud800' })],
    [/unknown member/, () => exportKey(secretKey, 'pem', { password: 'x' })],
    [/options must be/, () => exportKey(secretKey, 'pem', 'x')],
    [/got 'PEM'/, () => exportKey(secretKey, 'PEM')],
    [/got a string/, () => exportKey('key', 'pem')],
    [/got undefined/, () => importKey(undefined)],
    [/await/, () => importKey(Promise.resolve(''))],
    [/got a number/, () => importKey(publicKey, { passphrase: 1 })],
  ])('misuse is refused: %s', (message, call) => refusal(call(), message, 'ERR_INVALID_ARGUMENT'));

  test.each([
    [/signature/, () => exportKey(new Uint8Array(2592), 'pem')],
    [/wiped/, () => exportKey(new Uint8Array(5224), 'pem')],
    [/all zeros/, () => exportKey(new Uint8Array(14880), 'der')],
    [/p-I secret key/, () => fingerprint(secretKey)],
  ])('a bad key is refused: %s', (message, call) => refusal(call(), message));

  test('are captured by the call, and left unchanged', async () => {
    const [key, other, options] = [secretKey.slice(), publicKey.slice(), { passphrase: 'one' }];
    const pending = [exportKey(key, 'der', options), fingerprint(other)];
    expect(key).toEqual(secretKey);
    key.fill(0);
    other.fill(0);
    options.passphrase = 'two';
    const [der, print] = await Promise.all(pending);
    expect(print).toBe(await fingerprint(publicKey));
    options.passphrase = 'one';
    const imported = importKey(der, options);
    der.fill(0);
    options.passphrase = 'two';
    expect((await imported).key).toEqual(secretKey);
  });

  test('plain keys need no text codecs and no crypto.subtle', async () => {
    const utf16 = Buffer.from(await exportKey(secretKey, 'pem'), 'utf16le');
    for (const name of ['TextEncoder', 'TextDecoder', 'crypto']) vi.stubGlobal(name, undefined);
    expect((await importKey(utf16)).key).toEqual(secretKey);
    expect((await importKey(await exportKey(secretKey, 'jwk'))).key).toEqual(secretKey);
    for (const call of [
      () => fingerprint(publicKey),
      () => exportKey(secretKey, 'pem', { passphrase: 'x' }),
    ]) {
      const error = await refusal(call(), /crypto\.subtle/, 'ERR_BACKEND_UNAVAILABLE');
      expect(error).toBeInstanceOf(QteslaError);
    }
  });
});
