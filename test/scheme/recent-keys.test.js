// The core remembers the last few keys. No result may show it.
import { expect, test } from 'vitest';
import { onEveryBackend } from '../support/backends.js';
import { expectError, fixture, nodeDigest, pattern, random } from '../support/fixtures.js';
import { FULL } from '../support/full.js';

const flipped = (bytes, at) => bytes.with(at, bytes.at(at) ^ 1);
const isRefusal = (error) => (error.code === 'ERR_INVALID_KEY' ? false : Promise.reject(error));

/** Every byte in the full suite. Otherwise both ends, and a stride that meets each place in a word. */
function* places(length, everyByte) {
  for (let at = 0; at < length; at++) {
    if (everyByte || at < 8 || at >= length - 48 || at % 257 === 0) yield at;
  }
}

onEveryBackend('keys used before', (scheme) => {
  const everyByte = async () =>
    FULL && scheme.name === 'qTESLA-p-I' && (await scheme.backend()).name.startsWith('native');

  test('a public key that changes in any byte between calls is another key', async () => {
    const { publicKey, signature, message } = await fixture(scheme);
    const verdict = () => scheme.verify(signature, message, publicKey).catch(isRefusal);
    for (const at of places(publicKey.length, await everyByte())) {
      expect(await verdict()).toBe(true);
      publicKey[at] ^= 1;
      expect(await verdict(), `byte ${at}`).toBe(false);
      publicKey[at] ^= 1;
    }
  });

  test('a damaged secret key is refused after its good copy, which still signs', async () => {
    const { secretKey, signature, message } = await fixture(scheme);
    const sign = () => scheme.sign(message, secretKey, { random });
    const seedY = secretKey.length - 72;
    for (const at of [...places(secretKey.length, await everyByte()), seedY - 1, seedY - 33]) {
      secretKey[at] ^= 1;
      // seed_y is no part of the public key, so any is valid.
      if (at >= seedY && at < seedY + 32) expect(await sign()).not.toEqual(signature);
      else await expectError(sign(), 'ERR_INVALID_KEY', /damaged/);
      secretKey[at] ^= 1;
    }
    expect(await sign()).toEqual(signature);
    await expectError(
      scheme.getPublicKey(secretKey.slice().fill(100, 0, 64)),
      'ERR_INVALID_KEY',
      /too large/,
    );
  });

  /** With s = 0, t is e whatever seed_a is. Here e is 1 at one of the first coefficient's bits. */
  function tinyPair(e, seedA) {
    const publicKey = new Uint8Array(scheme.lengths.publicKey);
    const secretKey = new Uint8Array(scheme.lengths.secretKey);
    publicKey[0] = secretKey[scheme.name === 'qTESLA-p-I' ? 1024 : 2048] = e;
    publicKey.set(pattern(32, seedA), publicKey.length - 32);
    secretKey.set(pattern(32, seedA), secretKey.length - 104);
    secretKey.set(nodeDigest(scheme, publicKey.subarray(0, -32)), secretKey.length - 40);
    return { publicKey, secretKey };
  }

  async function expectApart(pairs, rounds) {
    const signatures = [];
    for (let round = 0; round < rounds; round++) {
      for (const [i, { publicKey, secretKey }] of pairs.entries()) {
        const signature = await scheme.sign('message', secretKey, { random });
        signatures[i] ??= signature;
        expect(Buffer.compare(signature, signatures[i])).toBe(0);
        expect(Buffer.compare(await scheme.getPublicKey(secretKey), publicKey)).toBe(0);
        expect(await scheme.verify(signature, 'message', publicKey)).toBe(true);
        if (i > 0) expect(await scheme.verify(signatures[i - 1], 'message', publicKey)).toBe(false);
      }
    }
  }

  test('two keys with one seed_a stay apart', () =>
    expectApart([tinyPair(1, 'a'), tinyPair(2, 'a')], 2));

  test('one t with two seed_a stays apart', () =>
    expectApart([tinyPair(3, 'a'), tinyPair(3, 'b')], 2));

  test('more keys in turn than fit stay apart', async () => {
    const seeds = Array.from({ length: 13 }, (_, i) => pattern(32, `key ${i}`));
    await expectApart(await Promise.all(seeds.map((seed) => scheme.generateKeyPair({ seed }))), 2);
  });

  test('a public key that is refused at its last coefficient spoils no other', async () => {
    const { publicKey, signature } = await fixture(scheme);
    const signed = []; // as many keys as fit, so that the bad key takes the place of one
    for (let i = 0; i < 10; i++) {
      const { publicKey, secretKey } = await scheme.generateKeyPair();
      signed.push([await scheme.sign('message', secretKey), 'message', publicKey]);
    }
    for (const each of signed) expect(await scheme.verify(...each)).toBe(true);
    const outOfRange = publicKey.slice().fill(255, -36, -32);
    await expectError(scheme.verify(signature, 'message', outOfRange), 'ERR_INVALID_KEY', /range/);
    for (const each of signed) expect(await scheme.verify(...each)).toBe(true);
  });

  test('new keys side by side stay apart, wherever a bad or repeated one stands', async () => {
    for (let place = 0; place < 9; place++) {
      const items = [];
      for (let i = 0; i < 9; i++) {
        const { publicKey, secretKey } = await scheme.generateKeyPair();
        items.push([await scheme.sign('message', secretKey), 'message', publicKey]);
      }
      const [signature, , key] = items[place];
      const odd = [flipped(key, 0), key.slice(), key.slice(), key.slice().fill(255, -36, -32)];
      items.splice(place, 0, ...odd.map((publicKey) => [signature, 'message', publicKey]));
      const outcomes = items.map((item) => scheme.verify(...item).catch(({ code }) => code));
      expect(await Promise.all(outcomes)).toEqual(
        Array(9).fill(true).toSpliced(place, 0, false, true, true, 'ERR_INVALID_KEY'),
      );
    }
  });

  test('a refused key is not remembered', async () => {
    const { publicKey, secretKey } = await scheme.generateKeyPair();
    const outOfRange = publicKey.slice().fill(255, 0, 4);
    for (let use = 0; use < 2; use++) {
      await expectError(scheme.getPublicKey(flipped(secretKey, 0)), 'ERR_INVALID_KEY');
      await expectError(scheme.verifier(outOfRange), 'ERR_INVALID_KEY');
    }
    expect(await scheme.getPublicKey(secretKey)).toEqual(publicKey);
  });
});
