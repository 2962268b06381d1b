// Feeds a batch to the work queue a few items at a time, so its memory is bounded at any length.

import type {
  Kind,
  Outcome,
  Request,
  Results,
  SignRequest,
  VerifyRequest,
} from '../backends/request.js';
import { isBytes } from '../encoding/bytes.js';
import { wrongType } from '../errors.js';
import type { Backend } from './backend.js';
import { Call, Lifetime } from './call.js';
import { captureRequest, wipeRequest } from './capture.js';
import type { Source } from './messages/message.js';
import { openStream } from './messages/stream.js';
import { isShort, withDigest } from './perform.js';
import { hashingCost } from './pool/costs.js';
import type { Queue, Queued } from './pool/queue.js';
import { enqueue, mayReadItems } from './scheduler.js';
import { runStage, type Stage } from './stage.js';

/** The most unfinished items for each thread. The limit on their estimated cost usually comes first. */
const ITEMS_PER_THREAD = 400;

/** So many items of an array are read with no pause, so a small batch is captured whole. */
const UNPAUSED_ITEMS = 16;

function checkItems(items: unknown, name: string): Iterable<unknown> {
  // A string and a byte array are iterable too, but each is one message.
  if (
    typeof items !== 'object' ||
    items === null ||
    isBytes(items) ||
    !(Symbol.iterator in items)
  ) {
    throw wrongType(name, 'an array or another synchronous iterable', items);
  }
  return items as Iterable<unknown>;
}

/** The streams in a collection are open already, and could flow away or fail before their turn. */
function holdStreams(items: Iterable<unknown>): ((stopped: boolean) => void)[] {
  const releases = [];
  for (const item of Array.isArray(items) || items instanceof Set ? items : []) {
    if (typeof item !== 'object' || item === null || isBytes(item)) continue;
    // Not through a getter, which must run only when its item is reached.
    const message: unknown = Object.getOwnPropertyDescriptor(item, 'message')?.value ?? item;
    const stream = isBytes(message) ? undefined : openStream(message, 'message');
    if (stream) releases.push(stream.hold());
  }
  return releases;
}

/** The items that have been read, and what has come of them. */
class Batch<Result> {
  readonly results: Result[] = [];
  readonly #queue: Queue;
  readonly #call: Call;
  /** The copies of the unfinished items. */
  readonly #requests = new Set<Request>();
  #closed = false;
  #failure: { error: unknown } | undefined;
  #cost = 0;
  #finished = 0;
  #reported = 0;
  #wake: (() => void) | undefined;

  constructor(queue: Queue, call: Call) {
    this.#queue = queue;
    this.#call = call;
  }

  get stopped(): boolean {
    return this.#closed || this.#call.stopped;
  }

  get unfinished(): number {
    return this.results.length - this.#finished;
  }

  /** Whether an item has failed, or has finished and is yet to be reported. */
  get hasNews(): boolean {
    return this.#failure !== undefined || this.#reported < this.#finished;
  }

