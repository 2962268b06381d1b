// Batches and bursts of calls share lanes and threads, and must still give each item its own bytes.

import { qteslaP1 } from 'qtesla';
import { qteslaP1Ed25519 } from 'qtesla/hybrid';
import { afterEach, expect, test, vi } from 'vitest';
import { onBestOrEveryBackend } from '../support/backends.js';
import { expectError, fixture, MIB, nodeDigest, pattern } from '../support/fixtures.js';
import { warmUp } from '../support/workers.js';

afterEach(() => vi.unstubAllGlobals());

const randomOf = (i) => pattern(32, `random ${i}`);

function stubRandomness() {
  let draws = 0;
  vi.stubGlobal('crypto', { getRandomValues: (array) => array.set(randomOf(draws++)) });
}

const hex = (signatures) => signatures.map((bytes) => Buffer.from(bytes).toString('hex'));

onBestOrEveryBackend('lanes and threads', (base) => {
  test.each([1, 2, 3])(
    'on %i threads, a batch and a burst equal sign byte for byte',
    async (threads) => {
      const scheme = base.with({ threads });
      const { signer, secretKey } = await fixture(scheme);
      const messages = Array.from({ length: 90 }, (_, i) => (i % 3 ? pattern(i, `${i}`) : 'same'));
      messages[7] = pattern(MIB + 1);
      const expected = hex(
        messages.map((message, i) => signer.signSync(message, { random: randomOf(i) })),
      );
      expect(new Set(expected).size).toBe(messages.length);

      const sent = await warmUp(scheme);
      for (const length of [1, 2, 3, 9, 17, 90]) {
        stubRandomness();
        expect(hex(await signer.signBatch(messages.slice(0, length)))).toEqual(
          expected.slice(0, length),
        );
      }
      stubRandomness();
      const burst = messages.map((message, i) =>
        i % 5 ? signer.sign(message) : scheme.sign(message, secretKey),
      );
      expect(hex(await Promise.all(burst))).toEqual(expected);
      expect(sent() > 0).toBe(threads > 1);
    },
  );

  test('messages of every length that shares the lanes, and longer ones among them', async () => {
    const { signer, verifier } = await fixture(base.with({ threads: 1 }));
    const messages = Array.from({ length: 271 }, (_, i) => pattern((i * 101) % 271, `${i}`));
    const signatures = await signer.signBatch(messages);
    const verdicts = signatures.map((signature, i) =>
      verifier.verifyDigest(signature, nodeDigest(base, messages[i])),
    );
    expect(await Promise.all(verdicts)).toEqual(Array(271).fill(true));
  });

  test.each([1, 2])('on %i threads, each verdict goes to its own item', async (threads) => {
    const scheme = base.with({ threads });
    const { signature, message, verifier } = await fixture(scheme);
    const bad = [
      { signature, message: 'other' },
      { signature: signature.subarray(1), message },
      { signature: Uint8Array.of(...signature, 0), message },
      { signature: signature.slice().fill(0xff, 0, 2).fill(0x1f, 2, 3), message }, // z out of bounds in p-III
      { signature: signature.slice().fill(0, 0, 2).fill(0x08, 2, 3), message }, // and in p-I
      { signature: signature.with(-1, ~signature.at(-1)), message },
    ];
    const picks = Array.from(pattern(600), (byte) => bad[byte % 13]);
    const items = picks.map((item) => item ?? { signature, message });
    await warmUp(scheme);
    expect(await verifier.verifyBatch(items)).toEqual(picks.map((item) => !item));
    const burst = items.map((item) => verifier.verify(item.signature, item.message));
    expect(await Promise.all(burst)).toEqual(picks.map((item) => !item));
  });

  test('in a burst of mixed calls, a bad key fails only its own', async () => {
    const scheme = base.with({ threads: 2 });
    const { publicKey, secretKey, signature, message } = await fixture(scheme);
    await warmUp(scheme);
    const rounds = Array.from({ length: 25 }, () =>
      Promise.all([
        scheme
          .generateKeyPair({ seed: pattern(32, 'key') })
          .then((pair) => hex(Object.values(pair))),
        expectError(scheme.sign(message, secretKey.with(0, ~secretKey[0])), 'ERR_INVALID_KEY'),
        scheme.verify(signature, message, publicKey),
        expectError(
          scheme.verify(signature, message, new Uint8Array(publicKey.length)),
          'ERR_INVALID_KEY',
        ),
      ]),
    );
    expect(await Promise.all(rounds)).toEqual(
      Array(25).fill([hex([publicKey, secretKey]), undefined, true, undefined]),
    );
  });
});

test.each([qteslaP1, qteslaP1Ed25519])(
  "a verifier of $name refuses an item that has another key's bytes",
  async (scheme) => {
    const { publicKey, signature, message, verifier } = await fixture(scheme);
    const naming = (publicKey) => verifier.verifyBatch([{ signature, message, publicKey }]);
    const flipped = (at) => publicKey.with(at, publicKey.at(at) ^ 1);
    for (const same of [publicKey, publicKey.buffer, Buffer.from([0, ...publicKey]).subarray(1)])
      expect(await naming(same)).toEqual([true]);
    for (const label of [undefined, null, 'alice', 7]) expect(await naming(label)).toEqual([true]);
    verifier.publicKey.set(flipped(0));
    const others = [flipped(0), flipped(-1).buffer, publicKey.subarray(0, -1), new Uint8Array()];
    for (const other of others)
      await expectError(naming(other), 'ERR_INVALID_ARGUMENT', /items\[0\]\.publicKey/);
  },
);
