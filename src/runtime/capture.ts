// Private copies of a call's arguments, which the caller may change as soon as the call returns.
import type { Request } from '../backends/request.js';
import { copyOf, isBytes, lengthOf } from '../encoding/bytes.js';
import { SEED_LENGTH } from '../sets.js';

const SLAB_BYTES = 1 << 16;
let slab: ArrayBuffer | undefined;
let used = 0;

/**
 * A copy that must never be handed out or transferred: small ones share a buffer, as making a
 * buffer takes longer than copying a signature.
 */
export function capture(bytes: Uint8Array): Uint8Array {
  const length = lengthOf(bytes);
  if (length > SLAB_BYTES / 4) return copyOf(bytes);
  if (!slab || used + length > SLAB_BYTES) [slab, used] = [new ArrayBuffer(SLAB_BYTES), 0];
  const copy = new Uint8Array(slab, used, length);
  // `set` would leave a whole seed in a vector register, which the engine may spill to its stack.
  if (length === SEED_LENGTH) for (let i = 0; i < length; i++) copy[i] = bytes[i] as number;
  else copy.set(bytes);
  used += length;
  return copy;
}

/** Copies all but a prepared or shared key and a long message. */
export function captureRequest<Message>(
  request: Request<Message>,
  copySignature = capture,
): Request<Message> {
  if (request.kind === 'generate') return { kind: 'generate', seed: capture(request.seed) };
  const { prepared, hashed, context } = request;
  const message = (
    isBytes(request.message) ? capture(request.message) : request.message
  ) as Message;
  if (request.kind === 'sign') {
    const secretKey = prepared ? request.secretKey : capture(request.secretKey);
    return {
      kind: 'sign',
      secretKey,
      prepared,
      random: capture(request.random),
      message,
      hashed,
      context,
    };
  }
  const { sharedKey } = request;
  const publicKey = prepared || sharedKey ? request.publicKey : capture(request.publicKey);
  const signature = copySignature(request.signature);
  return { kind: 'verify', publicKey, prepared, sharedKey, signature, message, hashed, context };
}

/** For a copy from `captureRequest` that is finished, or whose call has stopped. */
export function wipeRequest(request: Request<unknown>): void {
  if (request.kind === 'generate') {
    request.seed.fill(0);
    return;
  }
  if (isBytes(request.message)) request.message.fill(0);
  if (request.kind === 'verify') return;
  request.random.fill(0);
  if (!request.prepared) request.secretKey.fill(0);
}
