import { calculateJwkThumbprint, decodeProtectedHeader } from 'jose';
import { qteslaP1, qteslaP3 } from 'qtesla';
import { createKeySet, exportKeySet, signJwt, verifyJwt } from 'qtesla/jwt';
import { exportKey, importKey } from 'qtesla/keys';
import { expect, test, vi } from 'vitest';
import { alice, bob, carol, handMade, refused } from './tokens.js';

const alg = 'qTESLA-p-I';
const published = await exportKeySet([alice.publicKey, bob.publicKey.buffer, carol.signer]);
const [aliceJwk, bobJwk, carolJwk] = published.keys;
const token = await signJwt({}, alice.signer);

const check = async (token, keys, options) =>
  verifyJwt(token, await createKeySet({ keys }, options));
const noKey = (promise, message) =>
  expect(promise).rejects.toMatchObject(refused('TOKEN_KEY', message));

test("a set's keys are our JWKs, named by jose's thumbprint as their tokens are", async () => {
  for (const [i, { publicKey, signer }] of [alice, bob, carol].entries()) {
    const jwk = await exportKey(publicKey, 'jwk');
    const kid = await calculateJwkThumbprint(jwk);
    expect(published.keys[i]).toEqual({ ...jwk, kid, use: 'sig' });
    expect(decodeProtectedHeader(await signJwt({}, signer)).kid).toBe(kid);
  }
  expect((await importKey(await exportKeySet([bob.publicKey]))).key).toEqual(bob.publicKey);
});

test("a key's tokens pass for as long as it is in the set", async () => {
  for (const { signer } of [alice, bob, carol])
    await check(await signJwt({}, signer), published.keys);
  await noKey(check(token, [bobJwk, carolJwk]), `no ${alg} keys with the "kid" "${aliceJwk.kid}"`);
  await noKey(check(token, []));
});

test('exactly one key must fit', async () => {
  const unnamed = await handMade({ alg }, {});
  await check(unnamed, [aliceJwk, carolJwk]);
  await check(token, [aliceJwk, { ...carolJwk, kid: aliceJwk.kid }]);
  await noKey(check(unnamed, [aliceJwk, bobJwk]), /has 2 .* no "kid"/);
  await noKey(check(token, [aliceJwk, { ...bobJwk, kid: aliceJwk.kid }]), /has 2 /);
  await noKey(check(token, [{ ...aliceJwk, kid: undefined }]), /exportKeySet/);
  await noKey(check(await handMade({ alg: 'none' }, {}), [aliceJwk]), /"none"/);
});

test.each(['__proto__', 'constructor', '../a', ''])(
  'the kid "%s" is only compared',
  async (kid) => {
    const named = await signJwt({}, alice.signer, { kid });
    await noKey(check(named, [aliceJwk]));
    await check(
      named,
      (await exportKeySet([bob.publicKey, { publicKey: alice.publicKey, kid }])).keys,
    );
  },
);

test('keys for other algorithms or uses are passed over', async () => {
  const others = [
    { kty: 'RSA', alg: 'RS256', kid: aliceJwk.kid },
    { ...aliceJwk, alg: 'ML-DSA-44' },
    { ...aliceJwk, kty: 'OKP' },
    { ...aliceJwk, use: 'enc' },
    { ...aliceJwk, key_ops: ['sign'] },
    { ...aliceJwk, key_ops: 'verify' },
  ];
  await noKey(check(token, others));
  await check(token, [...others, { ...aliceJwk, use: undefined, key_ops: ['verify'] }]);
  await check(token, [{ ...aliceJwk, use: null, key_ops: null }]);
  await noKey(check(token, [aliceJwk], { schemes: [qteslaP3] }), /options\.schemes/);
});

test('a key is prepared once, at its first use, from the set as it was', async () => {
  const verifier = vi.fn(qteslaP1.verifier).mockRejectedValueOnce(new Error('Not yet.'));
  const jwks = structuredClone(published);
  const keys = await createKeySet(jwks, { schemes: [{ ...qteslaP1, verifier }] });
  jwks.keys[0].pub = bobJwk.pub;
  expect(verifier).not.toHaveBeenCalled();
  await expect(verifyJwt(token, keys)).rejects.toThrow('Not yet.');
  await Promise.all([1, 2, 3].map(() => verifyJwt(token, keys)));
  expect(verifier).toHaveBeenCalledTimes(2);
});

