// SubjectPublicKeyInfo (RFC 5280) and PKCS#8 (RFC 5958), as Bouncy Castle writes them.
import { copyOf } from '../encoding/bytes.js';
import { type DerReader, element, encodeDer, integer, Tag } from '../encoding/der.js';
import { OIDS, SEED_LENGTH } from '../sets.js';
import type { Bytes } from '../types.js';
import { algorithm, damagedDer, keyFields, readAlgorithm } from './der.js';
import { foreignAlgorithm } from './foreign.js';
import { type DecodedKey, invalidKey, KEY_SCHEMES, type KeyScheme, wrongKeyLength } from './key.js';
import { oldKeyLength } from './old-key.js';
import { isOqsHeuristic, OQS_SETS, splitOqsSecret } from './oqs.js';
import { isAllZero } from './short-key.js';

/** The tags of the optional fields of PKCS#8. */
const ATTRIBUTES = 0xa0;
const PUBLIC_KEY = 0x81;
/** The tag of a short key's seed, in place of the inner OCTET STRING. */
const SEED = 0x80;

export function encodeSpki(scheme: KeyScheme, publicKey: Uint8Array): Bytes {
  const bits = element(Tag.bitString, Uint8Array.of(0), publicKey);
  return encodeDer(element(Tag.sequence, algorithm(OIDS[scheme.name]), bits));
}

/** Of a secret key or a seed. The result holds the only new copy of it, and the caller wipes it. */
export function encodePkcs8(scheme: KeyScheme, secretKey: Uint8Array): Bytes {
  const tag = secretKey.length === SEED_LENGTH ? SEED : Tag.octetString;
  const wrapped = element(Tag.octetString, element(tag, secretKey));
  return encodeDer(element(Tag.sequence, integer(0), algorithm(OIDS[scheme.name]), wrapped));
}

function readScheme(fields: DerReader): { scheme: KeyScheme; oid: string } {
  const { oid, parameters } = readAlgorithm(fields, 'the algorithm');
  const scheme = KEY_SCHEMES.find(({ name }) => OIDS[name] === oid || OQS_SETS[oid] === name);
  if (!scheme) throw foreignAlgorithm(oid);
  if (parameters.nextTag !== undefined) {
    const hint = " (the JDK adds a NULL when it encodes a key without Bouncy Castle's provider)";
    throw damagedDer(
      `qTESLA takes no algorithm parameters${parameters.nextTag === Tag.null ? hint : ''}`,
    );
  }
  return { scheme, oid };
}

function bitStringBytes(bits: Uint8Array): Uint8Array {
  if (bits[0] !== 0) throw damagedDer('the public key is not a whole number of bytes');
  return bits.subarray(1);
}

/** Checks the encoding and the length. `validateKey` checks the key. */
export function decodeSpki(der: Uint8Array): DecodedKey {
  const fields = keyFields(der);
  const { scheme, oid } = readScheme(fields);
  const key = bitStringBytes(fields.take(Tag.bitString, 'the public key'));
  if (isOqsHeuristic(oid, key)) throw foreignAlgorithm(oid);
  fields.end('the public key');
  if (key.length !== scheme.lengths.publicKey) throw wrongKeyLength(scheme, 'public', key);
  return { scheme, type: 'public', key: copyOf(key) };
}

function checkSeed(seed: Uint8Array): void {
  if (seed.length !== SEED_LENGTH) {
    throw invalidKey(`A short key's seed has ${SEED_LENGTH} bytes; this one has ${seed.length}.`);
  }
  if (isAllZero(seed)) {
    throw invalidKey(
      "The short key's seed is all zero: it was wiped or damaged, and is no secret.",
    );
  }
}

/** Like `decodeSpki`. The key may be a seed, or lack its last field, g: see `completeKey`. */
export function decodePkcs8(der: Uint8Array): DecodedKey {
  const fields = keyFields(der);
  const version = fields.integer('the version');
  const { scheme, oid } = readScheme(fields);
  if (version > 1) throw damagedDer('its PKCS#8 version is unknown');
  const wrapper = fields.enter(Tag.octetString, 'the secret key');
  const seed = wrapper.optional(SEED, 'the seed');
  const octets = seed ?? wrapper.take(Tag.octetString, "the secret key's inner OCTET STRING");
  if (isOqsHeuristic(oid, octets)) throw foreignAlgorithm(oid);
  const [key, appended] = splitOqsSecret(oid, octets, scheme.lengths.publicKey);
  wrapper.end('the secret key');
  fields.optional(ATTRIBUTES, 'the attributes');
  const stated = version === 1 ? fields.optional(PUBLIC_KEY, 'the public key') : undefined;
  fields.end('the secret key');
  if (seed) checkSeed(seed);
  else if (key.length !== scheme.lengths.secretKey && key.length !== oldKeyLength(scheme)) {
    throw wrongKeyLength(scheme, 'secret', key);
  }
  const publicKey = stated ? bitStringBytes(stated) : appended;
  const statedPublicKey = publicKey && copyOf(publicKey);
  return { scheme, type: 'secret', key: copyOf(key), statedPublicKey };
}
