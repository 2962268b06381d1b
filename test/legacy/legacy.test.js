// Signatures from before November 2019, as Bouncy Castle 1.65 wrote them.
import { createHash } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { importKey } from 'qtesla/keys';
import { verifyLegacy } from 'qtesla/legacy';
import { describe, expect, test, vi } from 'vitest';
import { matchLegacy } from '../../src/legacy/match.ts';
import { pack } from '../../src/research/packing.ts';
import { createOracles } from '../../src/research/qtesla/oracles.ts';
import { P1, P3 } from '../../src/research/qtesla/parameters.ts';
import { createRing } from '../../src/research/ring.ts';
import { high } from '../../src/research/rounding.ts';
import { onEveryBackend } from '../support/backends.js';
import { expectError, fixture, MIB, pattern, webStreamOf } from '../support/fixtures.js';

// The schemes under test are the built ones, so the source must use the build's runtime too.
vi.mock('../../src/internal/index.ts', () => import('../../dist/node/core.js'));

const setOf = (scheme) => (scheme.name === P1.name ? P1 : P3);

async function stored(set) {
  const file = (name) =>
    new URL(`../vectors/bouncy-castle-jca/1.65-${set}/${name}`, import.meta.url);
  const { key, scheme } = await importKey(readFileSync(file('leaf.pub')));
  const [signature, message] = ['msg.txt.sig', 'msg.txt'].map((name) => readFileSync(file(name)));
  return { key, scheme, signature, message, path: file('msg.txt') };
}

/**
 * A signature with this z and a right hash, and its key. Under t = 1, w = az - tc is within 1 of az,
 * and has its high bits unless one is on an edge, so c' needs no secret key.
 */
function underTinyKey(scheme, message, z = new Int32Array(setOf(scheme).n)) {
  const set = setOf(scheme);
  const ring = createRing(set);
  const a = createOracles(set).genA(new Uint8Array(32));
  const highBits = a.map((ai) => pack(high(ring.product(ai, ring.ntt(z)), set.d), 8));
  const algorithm = set === P1 ? 'shake128' : 'shake256';
  const shake = (bytes, outputLength) =>
    createHash(algorithm, { outputLength }).update(bytes).digest();
  const hash = shake(Buffer.concat([...highBits, shake(message, 64)]), 32);
  return {
    signature: Buffer.concat([pack(z, Math.log2(set.B + 1) + 1), hash]),
    key: new Uint8Array(scheme.lengths.publicKey).fill(1, 0, 1),
  };
}

onEveryBackend('the old form', (scheme) => {
  const verify = async (signature, message, key) =>
    (await matchLegacy(scheme, signature, message, [key])) === 0;

  test('verifies, and neither form passes for the other', async () => {
    const { key, signature, message } = await stored(scheme.name.slice('qTESLA-'.length));
    expect(await verify(signature, message, key)).toBe(true);
    expect(await scheme.verify(signature, message, key)).toBe(false);
    expect(await verify(signature, `${message} `, key)).toBe(false);
    for (const at of [0, 1000, -33, -32, -1]) {
      expect(await verify(signature.with(at, signature.at(at) ^ 1), message, key)).toBe(false);
    }
    for (const length of [0, signature.length - 1, signature.length + 1]) {
      expect(await verify(Buffer.concat([signature], length), message, key)).toBe(false);
    }
    const current = await fixture(scheme);
    expect(await verify(current.signature, current.message, current.publicKey)).toBe(false);
  });

  test('hashes a long message, and compares all of the hash', async () => {
    const message = pattern(MIB + 1);
    const { signature, key } = underTinyKey(scheme, message);
    expect(await verify(signature, message, key)).toBe(true);
    expect(await verify(signature.with(-1, signature.at(-1) ^ 1), message, key)).toBe(false);
  });

  test('takes z at its bound and not just past it, though the hash is right', async () => {
    const { n, B, L } = setOf(scheme);
    for (const [at, sign] of [
      [0, 1],
      [n - 1, -1],
    ]) {
      for (const excess of [0, 1]) {
        const z = new Int32Array(n).with(at, sign * (B - L + excess));
        const { signature, key } = underTinyKey(scheme, 'message', z);
        expect(await verify(signature, 'message', key)).toBe(excess === 0);
      }
    }
  });
});

describe.each(['p-I', 'p-III'])('verifyLegacy for %s', (set) => {
  test('takes every kind of message, with progress and aborts', async () => {
    const { key, signature, message, path } = await stored(set);
    for (const source of [
      message,
      `${message}`,
      new Blob([message]),
      createReadStream(path),
      webStreamOf(message),
    ]) {
      const reports = [];
      const onProgress = (done) => reports.push(done);
      expect(await verifyLegacy(signature, source, key.buffer, { onProgress })).toBe(true);
      expect(reports.at(-1)).toBe(message.length);
    }
    const signal = AbortSignal.abort('stop');
    await expect(verifyLegacy(signature, message, key, { signal })).rejects.toBe('stop');
  });

  test('refuses a bad key before it reads a stream, and any context', async () => {
    const { key, scheme, signature, message } = await stored(set);
    const stream = webStreamOf(message);
    const { secretKey } = await fixture(scheme);
    await expectError(verifyLegacy(signature, stream, secretKey), 'ERR_INVALID_KEY', /secret key/);
    await expectError(
      verifyLegacy(signature, stream, new Uint8Array(key.length)),
      'ERR_INVALID_KEY',
    );
    await expectError(verifyLegacy(signature, stream, 'PEM'), 'ERR_INVALID_ARGUMENT', /importKey/);
    await expectError(
      verifyLegacy(signature, stream, key, { context: 'a' }),
      'ERR_INVALID_ARGUMENT',
      /context/,
    );
    expect(await verifyLegacy(signature, stream, key)).toBe(true);
  });
});
