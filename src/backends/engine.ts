import { lengthOf, viewOf } from '../encoding/bytes.js';
import { QteslaError } from '../errors.js';
import { DIGEST_LENGTH, SEED_LENGTH } from '../sets.js';
import type { Bytes, KeyPair } from '../types.js';
import { type Arena, Field, Operation, PER_KEY, SLOT_BYTES, Status } from './arena.js';
import { givesKnownAnswer } from './known-answer.js';
import { type Hashing, type SignRequest, type VerifyRequest, wipeResult } from './request.js';
import { errorFor } from './status.js';

/** The known answer is checked again after this many secret operations, and each power of it. */
const CHECK_INTERVAL = 16;

/**
 * The synchronous operations of one parameter set, the same on every back end. Arguments have been
 * checked. Each method wipes the secrets that it put in the arena before it returns.
 */
export class Engine {
  readonly #arena: Arena;
  readonly #fields: Record<keyof typeof Field, Bytes>;

  /** The most requests that one call of the core takes. */
  readonly #batch: number;
  readonly #signatureLength: number;

  /** The prepared verifier that is in the arena already. */
  #resident: Uint8Array | undefined;

  #secretOperations = 0;
  #nextCheck = CHECK_INTERVAL;
  #retired = false;

  constructor(arena: Arena) {
    const locate = ([name, field]: [string, number]): [string, Uint8Array] => {
      const offset = arena.call(Operation.fieldOffset, field);
      return [name, viewOf(arena.memory, offset, arena.call(Operation.fieldLength, field))];
    };
    this.#arena = arena;
    this.#fields = Object.fromEntries(Object.entries(Field).map(locate)) as Record<
      keyof typeof Field,
      Bytes
    >;
    this.#batch = this.#fields.seeds.length / SEED_LENGTH;
    this.#signatureLength = this.#fields.signatures.length / this.#batch;
  }

  /** How many raw public keys the core prepares side by side. */
  get lanes(): number {
    return this.#fields.keyStatuses.length;
  }

  /** Call it before the first use. It repeats by itself, as an engine compiles hot code again. */
  checkKnownAnswer(): void {
    const done = this.#secretOperations;
    this.#secretOperations = 0; // so the check's own few start no other
    try {
      if (!givesKnownAnswer(this, this.#signatureLength)) this.retire();
      while (this.#nextCheck <= done) this.#nextCheck *= CHECK_INTERVAL;
    } finally {
      this.#secretOperations = done;
    }
  }

  /** For code that has computed wrongly, here or on another thread. Every later operation throws. */
  retire(): void {
    this.#retired = true;
  }

  /** What every operation throws, once the engine is retired. */
  get fault(): QteslaError | undefined {
    if (!this.#retired) return undefined;
    return new QteslaError(
      'ERR_BACKEND_UNAVAILABLE',
      'The back end failed its known-answer check, and is no longer used. Please report this.',
    );
  }

  generateKeyPair(seed: Uint8Array): KeyPair {
    const { seeds, publicKey, secretKey } = this.#fields;
    return this.#withSecrets(() => {
      seeds.set(seed);
      this.#run(Operation.generateKeyPair);
      return { publicKey: publicKey.slice(), secretKey: secretKey.slice() };
    });
  }

  getPublicKey(secretKey: Uint8Array): Bytes {
    return this.#withSecrets(() => {
      this.#loadSecretKey(secretKey);
      return this.#fields.publicKey.slice();
    });
  }

