// Encrypts and decrypts PKCS#8 under a passphrase, through the platform's Web Crypto.

import { extentOf, Tag } from '../encoding/der.js';
import { encodeText } from '../encoding/utf8.js';
import { QteslaError } from '../errors.js';
import { freshSeed, platformSubtle } from '../internal/index.js';
import type { Bytes } from '../types.js';
import {
  AES_BLOCK,
  decodeEnvelope,
  encodeEnvelope,
  type Protection,
  unsupportedEncryption,
} from './pbes2.js';

const ROUNDS = 600_000;
const SALT_LENGTH = 16;

const utf8 = (passphrase: string): Bytes => encodeText(passphrase, 'options.passphrase') as Bytes;

/** How Bouncy Castle gives a passphrase to PBKDF2 with SHA-1, its default: each code unit's low byte. */
function lowBytes(passphrase: string): Bytes {
  // With a buffer of its own, so that a wipe reaches the only copy.
  const bytes = new Uint8Array(new ArrayBuffer(passphrase.length));
  for (let i = 0; i < bytes.length; i++) bytes[i] = passphrase.charCodeAt(i);
  return bytes;
}

/** Wipes `secret`. */
async function deriveKey(
  subtle: SubtleCrypto,
  secret: Bytes,
  { hash, rounds, salt, keyBits }: Protection,
): Promise<CryptoKey> {
  try {
    return await subtle.deriveKey(
      { name: 'PBKDF2', hash, salt, iterations: rounds },
      await subtle.importKey('raw', secret, 'PBKDF2', false, ['deriveKey']),
      { name: 'AES-CBC', length: keyBits },
      false,
      ['encrypt', 'decrypt'],
    );
  } finally {
    secret.fill(0);
  }
}

export async function encrypt(pkcs8: Bytes, passphrase: string): Promise<Bytes> {
  const subtle = platformSubtle('Encrypting a key');
  const [salt, iv] = [freshSeed().slice(0, SALT_LENGTH), freshSeed().slice(0, AES_BLOCK)];
  const protection = { hash: 'SHA-256', rounds: ROUNDS, salt, keyBits: 256, iv };
  const key = await deriveKey(subtle, utf8(passphrase), protection);
  const ciphertext = await subtle.encrypt({ name: 'AES-CBC', iv }, key, pkcs8);
  return encodeEnvelope(protection, new Uint8Array(ciphertext));
}

/** A likely reason why a passphrase is wrong, judged from its text. No other one is ever tried. */
function passphraseHint(passphrase: string): string {
  if (passphrase !== passphrase.trim() || /[\r\n]/.test(passphrase)) {
    return ' The passphrase has a line end, or white space or a byte-order mark at an end. That counts.';
  }
  if (['NFC', 'NFKD'].every((form) => passphrase.normalize(form) === passphrase)) return '';
  return ' The passphrase has another Unicode form that looks the same: the key may need NFC or NFD.';
}

/** Wipes `secret`. Resolves to the PKCS#8, or to undefined if the secret is wrong. */
async function open(
  subtle: SubtleCrypto,
  secret: Bytes,
  protection: Protection,
  ciphertext: Bytes,
): Promise<Bytes | undefined> {
  const key = await deriveKey(subtle, secret, protection).catch(() => {
    // Chromium has no AES-192, for one.
    const { keyBits, hash } = protection;
    throw unsupportedEncryption(
      `a form of AES-${keyBits} and PBKDF2-${hash} that this platform lacks`,
    );
  });
  const decrypting = subtle.decrypt({ name: 'AES-CBC', iv: protection.iv }, key, ciphertext);
  const plain = new Uint8Array(await decrypting.catch(() => new ArrayBuffer(0)));
  // CBC is not authenticated, and one wrong passphrase in 256 leaves good padding. So check that
  // the result starts as PKCS#8 does.
  const { start, end } = extentOf(plain);
  if (plain[0] === Tag.sequence && end === plain.length && plain[start] === Tag.integer) {
    return plain;
  }
  plain.fill(0);
  return undefined;
}

/** Reads `der` before its first await. Resolves to the PKCS#8, which the caller wipes. */
export async function decrypt(der: Uint8Array, passphrase: string | undefined): Promise<Bytes> {
  const { protection, ciphertext } = decodeEnvelope(der);
  if (passphrase === undefined) {
    throw new QteslaError('ERR_PASSPHRASE', 'The key is encrypted, and no passphrase was given.');
  }
  const subtle = platformSubtle('Decrypting a key');
  // The file does not say which encoding it had. For ASCII, they are the same.
  const isAmbiguous = protection.hash === 'SHA-1' && /\P{ASCII}/u.test(passphrase);
  for (const encode of isAmbiguous ? [utf8, lowBytes] : [utf8]) {
    const pkcs8 = await open(subtle, encode(passphrase), protection, ciphertext);
    if (pkcs8) return pkcs8;
  }
  throw new QteslaError(
    'ERR_PASSPHRASE',
    `The passphrase is wrong, or the key is damaged.${passphraseHint(passphrase)}`,
  );
}
