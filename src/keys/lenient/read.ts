// Finds the one key in whatever importKey was given.
import { classOf, wrongType } from '../../errors.js';
import { SEED_LENGTH } from '../../sets.js';
import { readBinary, readDer } from '../binary.js';
import { foreign } from '../foreign.js';
import { readAndWipe, readInput } from '../input.js';
import { type DecodedKey, invalidKey } from '../key.js';
import { checkIsContent, checkNotSerialised, checkObject, wrongDataHint } from '../mistakes.js';
import { findBase64OrHex } from './base64-or-hex.js';
import { findJwk, invalidJson, parseJson, readJwk } from './jwk.js';
import { findPem } from './pem.js';
import { normalise, textOf } from './text.js';

type Reading = DecodedKey | Promise<DecodedKey>;

/** `nested` says that the text was itself decoded from base64 or hex. Only one such layer is read. */
function readText(text: string, passphrase: string | undefined, nested: boolean): Reading {
  // Real JSON comes first: a JWK's extra members may hold anything, even PEM.
  const json = parseJson(text.trim());
  if (json && ('kty' in json || Array.isArray((json as { keys?: unknown }).keys))) {
    return readJwk(json);
  }
  const plain = normalise(text);
  const pem = findPem(plain);
  if (pem) return readAndWipe(pem.der, (der) => readDer(der, passphrase, pem.label));
  const jwk = findJwk(plain);
  if (jwk) return jwk;
  if (json && 'pub' in json && 'alg' in json) return readJwk(json);
  if (/^\s?\{/.test(plain) && !json && plain.includes('"pub"')) {
    throw invalidJson(plain.trim());
  }
  const ssh = /^(ssh-(rsa|dss|ed25519)|ecdsa-sha2-nistp\d{3}) /.exec(plain);
  if (ssh) throw foreign(`an OpenSSH key (${ssh[1]})`);
  checkNotSerialised(plain); // before its decimal numbers are taken for hex
  const bytes = nested ? undefined : findBase64OrHex(plain);
  if (bytes) return readAndWipe(bytes, () => readBytes(bytes, passphrase, true));
  checkIsContent(text, plain, 'key');
  throw invalidKey('The input holds no key: expected PEM, DER, a JWK, base64, hex or raw bytes.');
}

/** Undefined if the bytes are to be read as binary. */
export function keyTextOf(bytes: Uint8Array): string | undefined {
  // textOf can misjudge short input, so a seed and another algorithm's small DER key come first.
  const isDer = bytes[0] === 0x30 && ((bytes[1] ?? 0) > 0x80 || bytes[1] === bytes.length - 2);
  return isDer || bytes.length === SEED_LENGTH ? undefined : textOf(bytes);
}

function readBytes(bytes: Uint8Array, passphrase: string | undefined, nested: boolean): Reading {
  const text = keyTextOf(bytes);
  return text === undefined
    ? readBinary(bytes, passphrase, nested)
    : readText(text, passphrase, nested);
}

export function readKey(data: unknown, passphrase: string | undefined): Reading {
  const reading = readInput(
    data,
    (text) => readText(text, passphrase, false),
    (bytes) => readBytes(bytes, passphrase, false),
  );
  if (reading) return reading;
  if (classOf(data) === 'Object') return readJwk(checkObject(data as object));
  const expected = 'a string, Uint8Array, ArrayBuffer, Blob or JWK object';
  throw wrongType('data', expected, data, wrongDataHint(data));
}
