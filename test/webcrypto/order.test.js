// The order of each method's steps, as getters and calls with two faults show it.
import { subtle } from 'qtesla/webcrypto';
import { describe, expect, test } from 'vitest';

const name = 'qTESLA-p-I';
const GCM = { name: 'AES-GCM', iv: new Uint8Array(12), length: 128 };
const data = Uint8Array.of(1, 2, 3);
const { privateKey, publicKey } = await subtle.generateKey(name, true, ['sign', 'verify']);
const { privateKey: locked } = await subtle.generateKey(name, false, ['sign']);
const aes = await subtle.generateKey(GCM, false, ['wrapKey', 'unwrapKey']);
const unwrapOnly = await subtle.generateKey(GCM, false, ['unwrapKey']);
const signature = new Uint8Array(await subtle.sign(name, privateKey, data));
const spki = new Uint8Array(await subtle.exportKey('spki', publicKey));
const wrapped = new Uint8Array(await subtle.wrapKey('spki', publicKey, aes, GCM));

/** An algorithm that calls `action` whenever this member is read. */
const watched = (algorithm, member, action) =>
  Object.defineProperty({ ...algorithm }, member, {
    get() {
      action();
      return algorithm[member];
    },
  });

const isSignatureOf = async (signing, message) =>
  subtle.verify(name, publicKey, await signing, message);
const isOurKey = async (key) => subtle.verify(name, await key, signature, data);
const unwrap = (bytes, cipher, algorithm) =>
  subtle.unwrapKey('spki', bytes, aes, cipher, algorithm, true, ['verify']);

describe.each([
  ["sign's data", data, (bytes, as) => isSignatureOf(subtle.sign(as(), privateKey, bytes), data)],
  ["verify's data", data, (bytes, as) => subtle.verify(as(), publicKey, signature, bytes)],
  ["verify's signature", signature, (bytes, as) => subtle.verify(as(), publicKey, bytes, data)],
  [
    "importKey's data",
    spki,
    (bytes, as) => isOurKey(subtle.importKey('spki', bytes, as(), true, ['verify'])),
  ],
  ["unwrapKey's data, by the key", wrapped, (bytes, as) => isOurKey(unwrap(bytes, GCM, as()))],
  [
    "unwrapKey's data, by the cipher",
    wrapped,
    (bytes, as) => isOurKey(unwrap(bytes, as(GCM), name)),
  ],
])('%s', (_, right, succeeds) => {
  test('is copied after one reading of the name, and before the call returns', async () => {
    const bytes = right.slice();
    let reads = 0;
    bytes[0] ^= 1;
    const result = succeeds(bytes, (algorithm = { name }) =>
      watched(algorithm, 'name', () => {
        bytes[0] = right[0];
        reads++;
      }),
    );
    bytes.fill(0);
    expect([await result, reads]).toEqual([true, 1]);
  });
});

test('generateKey reads the name once', async () => {
  let reads = 0;
  await subtle.generateKey(
    watched({ name }, 'name', () => reads++),
    false,
    ['sign'],
  );
  expect(reads).toBe(1);
});

test.each(['name', 'context'])('bytes that the getter of %s detaches are empty', async (member) => {
  const detaching = ({ buffer }) =>
    watched({ name }, member, () => structuredClone(buffer, { transfer: [buffer] }));
  const [message, claimed] = [data.slice(), signature.slice()];
  const signing = subtle.sign(detaching(message), privateKey, message);
  expect(await isSignatureOf(signing, new Uint8Array())).toBe(true);
  expect(await subtle.verify(detaching(claimed), publicKey, claimed, data)).toBe(false);
});

const HYBRID = `${name}-Ed25519`;
const textContext = (algorithm) => ({ name: algorithm, context: 'text' });

test.each([
  ['TypeError', () => subtle.sign(HYBRID, {}, data)],
  ['TypeError', () => subtle.sign('unknown', privateKey, 'text')],
  ['TypeError', () => subtle.verify('unknown', publicKey, 'text', data)],
  ['TypeError', () => subtle.generateKey(HYBRID, false, ['unknown'])],
  ['TypeError', () => subtle.importKey('jwk', { key_ops: 5 }, name, true, ['encrypt'])],
  ['NotSupportedError', () => subtle.sign(textContext('unknown'), privateKey, data)],
  ['InvalidAccessError', () => subtle.sign(textContext('Ed25519'), privateKey, data)],
  ['TypeError', () => subtle.wrapKey('pkcs8', locked, {}, GCM)],
  ['TypeError', () => subtle.wrapKey('pkcs8', locked, aes, 'AES-GCM')],
  ['NotSupportedError', () => subtle.wrapKey('pkcs8', locked, aes, 'unknown')],
  ['NotSupportedError', () => subtle.wrapKey('spki', privateKey, aes, name)],
  ['InvalidAccessError', () => subtle.wrapKey('raw', publicKey, unwrapOnly, GCM)],
  ['InvalidAccessError', () => subtle.wrapKey('raw', publicKey, aes, 'AES-KW')],
  ['InvalidAccessError', () => subtle.wrapKey('raw', publicKey, publicKey, GCM)],
  ['InvalidAccessError', () => subtle.wrapKey('raw', locked, aes, GCM)],
  ['InvalidAccessError', () => subtle.wrapKey('pkcs8', locked, aes, { ...GCM, tagLength: 8 })],
])('of two faults, %s wins in %s', async (error, attempt) => {
  await expect(attempt()).rejects.toMatchObject({ name: error });
});
