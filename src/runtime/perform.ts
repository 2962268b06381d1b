// The path that every single async call takes, from checked arguments to a result. The caller's
// arrays may change as soon as the call returns its promise, so they are used or copied before that.
import type { Engine } from '../backends/engine.js';
import type { Hashing, Kind, Outcome, Request, Results } from '../backends/request.js';
import { runAlike } from '../backends/run.js';
import { isBytes, lengthOf } from '../encoding/bytes.js';
import type { Bytes } from '../types.js';
import type { Backend } from './backend.js';
import type { Call } from './call.js';
import { capture, captureRequest, wipeRequest } from './capture.js';
import type { LongSource, Source } from './messages/message.js';
import type { Queue, Queued } from './pool/queue.js';
import { hasBudget } from './scheduler.js';
import { runStage, type Stage } from './stage.js';

export async function loadQueue(backend: Backend, call: Call): Promise<Queue> {
  return (await call.wait(backend.load())).queue;
}

/** Runs a task on this thread: at once if it may, and otherwise later on a copy of its input. */
export async function performHere<T>(
  backend: Backend,
  call: Call,
  input: Uint8Array,
  task: (engine: Engine, input: Uint8Array) => T,
): Promise<T> {
  async function later(): Promise<T> {
    const copy = capture(input);
    try {
      const { engine } = backend.ready ?? (await loadQueue(backend, call));
      return await call.work(() => task(engine, copy));
    } finally {
      copy.fill(0);
    }
  }
  call.check();
  const { ready } = backend;
  const result = await (ready && hasBudget() ? task(ready.engine, input) : later());
  call.check();
  return result;
}

export interface DigestPlan extends Hashing {
  /** Checks a key ahead of a long message's first read, so that a bad key leaves a stream unread. */
  readonly before?: ((engine: Engine) => unknown) | undefined;
}

async function digestLong(
  backend: Backend,
  call: Call,
  message: LongSource,
  plan: DigestPlan,
): Promise<Bytes> {
  const { before } = plan;
  const release = message.hold?.();
  let state: Bytes | undefined;
  try {
    call.check();
    const { engine } = backend.ready ?? (await loadQueue(backend, call));
    if (before) await call.wait(call.work(() => before(engine)));
    state = engine.newHashState(plan);
    let done = 0;
    for await (const slice of message.slices(call)) {
      await call.work(() => {
        const bytes = slice();
        engine.absorb(state as Bytes, bytes);
        done += bytes.length;
      });
      call.report(done);
    }
    call.check();
    return engine.finishHash(state, plan);
  } finally {
    state?.fill(0); // it holds the message's last block
    release?.(call.stopped);
  }
}

export async function performDigest(
  backend: Backend,
  call: Call,
  message: Source,
  plan: DigestPlan,
): Promise<Bytes> {
  if (!isBytes(message)) return digestLong(backend, call, message, plan);
  const length = lengthOf(message);
  const digest = await performHere(backend, call, message, (engine, bytes) =>
    engine.digest([bytes], plan),
  );
  call.report(length);
  return digest;
}

/** Whether a request ran at once and its promise is yet to settle. Calls made meanwhile are a burst. */
let unsettled = false;

/** A lone request runs at once. Others queue, to share the lanes and the threads. */
async function run(queue: Queue, call: Call, request: Request): Promise<Results[Kind]> {
  call.check();
  if (!unsettled && hasBudget()) {
    const [result] = runAlike(queue.engine, [request]);
    unsettled = true;
    await undefined;
    unsettled = false;
    return result as Results[Kind];
  }
  let queued: Queued | undefined;
  const settled = new Promise<Outcome>((settle) => {
    queued = queue.add(request, call, settle);
  });
  const outcome = await call.wait(settled).catch((reason: unknown) => {
    if (queued) wipeRequest(queued.request); // before the caller hears of it, not when its turn comes
    throw reason;
  });
  if (outcome instanceof Error) throw outcome;
  return outcome;
}

export function isShort(request: Request<Source>): request is Request {
  return request.kind === 'generate' || isBytes(request.message);
}

/** The same request with the digest in place of its long message. */
export async function withDigest(
  backend: Backend,
  call: Call,
  request: Request<Source>,
  stage?: Stage,
): Promise<Request> {
  if (request.kind === 'generate' || isBytes(request.message)) return request as Request;
  const checkKeys = (engine: Engine): unknown => {
    if (request.kind === 'sign') engine.getPublicKey(request.secretKey);
    else engine.prepareVerifier(request.publicKey);
    return stage?.checkKey();
  };
  // In a batch, a bad key is only its item's verdict.
  const isInBatch = request.kind === 'verify' && request.sharedKey;
  const before = request.prepared || isInBatch ? undefined : checkKeys;
  const message = await digestLong(backend, call, request.message, {
    context: request.context,
    before,
  });
  return { ...request, message, hashed: true };
}

/** For a request that must wait: for its back end, its long message or its stage. */
async function runLater(
  backend: Backend,
  call: Call,
  request: Request<Source>,
  stage?: Stage,
): Promise<Results[Kind]> {
  const copy = captureRequest(request);
  try {
    const short = await withDigest(backend, call, copy, stage);
    call.check();
    const queue = backend.ready ?? (await loadQueue(backend, call));
    const send = (last: Request): Promise<Results[Kind]> => run(queue, call, last);
    if (!stage) return await send(short);
    return await call.wait(runStage(stage, queue.engine, call, short, send));
  } finally {
    wipeRequest(copy);
  }
}

/** Has used or copied the request's arrays by the time that it returns its promise. */
export async function perform<R extends Request<Source>>(
  backend: Backend,
  call: Call,
  request: R,
  stage?: Stage<Results[R['kind']]>,
): Promise<Results[R['kind']]> {
  const length = 'message' in request && isBytes(request.message) && lengthOf(request.message);
  const { ready } = backend;
  const result = await (ready && !stage && isShort(request)
    ? run(ready, call, request)
    : runLater(backend, call, request, stage as Stage));
  // So an abort or a destroy() that follows the call at once stops it, even if it ran at once.
  call.check();
  if (length !== false) call.report(length);
  return result as Results[R['kind']];
}
