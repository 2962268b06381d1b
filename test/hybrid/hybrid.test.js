// What a hybrid signature is, and what it takes to forge one.
import {
  createHash,
  createPrivateKey,
  createPublicKey,
  randomFillSync,
  sign,
  verify,
} from 'node:crypto';
import { qteslaP1, qteslaP3 } from 'qtesla';
import { allSchemes, qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { onEveryBackend } from '../support/backends.js';
import { chunksOf, expectError, fixture, nodeDigest, pattern } from '../support/fixtures.js';
import { fromHex, toHex } from '../support/known-answers.js';
import vectors from '../vectors/extensions.json';

const BAD_KEY = 'ERR_INVALID_KEY';
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const join = (...parts) => new Uint8Array(Buffer.concat(parts));
const edPublicKey = (publicKey) => {
  const x = Buffer.from(publicKey.subarray(-32)).toString('base64url');
  return createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
};

onEveryBackend('hybrids', (plain, backend) => {
  test('give the stored vectors, whose halves qTESLA and node:crypto verify', async () => {
    const scheme = (plain.name === 'qTESLA-p-I' ? qteslaP1Ed25519 : qteslaP3Ed25519).with({
      backend,
    });
    const { seed, publicKeyHash, secretKeyHash, cases } = vectors[scheme.name];
    const { publicKey, secretKey } = await scheme.generateKeyPair({ seed: fromHex(seed) });
    expect([sha256(publicKey), sha256(secretKey)]).toEqual([publicKeyHash, secretKeyHash]);
    expect((await scheme.backend()).name).toBe(backend);
    const [signer, verifier] = [await scheme.signer(secretKey), await scheme.verifier(publicKey)];
    const derived = [await scheme.getPublicKey(secretKey), signer.publicKey, verifier.publicKey];
    expect(derived.map(sha256)).toEqual(Array(3).fill(publicKeyHash));
    expect(cases).toHaveLength(4);
    for (const stored of cases) {
      const { message, context, random, signed } = Object.fromEntries(
        Object.entries(stored).map(([name, hex]) => [name, fromHex(hex)]),
      );
      const signature = await scheme.sign(message, secretKey, { context, random });
      expect(sha256(signature)).toBe(stored.signatureHash);
      expect(sha256(await signer.sign(chunksOf(message), { context, random }))).toBe(
        stored.signatureHash,
      );
      expect(await scheme.verify(signature, message, publicKey, { context })).toBe(true);
      expect(await verifier.verify(signature, chunksOf(message), { context })).toBe(true);
      expect(verify(null, signed, edPublicKey(publicKey), signature.subarray(-64))).toBe(true);

      const [half, halfKey] = [signature.subarray(0, -64), publicKey.subarray(0, -32)];
      expect(await plain.verify(half, signed, halfKey, { context: scheme.name })).toBe(true);
      for (const other of [message, signed]) {
        expect(await plain.verify(half, other, halfKey)).toBe(false);
        expect(await plain.verify(half, other, halfKey, { context })).toBe(false);
      }
    }
  });
});

const scheme = qteslaP1Ed25519;
const { publicKey, secretKey, message, signature, signer, verifier } = await fixture(scheme);
const stranger = await scheme.generateKeyPair({ seed: pattern(32, 'stranger') });
const [qteslaHalf, edHalf] = [signature.subarray(0, -64), signature.subarray(-64)];

const [P, L] = [2n ** 255n - 19n, 2n ** 252n + 27742317777372353535851937790883648493n];
const toNumber = (bytes) => BigInt(`0x${toHex(Uint8Array.from(bytes).reverse())}`);
const toBytes = (number) => fromHex(number.toString(16).padStart(64, '0')).reverse();
const withPoint = (point) => join(publicKey.subarray(0, -32), point);

/** The verdict, which each way of verifying must give. */
async function verdictOn(signature, options) {
  const verdicts = new Set([
    await scheme.verify(signature, message, publicKey, options),
    await verifier.verify(signature, message, options),
    ...(await verifier.verifyBatch([{ signature, message }], options)),
  ]);
  expect(verdicts.size).toBe(1);
  return [...verdicts][0];
}

describe('a signature', () => {
  test('verifies under its own context alone', async () => {
    const [forLogin] = await signer.signBatch([message], { context: 'login' });
    expect(await verdictOn(signature, { context: '' })).toBe(true);
    expect(await verdictOn(signature, { context: 'login' })).toBe(false);
    expect(await verdictOn(forLogin, { context: 'login' })).toBe(true);
    expect(await verdictOn(forLogin, { context: 'logim' })).toBe(false);
    expect(await verdictOn(forLogin)).toBe(false);
  });

  test.each([
    ['changed', () => signature.map((byte, i) => byte ^ Number(i % 32 === 5))],
    ['zeroed', () => new Uint8Array(signature.length)],
    ['of another message', () => signer.sign('other')],
    ['of another context', () => signer.sign(message, { context: 'other' })],
    ['of another key', () => scheme.sign(message, stranger.secretKey)],
  ])('fails if either half is %s', async (_, make) => {
    const other = await make();
    expect(await verdictOn(join(other.subarray(0, -64), edHalf))).toBe(false);
    expect(await verdictOn(join(qteslaHalf, other.subarray(-64)))).toBe(false);
  });

  test('fails at any other length', async () => {
    const longer = [1, 1e4].map((extra) => join(signature, new Uint8Array(extra)));
    for (const other of [qteslaHalf, edHalf, signature.subarray(0, -1), join(), ...longer]) {
      expect(await verdictOn(other)).toBe(false);
    }
  });

  describe('on a platform that accepts every Ed25519 signature', () => {
    afterEach(() => vi.restoreAllMocks());
    const [R, S] = [edHalf.subarray(0, 32), edHalf.subarray(32)];

    test.each([
      ['another S', R, toBytes(L - 1n), true],
      ['S + L', R, toBytes(toNumber(S) + L), false],
      ['S = L', R, toBytes(L), false],
      ['an R of small order', toBytes(1n), S, false],
      ['an R that is not reduced', toBytes(P + 3n), S, false],
    ])('%s', async (_, r, s, verdict) => {
      vi.spyOn(crypto.subtle, 'verify').mockResolvedValue(true);
      expect(await verdictOn(join(qteslaHalf, r, s))).toBe(verdict);
    });
  });

  test("with Ed25519's half from node:crypto verifies", async () => {
    const header = fromHex('302e020100300506032b657004220420');
    const pkcs8 = Buffer.concat([header, secretKey.subarray(-64, -32)]);
    const key = createPrivateKey({ key: pkcs8, format: 'der', type: 'pkcs8' });
    const prefix = Buffer.from(`qTESLA hybrid 1\x12${scheme.name}\0`);
    const signed = join(prefix, nodeDigest(qteslaP1, message));
    expect(await verdictOn(join(qteslaHalf, sign(null, signed, key)))).toBe(true);
  });
});

describe('a key', () => {
  const power = (base, exponent) =>
    exponent === 0n ? 1n : (power((base * base) % P, exponent / 2n) * base ** (exponent % 2n)) % P;
  const ORDER_8 = toNumber(
    fromHex('26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05'),
  );

  test('of small order is refused, in each of the 14 encodings', async () => {
    for (const y of [0n, 1n, P - 1n, P, P + 1n, ORDER_8, P - ORDER_8]) {
      for (const key of [y, y + 2n ** 255n].map(toBytes).map(withPoint)) {
        await expectError(scheme.verifier(key), BAD_KEY, /small order/);
        await expectError(scheme.verify(signature, message, key), BAD_KEY, /small order/);
      }
    }
  });

  test("is a point of the curve just when Euler's criterion says so", async () => {
    const d = ((P - 121665n) * power(121666n, P - 2n)) % P;
    for (let i = 0; i < 60; i++) {
      const y = i < 20 ? BigInt(i + 2) : toNumber(pattern(32, `${i}`)) % P;
      const xSquared = ((y * y - 1n) * power((d * y * y + 1n) % P, P - 2n)) % P;
      const preparing = scheme.verifier(withPoint(toBytes(y)));
      if (power(xSquared, (P - 1n) / 2n) === 1n) await preparing;
      else await expectError(preparing, BAD_KEY, /not a point/);
    }
    await expectError(scheme.verifier(withPoint(toBytes(P + 3n))), BAD_KEY, /not a point/);
  });

  test("whose Ed25519 parts don't match is refused, even after the whole key was used", async () => {
    await scheme.sign(message, secretKey);
    for (const key of [
      join(secretKey.subarray(0, -32), stranger.publicKey.subarray(-32)),
      join(stranger.secretKey.subarray(0, -32), publicKey.subarray(-32)),
      secretKey.slice().fill(0, -64, -32),
    ]) {
      await expectError(scheme.sign(message, key), BAD_KEY, /does not match/);
      await expectError(scheme.signer(key), BAD_KEY, /does not match/);
      await expectError(scheme.getPublicKey(key), BAD_KEY, /does not match/);
    }
  });

  test('of the other kind is named', async () => {
    const plainKey = publicKey.subarray(0, -32);
    await expectError(scheme.verifier(plainKey), BAD_KEY, /this is a qTESLA-p-I public key/);
    await expectError(qteslaP1.sign('', secretKey), BAD_KEY, /this is a qTESLA-p-I-Ed25519 secret/);
  });
});

describe.each([
  ['Web Crypto', () => undefined],
  ['crypto.subtle', ({ getRandomValues }) => ({ getRandomValues })],
  [
    'Ed25519',
    ({ getRandomValues, subtle }) => ({
      getRandomValues,
      subtle: {
        digest: subtle.digest.bind(subtle),
        deriveBits: subtle.deriveBits.bind(subtle),
        importKey: async (...args) => {
          if (args[2].name !== 'Ed25519') return subtle.importKey(...args);
          throw new DOMException('Unrecognized name', 'NotSupportedError');
        },
      },
    }),
  ],
])('without %s', (_, platform) => {
  afterEach(() => vi.unstubAllGlobals());

  test('every call rejects, and none gives false or one half', async () => {
    const { subtle } = crypto;
    vi.stubGlobal('crypto', platform({ subtle, getRandomValues: randomFillSync }));
    for (const call of [
      () => scheme.generateKeyPair(),
      () => scheme.getPublicKey(secretKey),
      () => scheme.sign(message, secretKey),
      () => scheme.verify(signature, message, publicKey),
      () => scheme.verify(qteslaHalf, message, publicKey),
      () => scheme.signer(secretKey),
      () => scheme.verifier(publicKey),
      () => scheme.backend(),
    ]) {
      await expectError(call(), 'ERR_BACKEND_UNAVAILABLE', /needs Ed25519/);
    }
  });
});

test('allSchemes has the four schemes, and is frozen', () => {
  expect(allSchemes).toEqual([qteslaP1, qteslaP1Ed25519, qteslaP3, qteslaP3Ed25519]);
  expect(Object.isFrozen(allSchemes)).toBe(true);
});
