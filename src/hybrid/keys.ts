// A hybrid's keys. `qtesla/keys` checks them with this file too, and needs none of the signing code.
//
//   public key = qTESLA's ‖ Ed25519's
//   secret key = qTESLA's ‖ Ed25519's seed ‖ Ed25519's public key
import { copyOf } from '../encoding/bytes.js';
import { capture, checkKeyLength, readKeyPairOptions, withSeed } from '../internal/index.js';
import { SEED_LENGTH } from '../sets.js';
import type { Bytes, KeyPair, Scheme } from '../types.js';
import { ascii, concat } from './bytes.js';
import * as ed25519 from './ed25519.js';
import type { HybridSchemeName } from './types.js';

export const nameOf = (plain: Scheme): HybridSchemeName => `${plain.name}-Ed25519`;

export interface PublicHalves {
  readonly qteslaKey: Uint8Array;
  readonly edPublicKey: Uint8Array;
}

export interface SecretHalves extends PublicHalves {
  readonly edSeed: Bytes;
}

/** Checks the length, and copies the key. */
export function splitPublicKey(plain: Scheme, publicKey: unknown): PublicHalves {
  const key = capture(checkKeyLength(publicKey, nameOf(plain), 'publicKey'));
  return { qteslaKey: key.subarray(0, -32), edPublicKey: key.subarray(-32) };
}

/** Checks the length, and lends `use` a copy of the key, which is wiped when it settles. */
export async function withSecretKey<T>(
  plain: Scheme,
  secretKey: unknown,
  use: (halves: SecretHalves) => Promise<T>,
): Promise<T> {
  const key = copyOf(checkKeyLength(secretKey, nameOf(plain), 'secretKey'));
  try {
    return await use({
      qteslaKey: key.subarray(0, -64),
      edSeed: key.subarray(-64, -32),
      edPublicKey: key.subarray(-32),
    });
  } finally {
    key.fill(0);
  }
}

/** qTESLA's seed and then Ed25519's, for the caller to wipe. */
function expandSeed(seed: Bytes, name: HybridSchemeName): Promise<Bytes> {
  return ed25519.withSubtle(async (subtle) => {
    const hkdf = { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: ascii(name) };
    const key = await subtle.importKey('raw', seed, 'HKDF', false, ['deriveBits']);
    return new Uint8Array(await subtle.deriveBits(hkdf, key, 8 * 2 * SEED_LENGTH));
  });
}

async function keyPairOf(plain: Scheme, seed: Bytes): Promise<KeyPair> {
  const seeds = await expandSeed(seed, nameOf(plain));
  try {
    const edSeed = seeds.subarray(SEED_LENGTH);
    const edPublicKey = await ed25519.derivePublicKey(edSeed);
    const half = await plain.generateKeyPair({ seed: seeds.subarray(0, SEED_LENGTH) });
    const secretKey = concat(half.secretKey, edSeed, edPublicKey);
    half.secretKey.fill(0);
    return { publicKey: concat(half.publicKey, edPublicKey), secretKey };
  } finally {
    seeds.fill(0);
  }
}

export async function generateKeyPair(plain: Scheme, options: unknown): Promise<KeyPair> {
  const given = readKeyPairOptions(options);
  ed25519.requireSubtle();
  const seed = withSeed(given, copyOf);
  try {
    return await keyPairOf(plain, seed);
  } finally {
    seed.fill(0);
  }
}

export function getPublicKey(plain: Scheme, secretKey: unknown): Promise<Bytes> {
  return withSecretKey(plain, secretKey, async ({ qteslaKey, edSeed, edPublicKey }) => {
    const half = await plain.getPublicKey(qteslaKey);
    await ed25519.importSecretKey(edSeed, edPublicKey);
    return concat(half, edPublicKey);
  });
}
