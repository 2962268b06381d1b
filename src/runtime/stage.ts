import type { Engine } from '../backends/engine.js';
import type { Kind, Request, Results, SignRequest, VerifyRequest } from '../backends/request.js';
import type { Bytes } from '../types.js';
import type { Call } from './call.js';

/**
 * What a scheme that is built on qTESLA does between the digest of a message and the queue.
 * Reading, aborts, progress and batching are the runtime's. Its request has no context.
 */
export interface Stage<Result = Results[Kind]> {
  /** Rejects if the stage's own key is bad. A long message is read only after this. */
  checkKey(): unknown;
  /** `qtesla` carries out the request, with this message and context in place of the caller's. */
  run(
    call: Call,
    digest: Uint8Array,
    qtesla: (message: Bytes, context: Uint8Array) => Promise<Result>,
  ): Promise<Result>;
}

/** `copy` is this package's own, and must last until the result has come. */
export async function runStage(
  stage: Stage,
  engine: Engine,
  call: Call,
  copy: Request,
  send: (request: Request) => Promise<Results[Kind]>,
): Promise<Results[Kind]> {
  const request = copy as SignRequest | VerifyRequest;
  const digest = request.hashed
    ? request.message
    : await call.work(() => engine.digest([request.message], {}));
  return stage.run(call, digest, (message, context) =>
    send({ ...request, message, context, hashed: false }),
  );
}