test('a damaged key fails its own tokens alone', async () => {
  for (const pub of [
    undefined,
    aliceJwk.pub.slice(4),
    `${aliceJwk.pub}===`,
    '_'.repeat(aliceJwk.pub.length),
  ]) {
    const keys = [{ ...aliceJwk, pub }, bobJwk];
    await expect(check(token, keys)).rejects.toMatchObject(refused('INVALID_KEY'));
    await check(await signJwt({}, bob.signer), keys);
  }
});

test('a set may have 1,000 keys', async () => {
  await check(token, [...Array(999).fill(bobJwk), aliceJwk]);
});

const secretJwk = await exportKey(alice.secretKey, 'jwk');

test.each([
  ['INVALID_KEY', /1001 keys/, () => createKeySet({ keys: Array(1001).fill(bobJwk) })],
  ['INVALID_KEY', /keys\[1\] is a secret key/, () => createKeySet({ keys: [bobJwk, secretJwk] })],
  [
    'INVALID_KEY',
    /secret key/,
    () => createKeySet({ keys: [{ ...secretJwk, key_ops: ['sign'] }] }),
  ],
  ['INVALID_KEY', /no "keys" array/, () => createKeySet(aliceJwk)],
  ['INVALID_KEY', /keys\[0\] is not a JWK/, () => createKeySet({ keys: [null] })],
  ['INVALID_ARGUMENT', /parse it/, () => createKeySet(JSON.stringify(published))],
  ['INVALID_ARGUMENT', /await missing/, () => createKeySet(exportKeySet([]))],
  ['INVALID_ARGUMENT', /schemes must be/, () => createKeySet(published, { schemes: [alg] })],
  ['INVALID_ARGUMENT', /schemes must be/, () => createKeySet(published, { schemes: [] })],
  ['INVALID_KEY', /publicKeys\[0\].*secret key/, () => exportKeySet([alice.secretKey])],
  ['INVALID_KEY', /./, () => exportKeySet([new Uint8Array(14_880).fill(255)])],
  ['INVALID_ARGUMENT', /must be an array/, () => exportKeySet(alice.publicKey)],
  ['INVALID_ARGUMENT', /publicKeys\[0\]\.publicKey/, () => exportKeySet([aliceJwk])],
  ['INVALID_ARGUMENT', /kid must be a string/, () => exportKeySet([{ ...alice, kid: 1 }])],
  ['INVALID_ARGUMENT', /two .* keys with the kid/, () => exportKeySet([alice, alice])],
  ['INVALID_ARGUMENT', /1001 keys/, () => exportKeySet(Array(1001).fill(alice))],
])('%s: %s', async (code, message, call) => {
  await expect(call()).rejects.toMatchObject(refused(code, message));
});

test('a key may be listed twice, and in any base64 that importKey takes', async () => {
  const standard = Buffer.from(carol.publicKey).toString('base64');
  const keys = [{ ...carolJwk, pub: standard }, carolJwk];
  await check(await signJwt({}, carol.signer), keys);
  await check(await handMade({ alg }, {}), [aliceJwk, { ...aliceJwk, kid: 'again' }]);
});

test.each([
  [{ use: 'enc' }, /keys\[1\], as its "use"/],
  [{ key_ops: ['sign'] }, /"key_ops"/],
  [{ kty: 'OKP' }, /"kty" is "OKP"/],
  [{ alg: 'qTESLA-p-III' }, /"alg" is "qTESLA-p-III"/],
])("the error says why the token's key was passed over: %j", (change, message) =>
  noKey(check(token, [bobJwk, { ...aliceJwk, ...change }]), message),
);

test('a token that lost its end was cut short', async () => {
  for (const lost of [1, 2, 3, 4, 1000, 3456]) {
    await expect(check(token.slice(0, -lost), [aliceJwk])).rejects.toThrow(/cut short/);
  }
  await expect(check(`${token}AAAA`, [aliceJwk])).rejects.toMatchObject(
    refused('TOKEN_SIGNATURE', /added/),
  );
});
