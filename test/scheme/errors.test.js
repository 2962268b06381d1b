import { randomFillSync } from 'node:crypto';
import { createRequire } from 'node:module';
import { QteslaError, qteslaP1, qteslaP3 } from 'qtesla';
import { qteslaP1Ed25519 } from 'qtesla/hybrid';
import { ringTesla1 } from 'qtesla/research';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { onEveryBackend } from '../support/backends.js';
import { chunksOf, expectError, fixture, nodeDigest, random } from '../support/fixtures.js';

const INVALID = 'ERR_INVALID_ARGUMENT';
const scheme = qteslaP1;
const { publicKey, secretKey, message, signature, signer, verifier } = await fixture(scheme);
const digest = nodeDigest(scheme, message);

afterEach(async () => {
  vi.unstubAllGlobals();
  // Whatever went wrong, the package still works.
  expect(await scheme.sign(message, secretKey, { random })).toEqual(signature);
  expect(await verifier.verify(signature, message)).toBe(true);
});

function detachedArray() {
  const array = new Uint8Array(32);
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

const NOT_BYTES = [
  5,
  5n,
  true,
  null,
  undefined,
  {},
  { length: 32 },
  [1, 2],
  () => {},
  Symbol(),
  new Uint16Array(16),
  new Uint8ClampedArray(32),
  new DataView(new ArrayBuffer(32)),
  Promise.resolve(message),
  Object.create(Uint8Array.prototype),
  { [Symbol.toStringTag]: 'Uint8Array' },
  detachedArray(),
];

describe('a wrong type is refused by name', () => {
  const takeMessages = [
    (x) => scheme.sign(x, secretKey),
    (x) => scheme.verify(signature, x, publicKey),
    (x) => scheme.digest(x),
    (x) => signer.sign(x),
    (x) => signer.signBatch([message, x]),
    (x) => verifier.verify(signature, x),
    (x) => verifier.verifyBatch([{ signature, message: x }]),
    async (x) => signer.signSync(x),
    async (x) => verifier.verifySync(signature, x),
  ];
  test('message', async () => {
    for (const call of takeMessages) {
      for (const value of [...NOT_BYTES, detachedArray().buffer])
        await expectError(call(value), INVALID, /message/);
    }
    for (const value of [new Blob([]), chunksOf()])
      expect(() => signer.signSync(value)).toThrow(/Sync/);
  });

  test.each(
    Object.entries({
      secretKey: [(x) => scheme.sign(message, x), scheme.getPublicKey, scheme.signer],
      publicKey: [(x) => scheme.verify(signature, message, x), scheme.verifier],
      signature: [
        (x) => scheme.verify(x, message, publicKey),
        (x) => verifier.verify(x, message),
        (x) => verifier.verifyDigest(x, digest),
        (x) => verifier.verifyBatch([{ signature: x, message }]),
        async (x) => verifier.verifySync(x, message),
      ],
      digest: [signer.signDigest, (x) => verifier.verifyDigest(signature, x)],
      seed: [(seed) => scheme.generateKeyPair({ seed })],
    }),
  )('%s', async (name, calls) => {
    for (const call of calls) {
      for (const value of [...NOT_BYTES, 'a'.repeat(32), detachedArray().buffer])
        await expectError(call(value), INVALID, name);
    }
  });

  test('batch', async () => {
    for (const value of ['abc', message, new Uint8Array(), 5, null, undefined, {}, chunksOf()]) {
      await expectError(signer.signBatch(value), INVALID, /^messages must be an array/);
      await expectError(verifier.verifyBatch(value), INVALID, /^items must be an array/);
    }
    await expectError(verifier.verifyBatch([{ signature, message }, null]), INVALID, /items\[1\]/);
  });
});

test('bad options are refused', async () => {
  for (const options of [null, 5, 'x', [], random, AbortSignal.abort(), () => {}]) {
    await expectError(
      scheme.sign(message, secretKey, options),
      INVALID,
      /options must be an object/,
    );
    await expectError(scheme.generateKeyPair(options), INVALID, /options must be an object/);
  }
  await expectError(
    scheme.sign(message, secretKey, { contxt: 'x' }),
    INVALID,
    /unknown.*'contxt'.*signal/,
  );
  await expectError(scheme.generateKeyPair({ sead: random }), INVALID, /'sead'/);
  await expectError(scheme.verify(signature, message, publicKey, { random }), INVALID, /'random'/);
  await expectError(signer.signBatch([message], { random }), INVALID, /'random'/);
  await expectError(signer.signDigest(digest, { onProgress() {} }), INVALID, /'onProgress'/);
  await expectError(
    scheme.digest(message, { signal: new AbortController() }),
    INVALID,
    /AbortSignal/,
  );
  await expectError(scheme.digest(message, { onProgress: 1 }), INVALID, /onProgress/);
  await expectError(signer.sign(message, { random: null }), INVALID, /random/);
  for (const options of [
    { backend: 'gpu' },
    { backend: 1 },
    { threads: 0 },
    { threads: 1.5 },
    { threads: '2' },
    { x: 1 },
    null,
  ]) {
    await expectError((async () => scheme.with(options))(), INVALID, /options/);
  }
});

test('a seed, random or digest of the wrong length is refused', async () => {
  for (const bytes of [0, 31, 33, 64].map((length) => new Uint8Array(length))) {
    const got = `got ${bytes.length} bytes`;
    await expectError(scheme.generateKeyPair({ seed: bytes }), INVALID, got);
    await expectError(scheme.sign(message, secretKey, { random: bytes }), INVALID, got);
    await expectError(signer.signDigest(bytes), INVALID, got);
    await expectError(verifier.verifyDigest(signature, bytes), INVALID, got);
  }
});

test('a key of the wrong length is told apart', async () => {
  const mixUp = 'this is a qTESLA-p-I public key; expected a qTESLA-p-III secret key';
  await expectError(qteslaP3.sign(message, publicKey), 'ERR_INVALID_KEY', mixUp);
  await expectError(
    scheme.verify(publicKey, message, signature),
    'ERR_INVALID_KEY',
    /p-I signature/,
  );
  await expectError(scheme.signer(random), 'ERR_INVALID_KEY', /seed/);
  await expectError(
    scheme.verifier(publicKey.subarray(1)),
    'ERR_INVALID_KEY',
    /14880 bytes; got 14879/,
  );
});

test('a signature of the wrong length is false, not an error', async () => {
  expect(await verifier.verify(signature, message)).toBe(true); // leaves the true one in the arena
  for (const bad of [
    new Uint8Array(),
    signature.subarray(0, -1),
    Uint8Array.of(...signature, 0),
    publicKey,
  ]) {
    expect(await verifier.verify(bad, message)).toBe(false);
    expect(await scheme.verify(bad, message, publicKey)).toBe(false);
    expect(await verifier.verifyDigest(bad, digest)).toBe(false);
  }
});

test('without a random source only what needs one fails', async () => {
  vi.stubGlobal('crypto', undefined);
  for (const call of [
    scheme.generateKeyPair(),
    scheme.sign(message, secretKey),
    signer.signBatch([message]),
  ]) {
    await expectError(call, 'ERR_NO_RANDOMNESS', /getRandomValues/);
  }
  expect(await signer.sign(message, { random })).toEqual(signature);
  expect(await scheme.verify(signature, message, publicKey)).toBe(true);
});

test('a random source that leaves its argument alone is refused', async () => {
  vi.stubGlobal('crypto', { getRandomValues: (array) => new Uint8Array(array.length).fill(9) });
  await expectError(scheme.generateKeyPair(), 'ERR_NO_RANDOMNESS', /did not fill/);
  await expectError(signer.sign(message), 'ERR_NO_RANDOMNESS', /did not fill/);
});

test.each([
  ['gives zeros', (out) => out.fill(0)],
  ['repeats itself', (out) => out.set([...out.keys()])],
  ['gives equal bytes at first', (out, draw) => (draw % 2 ? randomFillSync(out) : out.fill(draw))],
  ['gives equal bytes later', (out, draw) => (draw % 2 ? out.fill(draw) : randomFillSync(out))],
])('a random source that %s makes no key, but still signs', async (_, fill) => {
  let draws = 0;
  vi.stubGlobal('crypto', { subtle: crypto.subtle, getRandomValues: (out) => fill(out, draws++) });
  for (const maker of [scheme, qteslaP1Ed25519, ringTesla1])
    await expectError(maker.generateKeyPair(), 'ERR_NO_RANDOMNESS', /stuck/);
  expect(await scheme.verify(await signer.sign(message), message, publicKey)).toBe(true);
  expect((await scheme.generateKeyPair({ seed: new Uint8Array(32) })).publicKey).toHaveLength(
    publicKey.length,
  );
});

test("instanceof holds for the CommonJS copy's errors, and for nothing else", async () => {
  await expectError(createRequire(import.meta.url)('qtesla').qteslaP1.digest(5), INVALID);
  class Special extends QteslaError {}
  expect(new Special(INVALID, '')).toBeInstanceOf(Special);
  expect(new QteslaError(INVALID, '')).not.toBeInstanceOf(Special);
  expect(new Error()).not.toBeInstanceOf(QteslaError);
});

onEveryBackend('key checks', (scheme) => {
  const [n, k, q, bits, h, limit] =
    scheme.name === 'qTESLA-p-I'
      ? [1024, 4, 343576577, 29, 25, 554]
      : [2048, 5, 856145921, 30, 40, 901];

  test('a public key is refused if t is zero or a coefficient reaches q', async () => {
    const withCoefficient = (index, value) => {
      const key = new Uint8Array(scheme.lengths.publicKey).fill(1, -32);
      for (let bit = 0, at = index * bits; bit < bits; bit++, at++)
        key[at >> 3] |= ((value >> bit) & 1) << (at & 7);
      return key;
    };
    await expectError(scheme.verifier(withCoefficient(0, 0)), 'ERR_INVALID_KEY', /all zeros/);
    for (const index of [0, 1, n - 1, n, k * n - 1]) {
      await expectError(
        scheme.verify(new Uint8Array(), '', withCoefficient(index, q)),
        'ERR_INVALID_KEY',
        /range/,
      );
      expect(await scheme.verify(new Uint8Array(), '', withCoefficient(index, q - 1))).toBe(false);
    }
  });

  test('a secret key is refused if any part but seed_y is damaged', async () => {
    const { secretKey } = await fixture(scheme);
    const end = secretKey.length;
    for (const at of [0, n, (k + 1) * n - 1, end - 104, end - 40, end - 1]) {
      const damaged = secretKey.with(at, secretKey[at] ^ 1);
      await expectError(scheme.sign('', damaged), 'ERR_INVALID_KEY', /damaged/);
      await expectError(scheme.getPublicKey(damaged), 'ERR_INVALID_KEY', /damaged/);
    }
    await expectError(scheme.signer(new Uint8Array(end)), 'ERR_INVALID_KEY', /wiped/);
  });

  test('a secret key is too heavy from a weight of L + 1, in any polynomial', async () => {
    for (let polynomial = 0; polynomial <= k; polynomial++) {
      for (const [weight, reason] of [
        [limit, /does not match/],
        [limit + 1, /too large/],
      ]) {
        const key = new Uint8Array(scheme.lengths.secretKey).fill(
          -22,
          polynomial * n,
          (polynomial + 1) * n,
        );
        key[polynomial * n + 9] = weight - 22 * (h - 1);
        await expectError(scheme.signer(key), 'ERR_INVALID_KEY', reason);
      }
    }
  });
});
