// A scheme's verifyBatch, and bursts of verify under many keys, give what lone calls give.
import { execFileSync } from 'node:child_process';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { qteslaP1 } from 'qtesla';
import { qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { describe, expect, test } from 'vitest';
import { WorkQueue } from '../../src/runtime/pool/queue.ts';
import { KeyIndex } from '../../src/scheme/key-index.ts';
import { onBestOrEveryBackend } from '../support/backends.js';
import { chunksOf, expectError, MIB, pattern } from '../support/fixtures.js';

const INVALID = 'ERR_INVALID_ARGUMENT';

const flipped = (bytes, at) => bytes.with(at, bytes.at(at) ^ 1);
const verify = (scheme, { signature, message, publicKey }, options) =>
  scheme.verify(signature, message, publicKey, options);
const outcomeOf = (promise) => promise.catch((error) => `${error.code}: ${error.message}`);

async function goodItems(scheme, count, options) {
  const items = [];
  for (let i = 0; i < count; i++) {
    const { publicKey, secretKey } = await scheme.generateKeyPair({ seed: pattern(32, `${i}`) });
    const message = pattern(i * 20, 'message');
    items.push({ signature: await scheme.sign(message, secretKey, options), message, publicKey });
  }
  return items;
}

/** Items of every kind, each with the outcome of a lone call. More keys than the core remembers. */
async function mixedItems(scheme) {
  const good = await goodItems(scheme, 12);
  const [first, second] = good;
  const { publicKey: key, signature } = first;
  const keys = [
    ...[0, 5001, -33, -1].map((at) => flipped(key, at)),
    key.slice().fill(255, 64, 128),
    key.slice().fill(0, 0, -32),
    key.slice().fill(0, -32),
    key.subarray(1),
    second.publicKey,
  ];
  const signatures = [flipped(signature, 9), flipped(signature, -1), signature.subarray(1)];
  const items = [
    ...good,
    ...keys.map((publicKey) => ({ ...first, publicKey })),
    ...signatures.map((signature) => ({ ...first, signature })),
    { ...first, message: 'another' },
    { ...first, publicKey: Buffer.concat([Buffer.of(0), key]).subarray(1) },
    { ...second, publicKey: second.publicKey.slice().buffer },
  ];
  for (const item of items) item.alone = await outcomeOf(verify(scheme, item));
  expect(items.filter(({ alone }) => alone === true)).toHaveLength(14);
  expect(items.filter(({ alone }) => /^ERR_INVALID_KEY/.test(alone)).length).toBeGreaterThan(2);
  return items;
}

function agreesWithLoneCalls(given) {
  test('any mix gives in a batch and in a burst what lone calls give', async () => {
    const pool = await mixedItems(given);
    // Up to twice the widest lanes and the core's batch, round the sizes above, and then over parcels.
    const counts = [...Array(19).keys(), 31, 32, 33, 150];
    for (const count of counts) {
      const scheme = given.with({ threads: count > 30 ? 2 : 1 });
      const picks = fc.array(fc.constantFrom(...pool), { minLength: count, maxLength: count });
      const property = fc.asyncProperty(picks, async (items) => {
        const alone = items.map((item) => item.alone);
        const verdicts = alone.map((outcome) => outcome === true);
        expect(await scheme.verifyBatch(items)).toEqual(verdicts);
        expect(await scheme.verifyBatch(items.values())).toEqual(verdicts);
        expect(await Promise.all(items.map((i) => outcomeOf(verify(scheme, i))))).toEqual(alone);
      });
      await fc.assert(property, { seed: 2020 + count, numRuns: 2, endOnFailure: true });
    }
  });
}

onBestOrEveryBackend('many keys', agreesWithLoneCalls);
describe.each([qteslaP1Ed25519, qteslaP3Ed25519])('$name', agreesWithLoneCalls);

describe.each([qteslaP1, qteslaP1Ed25519])("$name's verifyBatch", async (scheme) => {
  const [first, second] = await goodItems(scheme, 2);
  const badKey = first.publicKey.slice().fill(255, 0, 64);

  test('captures a small batch, even before its back end has loaded', async () => {
    for (const own of [scheme.with({}), scheme]) {
      const mine = structuredClone([first, second, first]);
      const verifying = own.verifyBatch(mine);
      for (const item of mine) for (const bytes of Object.values(item)) bytes.fill(0);
      expect(await verifying).toEqual([true, true, true]);
    }
  });

  test('judges every item, though its array or set is emptied or sorted meanwhile', async () => {
    const verdicts = [...Array(99).fill(true), false];
    const rows = () => verdicts.map((isGood) => ({ ...first, ...(!isGood && { message: 'b' }) }));
    for (const owner of [scheme.with({}), scheme, await scheme.verifier(first.publicKey)]) {
      const [emptied, reversed, set] = [rows(), rows(), new Set(rows())];
      const verifying = [emptied, reversed, set].map((items) => owner.verifyBatch(items));
      emptied.length = 0;
      reversed.reverse();
      set.clear();
      expect(await Promise.all(verifying)).toEqual([verdicts, verdicts, verdicts]);
    }
  });

  test('judges each item by what its arrays held when it was read', async () => {
    const publicKey = new Uint8Array(scheme.lengths.publicKey);
    const keys = [first, second, first, second].map((item) => item.publicKey);
    function* generated() {
      for (const key of keys) {
        publicKey.set(key);
        yield { ...first, publicKey };
      }
    }
    const withGetters = keys.map((key) => ({
      ...first,
      get publicKey() {
        publicKey.set(key);
        return publicKey;
      },
    }));
    for (const items of [generated(), withGetters]) {
      expect(await scheme.verifyBatch(items)).toEqual([true, false, true, false]);
    }
  });

  test('takes long messages and streams, under bad keys too', async () => {
    const items = () => [
      { ...second, message: Readable.from([second.message]) },
      { ...second, message: chunksOf(second.message), publicKey: badKey },
      { ...first, message: new Uint8Array(MIB + 1) },
      { ...second, message: new Blob([second.message]) },
    ];
    for (const given of [items(), items().values()]) {
      expect(await scheme.verifyBatch(given)).toEqual([true, false, false, true]);
    }
  });

  test('has one context for all items', async () => {
    const items = [first, ...(await goodItems(scheme, 2, { context: 'a' }))];
    expect(await scheme.verifyBatch(items, { context: 'a' })).toEqual([false, true, true]);
    await expectError(scheme.verifyBatch([{ ...first, context: 'a' }]), INVALID, /context/);
  });

  test('rejects a wrong type, and names its item', async () => {
    for (const [item, name] of [
      [undefined, /items\[40\] must/],
      [{ ...first, publicKey: undefined }, /items\[40\]\.publicKey/],
      [{ ...first, publicKey: 'PEM' }, /items\[40\]\.publicKey.*importKey/],
      [{ ...first, publicKey: badKey, signature: 'text' }, /items\[40\]\.signature/],
      [{ ...first, publicKey: new Uint8Array(), message: 5 }, /items\[40\]\.message/],
    ]) {
      const items = [...Array(40).fill(first), item];
      await expectError(scheme.verifyBatch(items), INVALID, name);
      await expectError(scheme.verifyBatch(items.values()), INVALID, name);
    }
    await expectError(scheme.verifyBatch(first), INVALID, /iterable/);
  });

  test('counts every item, and looks only so far ahead in an endless iterable', async () => {
    const seen = [];
    const items = [first, { ...first, publicKey: new Uint8Array() }, second];
    await scheme.verifyBatch(items, { onProgress: (done) => seen.push(done) });
    expect(seen).toEqual([1, 2, 3]);

    let [read, closed] = [0, false];
    function* endless() {
      try {
        for (; ; read++) yield read % 2 ? first : second;
      } finally {
        closed = true;
      }
    }
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort('stop') };
    await expect(scheme.verifyBatch(endless(), options)).rejects.toBe('stop');
    expect([closed, read * scheme.lengths.signature < 8 * MIB]).toEqual([true, true]);
  });

  test('keeps the order across several windows', async () => {
    const long = { ...first, message: new Uint8Array(MIB) };
    const items = Array.from({ length: 36 }, (_, i) => [first, long, second, first][i % 4]);
    expect(await scheme.verifyBatch(items.values())).toEqual(items.map((item) => item !== long));
  });
});