  /** Two items for each thread always fit, however long they take. */
  isFull(threads: number, capacity: number): boolean {
    const { unfinished } = this;
    return (
      unfinished >= ITEMS_PER_THREAD * threads ||
      (this.#cost >= capacity && unfinished >= 2 * threads)
    );
  }

  add(given: Request, stage?: Stage): void {
    const index = this.results.push(undefined as never) - 1; // until it settles
    let itemCost = 0;
    const hold = ({ request, cost }: Queued): Request => {
      this.#requests.add(request);
      this.#cost += cost;
      itemCost += cost;
      return request;
    };
    const send = (request: Request, onResult: (result: Results[Kind]) => void): void => {
      const settle = (outcome: Outcome): void => {
        this.#requests.delete(queued);
        if (outcome instanceof Error) this.#fail(outcome);
        else onResult(outcome);
      };
      const queued = hold(this.#queue.add(request, this, settle));
    };
    const finish = (result: unknown): void => {
      this.results[index] = result as Result;
      this.#cost -= itemCost;
      this.#finished++;
      this.#wakeUp();
    };
    if (!stage) {
      send(given, finish);
      return;
    }
    const copy = hold({ request: captureRequest(given), cost: hashingCost(given) });
    const sendLast = (request: Request): Promise<Results[Kind]> =>
      new Promise((resolve) => {
        send(request, resolve);
        this.#requests.delete(copy);
        wipeRequest(copy);
      });
    runStage(stage, this.#queue.engine, this.#call, copy, sendLast).then(finish, this.#fail);
  }

  readonly #fail = (error: unknown): void => {
    this.#failure ??= { error };
    this.#wakeUp();
  };

  #wakeUp(): void {
    this.#wake?.();
    this.#wake = undefined; // Node takes microseconds to ignore a second resolve
  }

  /** Hashes a long message first, and meanwhile reports the earlier items as they finish or fail. */
  async addLong(backend: Backend, given: Request<Source>, stage?: Stage): Promise<void> {
    const request = captureRequest(given);
    const reading = new Lifetime();
    const hashed = withDigest(backend, new Call({}, reading), request, stage);
    let settled = false;
    const onSettled = (): void => {
      settled = true;
      this.#wakeUp();
    };
    const ended = hashed.then(onSettled, onSettled);
    try {
      while (!settled) await this.progress();
      this.add(await hashed, stage);
    } catch (error) {
      this.close();
      reading.end();
      await ended; // so the stream is closed before the caller hears
      throw error;
    } finally {
      wipeRequest(request);
    }
  }

  /** Waits for some item to finish, unless one has already, and reports those that have. */
  async progress(): Promise<void> {
    if (!this.hasNews) {
      await this.#call.wait(
        new Promise<void>((wake) => {
          this.#wake = wake;
        }),
      );
    }
    if (this.#failure) throw this.#failure.error;
    while (this.#reported < this.#finished) this.#call.report(++this.#reported);
  }

  async drain(): Promise<void> {
    while (this.#reported < this.results.length) await this.progress();
  }

  close(): void {
    this.#closed = true;
    for (const request of this.#requests) wipeRequest(request); // now, not when its turn comes
  }
}

/**
 * Stops at the first item that fails. The back end is loaded, since only prepared keys have batches.
 * A request to sign has fresh randomness, which this wipes.
 */
export async function performBatch<R extends SignRequest<Source> | VerifyRequest<Source>>(
  backend: Backend,
  call: Call,
  items: unknown,
  name: string,
  read: (item: unknown, name: string) => { request: R; stage?: Stage<Results[R['kind']]> },
): Promise<Results[R['kind']][]> {
  const iterable = checkItems(items, name);
  const queue = backend.ready as Queue;
  const batch = new Batch<Results[R['kind']]>(queue, call);
  const releases = holdStreams(iterable);
  try {
    call.check();
    let { threads, capacity } = queue;
    for (const item of iterable) {
      const isUnpaused = Array.isArray(iterable) && batch.results.length < UNPAUSED_ITEMS;
      const job = read(item, `${name}[${batch.results.length}]`);
      const { request, stage } = job as { request: Request<Source>; stage?: Stage };
      const hashing = isShort(request)
        ? batch.add(request, stage)
        : batch.addLong(backend, request, stage);
      if (request.kind === 'sign') request.random.fill(0); // the batch has its own copy by now
      if (hashing) await hashing;
      call.check();
      if (isUnpaused || (!batch.isFull(threads, capacity) && mayReadItems())) continue;

      if (batch.hasNews) await batch.progress();
      while (batch.isFull(threads, capacity)) await batch.progress();
      while (!mayReadItems()) await call.wait(enqueue(() => {}));
      call.check();
      ({ threads, capacity } = queue);
    }
    // An empty batch takes a turn too, so that a loop of them yields.
    await (batch.results.length > 0 ? batch.drain() : call.work(() => {}));
    return batch.results;
  } finally {
    batch.close();
    for (const release of releases) release(call.stopped);
  }
}
