// An operation as plain data. It has this one shape from the API to the engine, on any thread.
import { isBytes } from '../encoding/bytes.js';
import type { Bytes, KeyPair } from '../types.js';

/** Whoever copies these bytes wipes the copy. */
export type Secret = Uint8Array;

export interface GenerateRequest {
  readonly kind: 'generate';
  readonly seed: Secret;
}

/** How a message is hashed, if not into the plain 40-byte digest. */
export interface Hashing {
  readonly context?: Uint8Array | undefined;
  /** Of the digest: up to 64. */
  readonly length?: number;
}

interface KeyAndMessage<Message> {
  /** Whether the key is a prepared one, which belongs to this package and outlives the request. */
  readonly prepared: boolean;
  readonly message: Message;
  /** Whether `message` is the digest already. */
  readonly hashed: boolean;
  /** 1 to 255 bytes that go into the digest. They are ours, and never change. */
  readonly context: Uint8Array | undefined;
}

export interface SignRequest<Message = Uint8Array> extends KeyAndMessage<Message> {
  readonly kind: 'sign';
  readonly secretKey: Secret;
  readonly random: Secret;
}

export interface VerifyRequest<Message = Uint8Array> extends KeyAndMessage<Message> {
  readonly kind: 'verify';
  readonly publicKey: Uint8Array;
  readonly signature: Uint8Array;
  /** Whether the raw key is a batch's own copy, which its requests share and nothing changes. */
  readonly sharedKey?: boolean | undefined;
}

/** `Message` is bytes, except while a long message has yet to be hashed. */
export type Request<Message = Uint8Array> =
  GenerateRequest | SignRequest<Message> | VerifyRequest<Message>;

export type Kind = Request['kind'];

export interface Results {
  generate: KeyPair;
  sign: Bytes;
  verify: boolean;
}

export type Outcome = Results[Kind] | Error;

/** For a result that nobody may read: bytes, or an object or array of them. */
export function wipeResult(result: unknown): void {
  for (const part of isBytes(result) ? [result] : Object.values(result as object)) {
    if (isBytes(part)) part.fill(0);
  }
}

/** Such requests share the lanes whatever their keys are. */
export const hasRawPublicKey = (request: Request): request is VerifyRequest =>
  request.kind === 'verify' && !request.prepared;

export function keyOf(request: Request<unknown>): Uint8Array | undefined {
  if (request.kind === 'generate') return undefined;
  return request.kind === 'sign' ? request.secretKey : request.publicKey;
}
