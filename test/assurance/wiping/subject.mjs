// The process whose memory is scanned. It performs each step that it is sent, and says when it has.
// Secrets go from files straight into arrays that it wipes, so any other copy is the package's.
import { fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { forgetfulSubtle } from './forgetful-subtle.mjs';

const [root, folder, name, backend, threads, edPublicKey] = process.argv.slice(2);
const load = (entry) => import(pathToFileURL(join(root, `dist/node/${entry}.js`)));
const scheme = (await load(edPublicKey ? 'hybrid' : 'index'))[name].with({
  backend,
  threads: Number(threads),
});
const { exportKey, exportSeed, importKey } = await load('keys');
const { subtle } = await load('webcrypto');

const files = Object.fromEntries(
  ['seed', 'seeds', 'random', 'key'].map((file) => [file, openSync(join(folder, file))]),
);
const readInto = (array, file) => readSync(files[file], array, 0, array.length, 0);

let randomness = 'random';
/** Key generation draws twice, and refuses equal draws. So its second is the other secret. */
let draws = 0;
const nextFile = () => (randomness === 'seed' && draws++ % 2 === 0 ? 'seed' : 'random');
Object.defineProperty(globalThis, 'crypto', {
  value: {
    getRandomValues: (array) => readInto(array, nextFile()),
    subtle: forgetfulSubtle((array) => readInto(array, 'seeds'), edPublicKey),
  },
});

async function withSecretKey(use) {
  const key = new Uint8Array(fstatSync(files.key).size);
  readInto(key, 'key');
  try {
    return await use(key);
  } finally {
    key.fill(0);
  }
}

let [requests, replies] = [0, 0];
process.on('worker', (worker) => {
  const { postMessage } = worker;
  worker.postMessage = (...args) => {
    requests++;
    postMessage.apply(worker, args);
  };
  worker.once('message', () => worker.on('message', () => replies++)); // the first says it started
});

/** Far down the stack, where nothing that comes later writes over what the call leaves. */
const deep = (call, depth = 3000) => (depth > 0 ? [deep(call, depth - 1)][0] : call());

/** One call alone, then many at once: until a worker has taken some, if there is one. */
async function aloneAndTogether(call) {
  await scheme.backend();
  await sleep(1); // for a new turn, in which the call runs at once
  await deep(call);
  const enough = threads > 1 ? replies + 2 : 0;
  do await Promise.all(Array.from({ length: 30 }, call));
  while (replies < enough);
}

async function* stream(beforeEnd) {
  yield new Uint8Array();
  beforeEnd?.();
}

async function rejects(promise, why) {
  const reason = await promise.then(
    () => 'no error',
    (error) => error.code ?? error,
  );
  if (reason !== why) throw new Error(`Expected ${why}, and got ${reason}`);
}

/** Imports the key by each format that has secret bytes. */
async function importEachWay(usages, use) {
  const seed = new Uint8Array(new ArrayBuffer(32));
  readInto(seed, 'seed');
  const pkcs8 = await withSecretKey((key) => exportKey(key, 'der'));
  const short = await exportSeed(seed, scheme, 'der');
  for (const [format, bytes] of [
    ['raw-seed', seed],
    ['pkcs8', pkcs8],
    ['pkcs8', short],
  ]) {
    await use(subtle.importKey(format, bytes, scheme.name, false, usages));
    bytes.fill(0);
  }
}

const steps = {
  async 'key generation'() {
    randomness = 'seed';
    await aloneAndTogether(async () => (await scheme.generateKeyPair()).secretKey.fill(0));
    randomness = 'random';
  },

  signing: () =>
    withSecretKey(async (key) => {
      await aloneAndTogether(() => scheme.sign('', key));
      await scheme.sign(stream(), key);
    }),

  'a refused key': () =>
    withSecretKey(async (key) => {
      key[key.length - (edPublicKey ? 65 : 1)] ^= 1; // in g
      await aloneAndTogether(() => rejects(scheme.sign('', key), 'ERR_INVALID_KEY'));
      await rejects(scheme.signer(key), 'ERR_INVALID_KEY');
      key.fill(127, 0, 64);
      await rejects(scheme.getPublicKey(key), 'ERR_INVALID_KEY');
    }),

  'an abort': () =>
    withSecretKey(async (key) => {
      const controller = new AbortController();
      const options = { signal: controller.signal };
      const calls = Array.from({ length: 200 }, () => scheme.sign('', key, options));
      const aborting = scheme.sign(
        stream(() => controller.abort('stop')),
        key,
        options,
      );
      const stalled = scheme.sign(new ReadableStream(), key, options);
      await Promise.all([
        rejects(aborting, 'stop'),
        rejects(stalled, 'stop'),
        Promise.allSettled(calls),
      ]);
    }),

  async 'destroy()'() {
    const signer = await withSecretKey((key) => scheme.signer(key));
    signer.signSync?.('');
    await aloneAndTogether(() => signer.sign(''));
    let destroyed;
    const onProgress = () => {
      destroyed ??= signer.destroy();
    };
    const batch = signer.signBatch(Array(500).fill(''), { onProgress });
    const calls = Array.from({ length: 200 }, () => signer.sign(''));
    await Promise.all([rejects(batch, 'ERR_DESTROYED'), Promise.allSettled(calls)]);
    await destroyed;
  },

  async 'a stopped batch'() {
    const signer = await withSecretKey((key) => scheme.signer(key));
    const controller = new AbortController();
    function* items(stop) {
      yield* ['', ''];
      stop();
      yield '';
    }
    const aborted = items(() => controller.abort('stop'));
    await rejects(signer.signBatch(aborted, { signal: controller.signal }), 'stop');
    await rejects(signer.signBatch(['', '', 5]), 'ERR_INVALID_ARGUMENT');
    await rejects(signer.signBatch(items(signer.destroy)), 'ERR_DESTROYED');
  },

  // The key is decoded and prepared before its usages are refused.
  'a key that Web Crypto refuses': () =>
    importEachWay([], (key) => rejects(key, new DOMException('', 'SyntaxError').code)),

  'Web Crypto': () =>
    importEachWay(['sign'], async (key) => subtle.sign(scheme.name, await key, new Uint8Array())),

  async 'a key file'() {
    const file = await withSecretKey((key) => exportKey(key, 'der'));
    (await importKey(file, { schemes: [scheme] })).key.fill(0);
    file.fill(0);
  },

  async 'a short key'() {
    const seed = new Uint8Array(new ArrayBuffer(32));
    readInto(seed, 'seed');
    const file = await exportSeed(seed, scheme, 'der');
    await rejects(exportSeed(seed, scheme, 'jwk'), 'ERR_INVALID_ARGUMENT');
    const imported = await importKey(file, { schemes: [scheme] });
    const { qteslaP1, qteslaP3 } = await load('index');
    const other = name === 'qteslaP1' ? qteslaP3 : qteslaP1;
    await rejects(importKey(file, { schemes: [other] }), 'ERR_INVALID_KEY');
    for (const secret of [seed, file, imported.key, imported.seed]) secret.fill(0);
  },
};

/** Steps that are scanned the moment they end, before the queue has had another turn. */
const AT_ONCE = ['a stopped batch'];

process.on('message', async (step) => {
  await steps[step]();
  if (AT_ONCE.includes(step)) {
    process.send('done');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); // until it is killed
  }
  // An abort does not wait for workers. Other work would, but write over the evidence.
  do await sleep(20);
  while (replies < requests);
  process.send('done');
});
