// Requests from checked arguments. Each kind has one shape, which keeps the code that reads it fast.
import type { Secret, SignRequest, VerifyRequest } from '../backends/request.js';

/** A raw key, or a prepared one. */
export interface Key {
  readonly bytes: Uint8Array;
  readonly prepared: boolean;
  /** See `VerifyRequest.sharedKey`. */
  readonly sharedKey?: boolean;
}

export function signRequest<M>(
  { bytes, prepared }: Key,
  message: M,
  random: Secret,
  context?: Uint8Array,
  hashed = false,
): SignRequest<M> {
  return { kind: 'sign', secretKey: bytes, prepared, random, message, hashed, context };
}

export function verifyRequest<M>(
  { bytes: publicKey, prepared, sharedKey }: Key,
  signature: Uint8Array,
  message: M,
  context?: Uint8Array,
  hashed = false,
): VerifyRequest<M> {
  return { kind: 'verify', publicKey, prepared, sharedKey, signature, message, hashed, context };
}
