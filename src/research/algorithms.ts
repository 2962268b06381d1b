// What each scheme supplies, on checked bytes. scheme.ts turns it into the async interface.
import { QteslaError } from '../errors.js';
import type { Lengths } from '../types.js';
import type { Hash } from './hashes.js';
import type { Poly } from './ring.js';

/**
 * Long work pauses after each secret that it draws and each signing attempt that fails, so that its
 * caller can yield, abort, report progress or count.
 */
export type Steps<Result> = Generator<'kept' | 'rejected', Result>;

export interface Keys {
  publicKey: Uint8Array;
  secretKey: Uint8Array;
}

export interface Algorithms {
  readonly name: string;
  readonly lengths: Lengths;
  /** How many secret polynomials, or rows, key generation keeps. */
  readonly secrets: number;
  /** Whether signing ignores `random`. */
  readonly deterministic?: boolean;
  /** The hash that turns a message into the digest that is signed. */
  startDigest(): Hash;
  generateKeyPair(seed: Uint8Array): Steps<Keys>;
  /** Refuses a bad key. Its length is right. */
  signer(secretKey: Uint8Array): (digest: Uint8Array, random: Uint8Array) => Steps<Uint8Array>;
  /** Refuses a bad key. Its length is right, and so is a signature's. */
  verifier(publicKey: Uint8Array): (signature: Uint8Array, digest: Uint8Array) => boolean;
}

/** Runs to the end without a pause. */
export function complete<Result>(steps: Steps<Result>): { result: Result; rejected: number } {
  for (let rejected = 0; ; ) {
    const step = steps.next();
    if (step.done) return { result: step.value, rejected };
    if (step.value === 'rejected') rejected++;
  }
}

const EXHAUSTED = {
  keygen:
    '255 draws gave too few polynomials of weight at most L. Raise L, until exploreParameters ' +
    'predicts far fewer in attempts.keygen.',
  sign:
    'All 255 signing attempts were rejected. Try again with other randomness, or with a set for ' +
    'which exploreParameters predicts fewer in attempts.sign.',
};

/** qTESLA's counter is one byte of a cSHAKE domain. Its ancestors give up at the same point. */
export function checkCounter(counter: number, stage: keyof typeof EXHAUSTED): number {
  if (counter <= 255) return counter;
  throw new QteslaError('ERR_ATTEMPTS_EXHAUSTED', EXHAUSTED[stage]);
}

/** Draws secrets until one is acceptable. */
export function* firstKept(draw: () => Poly, acceptable?: (f: Poly) => boolean): Steps<Poly> {
  for (;;) {
    const f = draw();
    const kept = acceptable?.(f) ?? true;
    yield kept ? 'kept' : 'rejected';
    if (kept) return f;
  }
}

/** Tries the counters from 1 up until an attempt gives a signature. */
export function* firstAccepted(
  attempt: (counter: number) => Uint8Array | undefined,
): Steps<Uint8Array> {
  for (let counter = 1; ; counter++) {
    const signature = attempt(checkCounter(counter, 'sign'));
    if (signature) return signature;
    yield 'rejected';
  }
}
