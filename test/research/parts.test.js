// The parts of the research schemes that no export shows, from their source, against definitions.
import { describe, expect, test } from 'vitest';
import { complete, firstAccepted } from '../../src/research/algorithms.ts';
import { roundsSafely } from '../../src/research/bai-galbraith.ts';
import { unpackSigned } from '../../src/research/packing.ts';
import { centre, createRing, findPsi, within } from '../../src/research/ring.ts';
import { RING_TESLA_1, ringTesla } from '../../src/research/ring-tesla/ring-tesla.ts';
import { high } from '../../src/research/rounding.ts';
import { challenge, uniformWithin } from '../../src/research/samplers.ts';
import { stream, tableSampler } from '../../src/research/streams.ts';
import * as chameleon from '../../src/research/tesla/chameleon.ts';
import { applyWide, generateA } from '../../src/research/tesla/matrix.ts';
import { TESLA_416, TESLA_768 } from '../../src/research/tesla/parameters.ts';
import { tesla } from '../../src/research/tesla/tesla.ts';
import { sharpSampler } from '../../src/research/tesla-sharp/sampler.ts';
import { collide } from '../support/chameleon.js';
import { pattern } from '../support/fixtures.js';

const key = pattern(32, 'parts');
const exactDot = (f, g, q) =>
  centre(Number(f.reduce((sum, x, j) => sum + BigInt(x) * BigInt(g[j]), 0n) % BigInt(q)), q);

test.each([12289, 39960577, 2147352577])('products mod %i are those of the definition', (q) => {
  const n = 64;
  const { ntt, product } = createRing({ n, q, psi: findPsi(n, q) });
  const [f, g] = [0, 1].map((nonce) => uniformWithin((q - 1) / 2, n, 32, stream(key, nonce)));
  const expected = f.map((_, i) =>
    exactDot(
      f,
      g.map((_, j) => (j <= i ? g[i - j] : -g[n + i - j])),
      q,
    ),
  );
  expect(product(ntt(f), ntt(g))).toEqual(expected);
});

test('a matrix product is exact at the largest entries', () => {
  const { n, q, B } = TESLA_768;
  const [row, y] = [q - 1, B].map((most) => new Int32Array(n).map((_, j) => most - j * j));
  expect(applyWide([row], y, q)[0]).toBe(exactDot(row, y, q));
});

