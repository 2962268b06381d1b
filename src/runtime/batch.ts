// Feeds a batch to the work queue a few items at a time, so its memory is bounded at any length.

import type {
  Kind,
  Outcome,
  Request,
  Results,
  SignRequest,
  VerifyRequest,
} from '../backends/request.js';
import { isBytes, lengthOf } from '../encoding/bytes.js';
import { wrongType } from '../errors.js';
import { QteslaError } from '../qtesla-error.js';
import type { Backend } from './backend.js';
import { Call, Lifetime } from './call.js';
import { captureRequest, wipeRequest } from './capture.js';
import type { Source } from './messages/message.js';
import { openStream } from './messages/stream.js';
import { isShort, loadQueue, withDigest } from './perform.js';
import { hashingCost } from './pool/costs.js';
import type { Queue, Queued } from './pool/queue.js';
import { enqueue, mayReadItems } from './scheduler.js';
import { runStage, type Stage } from './stage.js';

/** The most unfinished items for each thread. The limit on their estimated cost usually comes first. */
const ITEMS_PER_THREAD = 400;

/**
 * An array of up to so many items is read with no pause, and so is captured whole.
 * Each 64 KiB of a message counts as one more.
 */
export const UNPAUSED_ITEMS = 16;

/** Copies a collection, as one that was emptied or sorted meanwhile would have items go unjudged. */
export function checkItems(items: unknown, name: string): Iterable<unknown> {
  if (Array.isArray(items)) return items.slice();
  if (items instanceof Set) return [...items];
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
  for (const item of Array.isArray(items) ? items : []) {
    if (typeof item !== 'object' || item === null || isBytes(item)) continue;
    // Not through a getter, which must run only when its item is reached.
    const message: unknown = Object.getOwnPropertyDescriptor(item, 'message')?.value ?? item;
    const stream = isBytes(message) ? undefined : openStream(message, 'message');
    if (stream) releases.push(stream.hold());
  }
  return releases;
}

/** Only a scheme's `verifyBatch` has keys that are yet to be checked. There a bad one gives false. */
const isInvalidKey = (error: unknown): boolean =>
  error instanceof QteslaError && error.code === 'ERR_INVALID_KEY';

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

  add(given: Request, { stage, onFinish }: AnyJob): void {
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
        if (!(outcome instanceof Error)) onResult(outcome);
        else if (isInvalidKey(outcome)) onResult(false);
        else this.#fail(outcome);
      };
      const queued = hold(this.#queue.add(request, this, settle));
    };
    const finish = (result: unknown): void => {
      this.results[index] = result as Result;
      this.#cost -= itemCost;
      this.#finished++;
      onFinish?.();
      this.#wakeUp();
    };
    if (!stage) {
      send(given, finish);
      return;
    }
    const copy = hold({ request: captureRequest(given), cost: hashingCost(given) });
    const dropCopy = (): void => {
      this.#requests.delete(copy);
      wipeRequest(copy);
    };
    const sendLast = (request: Request): Promise<Results[Kind]> =>
      new Promise((resolve) => {
        send(request, resolve);
        dropCopy();
      });
    runStage(stage, this.#queue.engine, this.#call, copy, sendLast).then(finish, (error) => {
      dropCopy();
      if (isInvalidKey(error)) finish(false);
      else this.#fail(error);
    });
  }

  #fail(error: unknown): void {
    this.#failure ??= { error };
    this.#wakeUp();
  }

  #wakeUp(): void {
    this.#wake?.();
    this.#wake = undefined; // Node takes microseconds to ignore a second resolve
  }

  /** Hashes a long message first, and meanwhile reports the earlier items as they finish or fail. */
  async addLong(backend: Backend, job: AnyJob): Promise<void> {
    const request = captureRequest(job.request);
    const reading = new Lifetime();
    const hashed = withDigest(backend, new Call({}, reading), request, job.stage);
    let settled = false;
    const onSettled = (): void => {
      settled = true;
      this.#wakeUp();
    };
    const ended = hashed.then(onSettled, onSettled);
    try {
      while (!settled) await this.progress();
      this.add(await hashed, job);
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

/** What one item of a batch becomes. */
export interface Job<R extends Request<Source>> {
  readonly request: R;
  readonly stage?: Stage<Results[R['kind']]> | undefined;
  /** Called once it has its result. */
  readonly onFinish?: () => void;
}

type SignOrVerify = SignRequest<Source> | VerifyRequest<Source>;
type AnyJob = Job<SignOrVerify>;

/** A batch whose items become jobs one by one, in their order. */
export function performBatch<R extends SignOrVerify>(
  backend: Backend,
  call: Call,
  given: unknown,
  name: string,
  read: (item: unknown, name: string) => Job<R>,
): Promise<Results[R['kind']][]> {
  const items = checkItems(given, name);
  function* jobs(): Generator<Job<R>> {
    let index = 0;
    for (const item of items) yield read(item, `${name}[${index++}]`);
  }
  return performJobs(backend, call, items, jobs());
}

/**
 * Gives the results of the jobs that are made from `items`, and stops at the first that fails.
 * An undefined job is only a chance to pause. A request to sign has fresh randomness, which this wipes.
 */
export async function performJobs<R extends SignOrVerify>(
  backend: Backend,
  call: Call,
  items: Iterable<unknown>,
  jobs: Iterable<Job<R> | undefined>,
): Promise<Results[R['kind']][]> {
  const releases = holdStreams(items);
  let batch: Batch<Results[R['kind']]> | undefined;
  try {
    call.check();
    const queue = backend.ready ?? (await loadQueue(backend, call));
    batch = new Batch(queue, call);
    let { threads, capacity } = queue;
    let unpaused = Array.isArray(items) && items.length <= UNPAUSED_ITEMS ? UNPAUSED_ITEMS : 0;
    for (const job of jobs) {
      if (job) {
        const { request } = job as AnyJob;
        const hashing = isShort(request) ? batch.add(request, job) : batch.addLong(backend, job);
        if (request.kind === 'sign') request.random.fill(0); // the batch has its own copy by now
        if (hashing) await hashing;
        unpaused -= isBytes(request.message) ? 1 + (lengthOf(request.message) >> 16) : unpaused;
      }
      call.check();
      if (unpaused > 0 || (!batch.isFull(threads, capacity) && mayReadItems())) continue;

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
    batch?.close();
    for (const release of releases) release(call.stopped);
  }
}