test("a hybrid's batch keeps nothing of the items that had a bad Ed25519 key", () => {
  const script = `import { qteslaP1Ed25519 as scheme } from 'qtesla/hybrid';
    const publicKey = new Uint8Array(scheme.lengths.publicKey);
    const item = { signature: new Uint8Array(), message: new Uint8Array(1 << 17), publicKey };
    function* items() {
      for (let i = 0; i < 800; i++) yield item;
      gc();
      console.log(process.memoryUsage().arrayBuffers);
    }
    await scheme.with({ threads: 1 }).verifyBatch(items());`;
  const flags = ['--expose-gc', '--no-concurrent-array-buffer-sweeping', '--input-type=module'];
  const kept = execFileSync(process.execPath, [...flags, '-e', script], { encoding: 'utf8' });
  expect(Number.parseInt(kept, 10)).toBeLessThan(50 * MIB); // of 100 MiB of messages
});

// Until one has been timed, eight verifications make a parcel.
test.each([
  { lanes: 5, itemsToAKey: 1, size: 10 },
  { lanes: 2, itemsToAKey: 5, size: 10 },
  { lanes: 8, itemsToAKey: 2, size: 12 },
  { lanes: 4, itemsToAKey: 20, size: 8 },
])('a parcel grows by up to half to fill the lanes: %o', async ({ lanes, itemsToAKey, size }) => {
  const sizes = [];
  const verifyEach = (requests) => sizes.push(requests.length) && requests.map(() => true);
  const queue = new WorkQueue({ engine: { lanes, verifyEach } }, 1);
  const empty = new Uint8Array();
  const keys = Array.from({ length: 20 }, () => new Uint8Array(4));
  const requests = keys.map((_, i) => ({
    ...{ kind: 'verify', sharedKey: true, signature: empty, message: empty },
    publicKey: keys[Math.floor(i / itemsToAKey)],
  }));
  await Promise.all(requests.map((request) => new Promise((end) => queue.add(request, {}, end))));
  expect(sizes[0]).toBe(size);
});

test('the index of keys joins equal ones, and no others', () => {
  const nearlyEqual = fc.uint8Array({ minLength: 12, maxLength: 12, max: 1 });
  const property = fc.property(fc.array(nearlyEqual, { size: 'large' }), (keys) => {
    const index = new KeyIndex();
    const all = [...keys, ...keys.map((key) => key.slice())];
    const texts = all.map(String);
    const found = all.map((key, value) => index.find(key, () => ({ key, value })));
    expect(found).toEqual(texts.map((text) => texts.indexOf(text)));
  });
  fc.assert(property, { seed: 2020, numRuns: 30 });
});
