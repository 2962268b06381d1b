import { shake128, shake256 } from '@noble/hashes/sha3.js';
import { cshake128, cshake256 } from '@noble/hashes/sha3-addons.js';

export interface Hash {
  update(input: Uint8Array): unknown;
  digest(): Uint8Array;
}

/** SHAKE and cSHAKE of one strength. `rate` is the bytes in one block of output. */
const xof = (rate: number, shake: typeof shake128, cshake: typeof cshake128) => ({
  rate,
  shake: (input: Uint8Array, dkLen: number): Uint8Array => shake(input, { dkLen }),
  /** SHAKE, for input that comes in pieces. */
  start: (dkLen: number): Hash => shake.create({ dkLen }),
  /** `domain`, below 2^16, is the two-byte customisation string. */
  cshake: (input: Uint8Array, domain: number, dkLen: number): Uint8Array =>
    cshake(input, { dkLen, personalization: Uint8Array.of(domain & 0xff, domain >> 8) }),
});

export type Xof = ReturnType<typeof xof>;

export const XOF_128 = xof(168, shake128, cshake128);
export const XOF_256 = xof(136, shake256, cshake256);