/** One block of Bernstein's ChaCha8, with a 64-bit counter and a 64-bit nonce. */
function chacha8Block(text, counter, nonce) {
  const words = new Int32Array(new TextEncoder().encode(`expand 32-byte k${text}`).buffer);
  const start = Int32Array.of(...words, counter, 0, nonce, 0);
  const x = start.slice();
  function mix(a, b, d, shift) {
    x[a] += x[b];
    x[d] = ((x[d] ^ x[a]) << shift) | ((x[d] ^ x[a]) >>> (32 - shift));
  }
  for (let round = 0; round < 8; round++) {
    for (let a = 0; a < 4; a++) {
      const [b, c, d] = [1, 2, 3].map((row) => 4 * row + ((a + row * (round % 2)) % 4));
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return x.map((word, i) => word + start[i]);
}

test.each([
  { ...TESLA_416, text: 'Generate matrix A for TESLA-416!', bits: 27 },
  { ...TESLA_768, text: 'Generate matrix A for TESLA-768!', bits: 28 },
])("$name's A is that of section 4.2", (set) => {
  const A = generateA(set);
  expect(A).toHaveLength(set.m);
  for (const i of [0, 1, set.m - 1]) {
    const blocks = Array.from({ length: set.n / 16 }, (_, j) => [...chacha8Block(set.text, j, i)]);
    expect([...A[i]]).toEqual(blocks.flat().map((x) => Number(BigInt.asIntN(set.bits, BigInt(x)))));
  }
});

test.each([
  ['a table', 3.3, (count) => tableSampler(count, 3.3, 6)],
  ["TESLA's table", 114, (count) => tableSampler(count, 114, 11)],
  [
    "TESLA#'s sampler, with narrow steps",
    24 / Math.sqrt(2 * Math.LN2),
    (count) => sharpSampler(count, 24, 256),
  ],
  ["TESLA#-I's sampler", 158 / Math.sqrt(2 * Math.LN2), (count) => sharpSampler(count, 158, 1024)],
])('%s follows the Gaussian', (_, sigma, create) => {
  const count = 40_000;
  const seen = new Map();
  for (const x of create(count)(stream(key, 0))) seen.set(x, (seen.get(x) ?? 0) + 1);
  const expected = (x) =>
    (count * Math.exp(-(x * x) / (2 * sigma ** 2))) / (sigma * Math.sqrt(2 * Math.PI));
  const edge = Math.floor(3 * sigma);
  const deviations = Array.from({ length: 2 * edge + 1 }, (_, i) => i - edge).map(
    (x) => ((seen.get(x) ?? 0) - expected(x)) ** 2 / expected(x),
  );
  // Chi-squared to four of its standard deviations, and zero, which a sign can double, on its own.
  const [sum, cells] = [deviations.reduce((a, b) => a + b), deviations.length];
  expect(sum).toBeLessThan(cells + 4 * Math.sqrt(2 * cells));
  expect(deviations[edge]).toBeLessThan(16);
});

test('a challenge has its weight, and favours no place, when n is no power of two', () => {
  const all = Array.from({ length: 500 }, (_, i) => challenge(pattern(32, `${i}`), 416, 20));
  expect(all.every((c) => within(c, 1) && c.filter(Boolean).length === 20)).toBe(true);
  // Reducing 9 bits mod 416 would give the first 96 places a share of 0.375.
  const early = all.reduce((sum, c) => sum + c.subarray(0, 96).filter(Boolean).length, 0);
  expect(Math.abs(early / 10_000 - 96 / 416)).toBeLessThan(0.02);
});

test('the fixed test passes just those w that round alike whatever is added, but for an edge', () => {
  const set = { q: 257, d: 5, L: 3 };
  const unsafe = [];
  const wasted = [];
  for (let w = -128; w <= 128; w++) {
    const rounded = high(
      Int32Array.from([-3, -2, -1, 0, 1, 2, 3], (e) => centre(w + e, 257)),
      5,
    );
    const [safe, passes] = [new Set(rounded).size === 1, roundsSafely(Int32Array.of(w), set)];
    if (passes && !safe) unsafe.push(w);
    if (safe && !passes) wasted.push(w);
  }
  expect(unsafe).toEqual([]);
  expect(wasted).toEqual([-125, -115, -83, -51, -19, 13, 45, 77, 109, 125]);
});

test.each([
  ['ring-TESLA', (set) => ringTesla(set, false), RING_TESLA_1],
  ['TESLA', tesla, { ...TESLA_416, m: 8 }],
])("%s's verifier refuses a z beyond B - U, though its hash is right", (_, create, set) => {
  const [lax, strict] = [create({ ...set, U: 0 }), create({ ...set, U: set.B >> 4 })];
  const { publicKey, secretKey } = complete(lax.generateKeyPair(key)).result;
  const signature = complete(lax.signer(secretKey)(key, key)).result;
  expect(lax.verifier(publicKey)(signature, key)).toBe(true);
  expect(strict.verifier(publicKey)(signature, key)).toBe(false);
});

test('signing gives up after 255 attempts', () => {
  const acceptingAt = (last) =>
    complete(firstAccepted((counter) => (counter === last ? key : undefined)));
  expect(acceptingAt(255)).toEqual({ result: key, rejected: 254 });
  expect(() => acceptingAt(256)).toThrow(
    expect.objectContaining({ code: 'ERR_ATTEMPTS_EXHAUSTED' }),
  );
});

describe("TESLAQ's chameleon hash", () => {
  const { ek, trapdoor } = chameleon.generate(key);
  const hashKey = chameleon.readKey(ek, 'publicKey');
  const messages = [1, 2].map((nonce) => uniformWithin(4, TESLA_416.m, 32, stream(key, nonce)));
  const r = chameleon.sampleRandomness(stream(key, 3));
  const hash = (message, randomness) =>
    Buffer.from(chameleon.hash(hashKey, message, randomness)).toString('hex');

  test('depends on the message and on the randomness', () => {
    const hashes = [
      hash(messages[0], r),
      hash(messages[1], r),
      hash(messages[0], r.with(-1, r.at(-1) ^ 1)),
    ];
    expect(new Set(hashes).size).toBe(3);
  });

  test.each(['one', 'two'])(
    'has collisions that its trapdoor finds, and that look uniform: %s',
    (label) => {
      const found = collide(hashKey, trapdoor, messages, r, pattern(32, label));
      expect(hash(messages[1], found)).toBe(hash(messages[0], r));
      const coefficients = unpackSigned(found, 24);
      const meanSquare =
        coefficients.reduce((sum, x) => sum + (x / 2 ** 23) ** 2, 0) / coefficients.length;
      expect(Math.abs(meanSquare - 1 / 3)).toBeLessThan(0.012);
    },
  );

  test("gives none to another key's trapdoor", () => {
    const found = collide(hashKey, chameleon.generate(pattern(32)).trapdoor, messages, r, key);
    expect(hash(messages[1], found)).not.toBe(hash(messages[0], r));
  });
});
