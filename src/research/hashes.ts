import { shake128, shake256 } from '@noble/hashes/sha3.js';
import { cshake128, cshake256 } from '@noble/hashes/sha3-addons.js';

export interface Hash {
  update(input: Uint8Array): unknown;
  digest(): Uint8Array;
}

/** SHAKE and cSHAKE of one strength. */
export interface Xof {
  /** The bytes in one block of output. */
  readonly rate: number;
  shake(input: Uint8Array, length: number): Uint8Array;
  /** SHAKE, for input that comes in pieces. */
  start(length: number): Hash;
  /** `domain`, below 2^16, is the two-byte customisation string. */
  cshake(input: Uint8Array, domain: number, length: number): Uint8Array;
}

function xof(rate: number, shake: typeof shake128, cshake: typeof cshake128): Xof {
  return {
    rate,
    shake: (input, dkLen) => shake(input, { dkLen }),
    start: (dkLen) => shake.create({ dkLen }),
    cshake: (input, domain, dkLen) =>
      cshake(input, { dkLen, personalization: Uint8Array.of(domain & 0xff, domain >> 8) }),
  };
}

export const XOF_128 = xof(168, shake128, cshake128);
export const XOF_256 = xof(136, shake256, cshake256);
