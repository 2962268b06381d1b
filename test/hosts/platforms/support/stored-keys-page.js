// The page of stored-keys.test.js. Each of its steps returns what the test then judges.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { qteslaP1 } from 'qtesla';
import { allSchemes, qteslaP1Ed25519 as hybrid } from 'qtesla/hybrid';
import { createKeySet, exportKeySet, signJwt, verifyJwt } from 'qtesla/jwt';
import { deleteStoredKey, fingerprint, storedSigner } from 'qtesla/keys';
import fixture from '../../../vectors/stored-key.json';

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Reaches the records without the package. */
async function inStore(ask) {
  const opening = indexedDB.open(fixture.database, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(fixture.store);
  const database = await resultOf(opening);
  const store = database.transaction(fixture.store, 'readwrite').objectStore(fixture.store);
  return resultOf(ask(store)).finally(() => database.close());
}
const read = (name) => inStore((store) => store.get(name));
const write = (name, record) => inStore((store) => store.put(record, name));

/** A record as JSON can hold it. */
const show = (record) =>
  JSON.stringify(record ?? String(record), (_, value) => {
    if (value instanceof Uint8Array) return bytesToHex(value);
    if (!(value instanceof CryptoKey)) return value;
    const { algorithm, extractable, usages } = value;
    return {
      name: algorithm.name,
      length: algorithm.length,
      extractable,
      usages: usages.toSorted(),
    };
  });

const open = (name, scheme = hybrid) =>
  storedSigner(name, scheme).then(
    async ({ signer, created }) => ({ key: await fingerprint(signer.publicKey), created }),
    ({ code, message }) => ({ code, message }),
  );

/** Runs `task` while `object[name]` is `wrap` of itself. */
async function replacing(object, name, wrap, task) {
  const original = object[name];
  object[name] = wrap(original);
  return task().finally(() => {
    object[name] = original;
  });
}

function flipped(bytes, index) {
  const copy = bytes.slice();
  copy[(index + copy.length) % copy.length] ^= 1;
  return copy;
}

const channel = new BroadcastChannel('race');
const heard = (topic) =>
  new Promise((resolve) =>
    channel.addEventListener('message', ({ data }) => topic in data && resolve(data[topic])),
  );
const otherFoundNone = heard('foundNone');
const otherResults = heard('results');

/** Four calls, none of which has a key to store until the other page has found none too. */
function contend() {
  const { name, signer, verifier } = hybrid;
  async function generateKeyPair() {
    channel.postMessage({ foundNone: true });
    await otherFoundNone;
    return hybrid.generateKeyPair();
  }
  const waiting = { name, signer, verifier, generateKeyPair };
  return Promise.all(Array.from({ length: 4 }, () => open('raced', waiting)));
}

if (location.search === '?second') {
  contend().then((results) => channel.postMessage({ results }));
}

globalThis.steps = {
  async fixture() {
    const { wrappingKey, iv, ciphertext } = fixture.record;
    const usages = ['encrypt', 'decrypt'];
    const key = await crypto.subtle.importKey(
      'raw',
      hexToBytes(wrappingKey),
      'AES-GCM',
      false,
      usages,
    );
    const bytes = { iv: hexToBytes(iv), ciphertext: hexToBytes(ciphertext) };
    await write('fixture', { ...fixture.record, wrappingKey: key, ...bytes });
    return open('fixture');
  },

  openAll: () => Promise.all(allSchemes.map((scheme) => open(scheme.name, scheme))),

  async use() {
    const { signer } = await storedSigner(hybrid.name, hybrid);
    const file = new File([new Uint8Array(3e6)], 'zeros');
    const keys = await createKeySet(await exportKeySet([signer.publicKey]), { schemes: [hybrid] });
    const token = await signJwt({ sub: 'me' }, signer, { expiresIn: '1h' });
    const verified = await hybrid.verify(await signer.sign(file.stream()), file, signer.publicKey);
    signer.destroy();
    return [verified, (await verifyJwt(token, keys)).payload.sub];
  },

  /** A new record, with the secret key that it holds and all the randomness that was drawn. */
  async inspect() {
    const draws = [];
    const noting = (draw) => (bytes) => {
      draws.push(bytesToHex(draw.call(crypto, bytes)));
      return bytes;
    };
    const { key } = await replacing(crypto, 'getRandomValues', noting, () => open('inspected'));
    const record = await read('inspected');
    const { wrappingKey, iv, ciphertext } = record;
    const secret = await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, wrappingKey, ciphertext);
    return { key, draws, record: show(record), secretKey: bytesToHex(new Uint8Array(secret)) };
  },

  async damage() {
    const good = await read('fixture');
    const damaged = [
      ...[0, 2000, -1].map((at) => ({ ...good, ciphertext: flipped(good.ciphertext, at) })),
      { ...good, ciphertext: good.ciphertext.slice(0, 5) },
      { ...good, iv: flipped(good.iv, 0) },
      { ...good, iv: undefined },
      { ...good, wrappingKey: (await read(hybrid.name)).wrappingKey },
      { ...good, wrappingKey: null },
      { ...good, version: 3 },
      { ...good, scheme: 'qTESLA-p-I-Ed25518' },
      ...[{}, 'text', 0, null, undefined],
    ];
    const outcomes = [];
    for (const record of damaged) {
      await write('fixture', record);
      const { code } = await open('fixture');
      const count = await inStore((store) => store.count('fixture'));
      outcomes.push({ code, kept: count === 1 && show(await read('fixture')) === show(record) });
    }
    await write('fixture', good);
    return { outcomes, asPlain: await open('fixture', qteslaP1), mended: await open('fixture') };
  },

  /** The write succeeds as a request, and then its transaction fails, as on a full disk. */
  async failToCommit() {
    const aborting = (add) =>
      function (...args) {
        const request = add.apply(this, args);
        request.addEventListener('success', () => this.transaction.abort());
        return request;
      };
    const failed = await replacing(IDBObjectStore.prototype, 'add', aborting, () => open('failed'));
    return [failed.code, (await open('failed')).created];
  },

  async remove() {
    await write('damaged', 'text');
    for (const name of ['fixture', 'damaged', 'never made']) await deleteStoredKey(name);
    return Promise.all(['fixture', 'damaged', hybrid.name].map((name) => open(name)));
  },

  async race() {
    await otherFoundNone; // So the second page has loaded, and can hear this one.
    return [...(await contend()), ...(await otherResults)];
  },

  /** Never ends if the package has left a connection open. */
  clear: () => resultOf(indexedDB.deleteDatabase(fixture.database)).then(() => open('raced')),
};
