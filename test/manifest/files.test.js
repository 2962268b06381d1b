// verifyFile: every kind of message, and the guards that the main entry has on them.
import { randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { verifyManifest } from 'qtesla/manifest';
import { expect, test } from 'vitest';
import { ann, manifestOf } from '../support/manifests.js';

const LONG = randomBytes((3 << 20) + 1);
const TEXT = 'é€😀'.repeat(100_000);
const FILES = [
  ['__proto__', 'proto'],
  ['c:con', 'colon'],
  ['empty', ''],
  ['sub/long', LONG],
  ['text', TEXT],
];
const manifest = manifestOf(ann, FILES);
const { verifyFile, paths } = await verifyManifest(
  manifest,
  await ann.sign(manifest),
  ann.verifier,
);

const refused = (promise, code, message = '') =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });

async function* reusingOneBuffer(bytes) {
  const chunk = Buffer.alloc(70_001);
  for (let at = 0; at < bytes.length; at += chunk.length)
    yield chunk.subarray(0, bytes.copy(chunk, 0, at));
}

test.each([
  ['bytes', (bytes) => bytes],
  ['an ArrayBuffer', (bytes) => Uint8Array.from(bytes).buffer],
  ['a Blob', (bytes) => new Blob([bytes])],
  ['a web stream', (bytes) => new Response(bytes).body],
  ['a Node stream', (bytes) => Readable.from([bytes])],
  ['a generator', reusingOneBuffer],
])('%s is good whole, and not cut, longer or changed', async (_, form) => {
  expect(await verifyFile('sub/long', form(LONG))).toBeUndefined();
  await verifyFile('empty', form(Buffer.alloc(0)));
  const changed = Buffer.from(LONG);
  changed[1 << 21] ^= 1;
  for (const bytes of [LONG.subarray(0, -1), Buffer.concat([LONG, Buffer.of(0)]), changed]) {
    await refused(
      verifyFile('sub/long', form(bytes)),
      'ERR_MANIFEST_FILE',
      `${bytes.length} bytes`,
    );
  }
});

test('a path is only a name, and must be listed exactly', async () => {
  expect(paths).toEqual(FILES.map(([path]) => path));
  await Promise.all(FILES.map(([path, content]) => verifyFile(path, content)));
  await refused(verifyFile('__proto__', 'other'), 'ERR_MANIFEST_FILE', /has changed/);
  paths.push('toString');
  for (const path of ['toString', 'constructor', 'long', './empty', 'EMPTY', '', 'sub']) {
    await refused(verifyFile(path, ''), 'ERR_MANIFEST_FILE', /does not list/);
  }
});

test('a short message is captured at the call', async () => {
  const bytes = Buffer.from('proto');
  const pending = verifyFile('__proto__', bytes);
  bytes.fill(0);
  expect(await pending).toBeUndefined();
});

test('a stream that is piped elsewhere too loses nothing', async () => {
  const stream = Readable.from([LONG.subarray(0, 9), LONG.subarray(9)]);
  const [copy] = await Promise.all([
    buffer(stream.pipe(new PassThrough())),
    verifyFile('sub/long', stream),
  ]);
  expect(copy.equals(LONG)).toBe(true);
});

test("misuse is refused, and a stream's own error is passed on", async () => {
  const used = new Response('').body;
  await verifyFile('empty', used);
  for (const args of [
    ['empty', used],
    ['empty', Readable.from(['text'])],
    ['empty', undefined],
    ['empty', '\ud800'],
    [['empty'], ''],
    ['empty', '', { context: 'a' }],
  ]) {
    await refused(verifyFile(...args), 'ERR_INVALID_ARGUMENT');
  }
  await refused(verifyFile('unlisted', createReadStream('no such file')), 'ERR_MANIFEST_FILE');
  await refused(verifyFile('empty', createReadStream('no such file')), 'ENOENT');
});

test('reports progress', async () => {
  const steps = [];
  await verifyFile('sub/long', LONG, { onProgress: (done) => steps.push(done) });
  expect(steps.length).toBeGreaterThan(3);
  expect(steps.at(-1)).toBe(LONG.length);
});

test('yields, so that a timer can stop an endless download, and closes it', async () => {
  let isClosed = false;
  async function* endless() {
    try {
      for (;;) yield LONG;
    } finally {
      isClosed = true;
    }
  }
  const signal = AbortSignal.timeout(50);
  await expect(verifyFile('empty', endless(), { signal })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  await expect.poll(() => isClosed).toBe(true);
  await expect(verifyFile('empty', '', { signal })).rejects.toBe(signal.reason);
});
