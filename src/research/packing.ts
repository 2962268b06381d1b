// Polynomials as bytes: the lowest `width` bits of each coefficient, lowest bit first.
import { concatBytes } from '@noble/hashes/utils.js';
import { at, type Poly } from './ring.js';

/** The bits that tell `count` values apart. */
export const bitsFor = (count: number): number => (count - 1).toString(2).length;

export function pack(f: Poly, width: number): Uint8Array {
  const bytes = new Uint8Array((f.length * width) / 8);
  for (let j = 0; j < f.length; j++) {
    const x = at(f, j) & (-1 >>> (32 - width));
    for (let bit = 0; bit < width; ) {
      const place = j * width + bit;
      bytes[place >> 3] = (bytes[place >> 3] as number) | ((x >>> bit) << (place & 7));
      bit += 8 - (place & 7);
    }
  }
  return bytes;
}

/** Gives coefficients in [0, 2^width). At a width of 32, the top bit is the sign. */
export function unpack(bytes: Uint8Array, width: number): Poly {
  const f = new Int32Array((bytes.length * 8) / width);
  for (let j = 0; j < f.length; j++) {
    let x = 0;
    for (let bit = 0; bit < width; ) {
      const place = j * width + bit;
      x |= ((bytes[place >> 3] as number) >> (place & 7)) << bit;
      bit += 8 - (place & 7);
    }
    f[j] = x & (-1 >>> (32 - width));
  }
  return f;
}

/** Gives coefficients in [-2^(width-1), 2^(width-1)). */
export function unpackSigned(bytes: Uint8Array, width: number): Poly {
  return unpack(bytes, width).map((x) => (x << (32 - width)) >> (32 - width));
}

export const packAll = (all: Poly[], width: number): Uint8Array =>
  concatBytes(...all.map((f) => pack(f, width)));

/** Writes each coefficient as its representative in [0, q). */
export function packModQ(all: Poly[], q: number): Uint8Array {
  const lifted = all.map((f) => f.map((x) => (x < 0 ? x + q : x)));
  return packAll(lifted, bitsFor(q));
}

/** Cuts coefficients into polynomials, or rows, of n each. */
export const split = (all: Poly, n: number): Poly[] =>
  Array.from({ length: all.length / n }, (_, i) => all.subarray(i * n, (i + 1) * n));

/** Returns a function that gives the next `length` bytes. */
export function reader(bytes: Uint8Array): (length: number) => Uint8Array {
  let end = 0;
  return (length) => {
    end += length;
    return bytes.subarray(end - length, end);
  };
}
