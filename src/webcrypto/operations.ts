// The signature methods for qTESLA. The checks come in the order that the Web Cryptography
// specification and its draft's section on ML-DSA give, so that the same exception wins: the
// arguments' types, the algorithm, a copy of the bytes, and then what the key allows.
import { classOf } from '../errors.js';
import type { Bytes, Scheme } from '../types.js';
import {
  algorithmName,
  checkByteSource,
  copyBytes,
  isHybrid,
  MAX_CONTEXT_BYTES,
  readContext,
  readFormat,
  readUsages,
  schemeOf,
  typeError,
} from './arguments.js';
import { exception } from './exceptions.js';
import * as exporting from './export.js';
import * as importing from './import.js';
import {
  checkUsages,
  createPrivateKey,
  createPublicKey,
  type Slots,
  slotsOf,
  USAGE_OF,
} from './key.js';
import type { Key, KeyPair, WebJwk } from './types.js';

/** Web Crypto's own signature algorithms, in lower case. */
const OTHER_SIGNATURES =
  /^(rsassa-pkcs1-v1_5|rsa-pss|ecdsa|ed25519|ed448|hmac|kmac(128|256)|ml-dsa-(44|65|87)|slh-dsa-.+)$/;

function refuseHybrid(algorithm: unknown): void {
  if (!isHybrid(algorithm)) return;
  throw exception('NotSupportedError', 'subtle has no hybrid algorithms. Use qtesla/hybrid.');
}

function checkKeyType(key: unknown): void {
  if (slotsOf(key) || classOf(key) === 'CryptoKey') return;
  throw typeError('key', "a key from this subtle's generateKey or importKey", key);
}

export function readKey(key: unknown): Slots {
  checkKeyType(key);
  const slots = slotsOf(key);
  if (slots) return slots;
  throw exception('InvalidAccessError', 'The algorithm is qTESLA, but the key is for another.');
}

/** Reads each member once, since a getter may answer differently or change the data. */
function normalize(algorithm: unknown): { scheme?: Scheme; context: Bytes } {
  const name = algorithmName(algorithm);
  if (name === undefined) throw typeError('algorithm.name', 'a string', name);
  refuseHybrid(name);
  const scheme = schemeOf(name);
  if (scheme) return { scheme, context: readContext(algorithm) };
  if (OTHER_SIGNATURES.test(name)) return { context: new Uint8Array() };
  throw exception(
    'NotSupportedError',
    'The key is for qTESLA, but the algorithm is not a known signature algorithm.',
  );
}

/** The slots of a key that may sign (if private) or verify (if public), and the context. */
function authorize<T extends Slots['type']>(
  { scheme, context }: ReturnType<typeof normalize>,
  key: unknown,
  type: T,
): Extract<Slots, { type: T }> & { context: Bytes } {
  const slots = readKey(key);
  if (scheme !== slots.scheme) {
    throw exception(
      'InvalidAccessError',
      `The key is for ${slots.scheme.name}, but the algorithm is another.`,
    );
  }
  const usage = USAGE_OF[type];
  if (!slots.usages.includes(usage)) {
    throw exception(
      'InvalidAccessError',
      `To ${usage}, use a ${type} key whose usages include '${usage}'.`,
    );
  }
  if (context.length > MAX_CONTEXT_BYTES) {
    throw exception(
      'OperationError',
      `algorithm.context may have at most ${MAX_CONTEXT_BYTES} bytes; got ${context.length}.`,
    );
  }
  return { ...(slots as Extract<Slots, { type: T }>), context };
}

/** Reads the last three arguments of every method that makes a key. */
export function readRequest([algorithm, extractable, keyUsages]: unknown[]): importing.Request {
  const usages = readUsages(keyUsages);
  refuseHybrid(algorithm);
  const scheme = schemeOf(algorithm);
  if (!scheme) throw exception('NotSupportedError', 'The algorithm is not qTESLA.');
  return { scheme, extractable: Boolean(extractable), usages };
}

export async function generateKey(...args: unknown[]): Promise<KeyPair> {
  const { scheme, extractable, usages } = readRequest(args);
  checkUsages(usages, 'pair');
  const { publicKey, secretKey } = await scheme.generateKeyPair();
  const privateKey = await createPrivateKey(scheme, secretKey, extractable, usages);
  return { publicKey: await createPublicKey(scheme, publicKey, true, usages), privateKey };
}

export async function sign(algorithm: unknown, key: unknown, data: unknown): Promise<ArrayBuffer> {
  checkKeyType(key);
  const source = checkByteSource(data, 'data');
  const normalized = normalize(algorithm);
  const message = copyBytes(source);
  const { signer, context } = authorize(normalized, key, 'private');
  return (await signer.sign(message, { context })).buffer;
}

export async function verify(algorithm: unknown, key: unknown, signature: unknown, data: unknown) {
  checkKeyType(key);
  const sources = [checkByteSource(signature, 'signature'), checkByteSource(data, 'data')];
  const normalized = normalize(algorithm);
  const [claimed, message] = sources.map(copyBytes) as [Bytes, Bytes];
  const { verifier, context } = authorize(normalized, key, 'public');
  return verifier.verify(claimed, message, { context });
}

export async function importKey(format: unknown, keyData: unknown, ...rest: unknown[]) {
  return importing.importKey(readFormat(format), keyData, readRequest(rest));
}

export async function exportKey(format: unknown, key: unknown): Promise<ArrayBuffer | WebJwk> {
  return exporting.exportKey(readFormat(format), readKey(key));
}

export async function getPublicKey(key: unknown, keyUsages: unknown): Promise<Key> {
  const { type, scheme, publicKey } = readKey(key);
  const usages = readUsages(keyUsages);
  if (type !== 'private')
    throw exception('InvalidAccessError', 'getPublicKey needs a private key.');
  checkUsages(usages, 'public');
  return createPublicKey(scheme, publicKey, true, usages);
}