  /** Completes a secret key that ends before g. */
  restoreG(keyWithoutG: Uint8Array): Bytes {
    return this.#withSecrets(() => {
      this.#fields.secretKey.set(keyWithoutG);
      this.#run(Operation.restoreG);
      return this.#fields.secretKey.slice();
    });
  }

  prepareSigner(secretKey: Uint8Array): { prepared: Bytes; publicKey: Bytes } {
    return this.#withSecrets(() => {
      this.#loadSecretKey(secretKey);
      return { prepared: this.#fields.signer.slice(), publicKey: this.#fields.publicKey.slice() };
    });
  }

  /** For one or more requests that have the same key. */
  sign(requests: readonly SignRequest[]): Bytes[] {
    const { signer, seeds, signatures } = this.#fields;
    const { secretKey, prepared } = requests[0] as SignRequest;
    const length = this.#signatureLength;
    return this.#withSecrets(() => {
      if (prepared) signer.set(secretKey);
      else this.#loadSecretKey(secretKey);
      const results: Bytes[] = [];
      while (results.length < requests.length) {
        const batch = requests.slice(results.length, results.length + this.#batch);
        const count = batch.length;
        this.#placeDigests(batch);
        for (let i = 0; i < count; i++)
          seeds.set((batch[i] as SignRequest).random, i * SEED_LENGTH);
        this.#run(Operation.sign, count);
        for (let i = 0; i < count; i++)
          results.push(signatures.slice(i * length, (i + 1) * length));
      }
      return results;
    }, requests.length);
  }

  prepareVerifier(publicKey: Uint8Array): Bytes {
    this.#loadPublicKey(publicKey);
    return this.#fields.verifier.slice();
  }

  /** As `verifyEach`, but throws for a bad key. */
  verify(requests: readonly VerifyRequest[]): boolean[] {
    return this.verifyEach(requests).map((outcome) => {
      if (typeof outcome === 'boolean') return outcome;
      throw outcome;
    });
  }

  /** For requests with one prepared key, or with any raw keys. A bad key's requests get its error. */
  verifyEach(requests: readonly VerifyRequest[]): (boolean | Error)[] {
    const { signatures, keyChoices, keyStatuses } = this.#fields;
    const length = this.#signatureLength;
    const outcomes: (boolean | Error)[] = [];
    while (outcomes.length < requests.length) {
      const { prepared } = requests[0] as VerifyRequest;
      const choices = this.#placeKeys(requests, outcomes.length);
      const keys = (choices[choices.length - 1] as number) + 1;
      while (choices.length > 0) {
        const chosen = choices.splice(0, this.#batch);
        const batch = requests.slice(outcomes.length, outcomes.length + chosen.length);
        this.#placeDigests(batch);
        batch.forEach(({ signature }, i) => {
          keyChoices[i] = chosen[i] as number;
          // A signature of the wrong length is left out, and the verdict in its place is ignored.
          if (lengthOf(signature) === length) signatures.set(signature, i * length);
        });
        const valid = prepared
          ? this.#call(Operation.verify, batch.length)
          : this.#call(Operation.verifyWithKeys, batch.length + keys * PER_KEY);
        batch.forEach(({ signature }, i) => {
          const keyStatus = prepared ? Status.ok : (keyStatuses[chosen[i] as number] as number);
          const isValid = lengthOf(signature) === length && valid > 0 && ((valid >> i) & 1) === 1;
          outcomes.push(keyStatus > Status.ok ? errorFor(keyStatus) : isValid);
        });
      }
    }
    return outcomes;
  }

  /** For a signature from before November 2019, and its 64-byte digest. */
  verifyLegacy(signature: Uint8Array, digest: Uint8Array, publicKey: Uint8Array): boolean {
    this.#loadPublicKey(publicKey);
    if (lengthOf(signature) !== this.#signatureLength) return false;
    this.#fields.signatures.set(signature);
    this.#fields.digests.set(digest);
    return this.#call(Operation.verifyLegacy, 0) === 1;
  }

  /** A long message's hash lives outside the arena, so that many can be under way at once. */
  newHashState({ context }: Hashing): Bytes {
    this.#startHash(context);
    return this.#fields.hashState.slice();
  }

  absorb(state: Uint8Array, bytes: Uint8Array): void {
    const { hashState } = this.#fields;
    hashState.set(state);
    this.#run(Operation.absorb, this.#feed(bytes));
    state.set(hashState);
    hashState.fill(0);
  }

  /** The digest of all that `state` has absorbed. */
  finishHash(state: Uint8Array, { length = DIGEST_LENGTH }: Hashing): Bytes {
    this.#fields.hashState.set(state);
    this.#run(Operation.digest, 0);
    return this.#fields.digests.slice(0, length);
  }

  /** The digest of the pieces, joined. */
  digest(pieces: Iterable<Uint8Array>, { context, length = DIGEST_LENGTH }: Hashing = {}): Bytes {
    this.#startHash(context);
    let waiting = 0;
    for (const piece of pieces) {
      if (waiting > 0) this.#run(Operation.absorb, waiting);
      waiting = this.#feed(piece);
    }
    this.#run(Operation.digest, waiting);
    return this.#fields.digests.slice(0, length);
  }

  #startHash(context: Uint8Array | undefined): void {
    if (context) {
      this.#fields.message.set(context);
      this.#run(Operation.startContext, context.length);
    } else {
      // A refused piece or a terminated script may have left the last hash half done.
      this.#fields.hashState.fill(0);
    }
  }

  /** Absorbs all but the last slice of the bytes, leaves that in the arena and returns its length. */
  #feed(bytes: Uint8Array): number {
    const { message } = this.#fields;
    const length = lengthOf(bytes);
    let start = 0;
    for (; length - start > message.length; start += message.length) {
      message.set(viewOf(bytes, start, message.length));
      this.#run(Operation.absorb, message.length);
    }
    message.set(start === 0 ? bytes : viewOf(bytes, start, length - start));
    return length - start;
  }

  #call(operation: number, argument: number): number {
    if (this.#retired) throw this.fault;
    return this.#arena.call(operation, argument);
  }

  #run(operation: number, argument = 0): void {
    const status = this.#call(operation, argument);
    if (status !== Status.ok) throw errorFor(status);
  }

  /** Runs `count` secret operations. If a check then falls due and fails, their result is withheld. */
  #withSecrets<T extends object>(task: () => T, count = 1): T {
    let result: T;
    try {
      result = task();
    } finally {
      this.#fields.seeds.fill(0);
      this.#fields.secretKey.fill(0);
      this.#secretOperations += count;
      if (this.#secretOperations >= this.#nextCheck) this.checkKnownAnswer();
    }
    if (!this.#retired) return result;
    wipeResult(result);
    throw this.fault;
  }

  /** Puts the digest of each request's message in the arena. Short ones with no context are hashed together. */
  #placeDigests(batch: readonly (SignRequest | VerifyRequest)[]): void {
    const { digests, message: slots } = this.#fields;
    // The others first, as hashing one takes the whole message field and the first two digests.
    const messages = batch.map((request) =>
      request.hashed || (lengthOf(request.message) < SLOT_BYTES && !request.context)
        ? request
        : { message: this.digest([request.message], { context: request.context }), hashed: true },
    );
    let short = 0;
    messages.forEach(({ message, hashed }, i) => {
      if (hashed) {
        digests.set(message, i * DIGEST_LENGTH);
      } else {
        slots[i * SLOT_BYTES] = lengthOf(message);
        slots.set(message, i * SLOT_BYTES + 1);
        short |= 1 << i;
      }
    });
    if (short !== 0) this.#run(Operation.digestEach, short);
  }

  /**
   * Puts keys in the arena, from request `start` on, until the lanes are full. Neighbours with the
   * same array share a lane. Returns the lane of each request that it reached.
   */
  #placeKeys(requests: readonly VerifyRequest[], start: number): number[] {
    const { verifier, publicKeys } = this.#fields;
    const choices: number[] = [];
    let previous: Uint8Array | undefined;
    for (let i = start, lane = -1; i < requests.length; i++) {
      const { publicKey, prepared } = requests[i] as VerifyRequest;
      if (publicKey !== previous) {
        if (++lane === this.lanes) break;
        if (!prepared) {
          publicKeys.set(publicKey, lane * this.#fields.publicKey.length);
        } else if (this.#resident !== publicKey) {
          verifier.set(publicKey);
          this.#resident = publicKey;
        }
      }
      previous = publicKey;
      choices.push(lane);
    }
    return choices;
  }

  #loadSecretKey(secretKey: Uint8Array): void {
    this.#fields.secretKey.set(secretKey);
    this.#run(Operation.prepareSigner);
  }

  #loadPublicKey(publicKey: Uint8Array): void {
    this.#resident = undefined;
    this.#fields.publicKey.set(publicKey);
    this.#run(Operation.prepareVerifier);
  }
}
