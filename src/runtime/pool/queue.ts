// Requests that could not run at once. The calling thread and the workers take them in parcels of a
// couple of milliseconds, which also lets requests with one key share the lanes.
import type { ArenaSource } from '../../backends/arena.js';
import type { Engine } from '../../backends/engine.js';
import { hasRawPublicKey, type Outcome, type Request } from '../../backends/request.js';
import { runAll, unlessRetired } from '../../backends/run.js';
import type { OpenBackend } from '../../backends/select.js';
import { copyOf, lengthOf } from '../../encoding/bytes.js';
import { machineThreads } from '../../host/spawn.js';
import { now } from '../../host/time.js';
import { captureRequest, wipeRequest } from '../capture.js';
import { BUDGET_MS, enqueue, spendBudget } from '../scheduler.js';
import { Costs } from './costs.js';
import { idlestWorker, startWorker, workersAvailable } from './workers.js';

/** The work that a thread takes at a time. These three are in estimated milliseconds. */
const PARCEL_MS = 2;
/** Less work than this is quicker to do here than to send to a worker. */
const SMALLEST_SENT_MS = 0.25;
/** Enough to keep a worker busy while this thread spends its own budget. */
const BACKLOG_MS = 6;

/** The most that a parcel grows by, as a factor, to fill the lanes. */
const OVERRUN = 1.5;

/** Spare buffers kept for reuse: enough for the signatures that one batch has queued, under 3 MB. */
const SPARE_COPIES = 500;

/** The most threads to use. The machine is asked only once work queues up, as that takes time. */
export type Threads = number | 'machine';

/** Whoever waits for a request. */
export interface Client {
  /** Once true, the client's requests are dropped unanswered. */
  readonly stopped: boolean;
}

/** A request in the queue. */
export interface Queued {
  /** The queue's own copy. A client that stops wipes it at once. */
  readonly request: Request;
  /** In estimated milliseconds, when it was added. */
  readonly cost: number;
}

export interface Queue {
  readonly engine: Engine;
  /** How many can work now, this one included. */
  readonly threads: number;
  /** The estimated milliseconds of unfinished work that keep every thread busy. */
  readonly capacity: number;
  /** Queues a copy of the request, and calls `settle` in a later macrotask. */
  add(request: Request, client: Client, settle: (outcome: Outcome) => void): Queued;
}

export function capacityOf(threads: number): number {
  return 2 * PARCEL_MS + (threads > 1 ? threads * BACKLOG_MS + PARCEL_MS : 0);
}

/** A link of the queue's list. */
interface Link extends Queued {
  readonly client: Client;
  readonly settle: (outcome: Outcome) => void;
  next: Link | undefined;
}

const requestsOf = (links: readonly Link[]): Request[] => links.map(({ request }) => request);

export class WorkQueue implements Queue {
  readonly engine: Engine;
  readonly #source: ArenaSource;
  readonly #limit: Threads;
  readonly #costs = new Costs();
  #first: Link | undefined;
  #last: Link | undefined;
  #scheduled = false;
  /** Copies of signatures that have been verified. Writing over one is faster than new memory. */
  readonly #spare: Uint8Array[] = [];

  constructor({ engine, source }: OpenBackend, threads: Threads) {
    this.engine = engine;
    this.#source = source;
    this.#limit = threads;
  }

  get #threads(): number {
    return this.#limit === 'machine' ? machineThreads() : this.#limit;
  }

  get threads(): number {
    return this.#threads > 1 && workersAvailable() ? this.#threads : 1;
  }

  get capacity(): number {
    return capacityOf(this.threads);
  }

  add(given: Request, client: Client, settle: (outcome: Outcome) => void): Queued {
    const request = captureRequest(given, this.#copySignature);
    const link = { request, cost: this.#costs.of(request), client, settle, next: undefined };
    this.#push(link);
    // Workers need not wait for a long burst of calls to end.
    if (this.#first !== this.#last && this.#threads > 1) this.#feedWorkers(PARCEL_MS);
    return link;
  }

  readonly #copySignature = (signature: Uint8Array): Uint8Array => {
    const copy = this.#spare.pop();
    if (copy?.length !== lengthOf(signature)) return copyOf(signature);
    copy.set(signature);
    return copy;
  };

  #push(link: Link): void {
    if (this.#last) this.#last.next = link;
    else this.#first = link;
    this.#last = link;
    this.#costs.count(link.request, 1);
    this.#schedule();
  }

  #schedule(): void {
    if (this.#scheduled || !this.#first) return;
    this.#scheduled = true;
    void enqueue(() => {
      this.#scheduled = false;
      this.#work();
      this.#schedule();
    });
  }

  /** Takes about `limit` of work. No stopped request gets past here, so no wiped key is ever used. */
  #take(limit: number): { links: Link[]; cost: number } {
    const links: Link[] = [];
    let cost = 0;
    let keys = 0;
    let lastKey: Uint8Array | undefined;
    for (let link = this.#first; link; link = this.#first) {
      const key = hasRawPublicKey(link.request) ? link.request.publicKey : undefined;
      const isNewKey = key !== undefined && key !== lastKey;
      // Raw keys are prepared side by side, so a parcel runs on a little to fill the last lanes.
      const fillsLanes = keys > 1 && (isNewKey ? keys % this.engine.lanes > 0 : key !== undefined);
      if (cost >= (fillsLanes ? OVERRUN * limit : limit)) break;
      if (isNewKey) keys++;
      lastKey = key;
      this.#first = link.next;
      link.next = undefined;
      this.#costs.count(link.request, -1);
      if (link.client.stopped) {
        wipeRequest(link.request);
        continue;
      }
      links.push(link);
      cost += this.#costs.of(link.request);
    }
    if (!this.#first) this.#last = undefined;
    return { links, cost };
  }

  #finish(links: Link[], outcomes: Outcome[]): void {
    links.forEach(({ request, settle }, i) => {
      wipeRequest(request);
      if (request.kind === 'verify' && this.#spare.length < SPARE_COPIES)
        this.#spare.push(request.signature);
      settle(outcomes[i] as Outcome);
    });
  }

  /** This thread's share. */
  #work(): void {
    this.#feedWorkers(SMALLEST_SENT_MS);
    const { links, cost } = this.#take(PARCEL_MS);
    const requests = requestsOf(links);
    const start = now();
    const outcomes = runAll(this.engine, requests);
    const elapsed = now() - start;
    this.#costs.learn(requests, elapsed / cost);
    if (elapsed === 0 && cost >= PARCEL_MS) spendBudget();
    this.#finish(links, outcomes);
    const wanted = Math.floor(this.#costs.waiting / BUDGET_MS);
    if (wanted > 0) startWorker(Math.min(this.#threads - 1, wanted));
  }

  /** No worker gets more than is left for this thread, so all finish at about the same time. */
  #feedWorkers(smallest: number): void {
    while (this.#first !== this.#last) {
      const { waiting } = this.#costs;
      const worker = waiting >= 2 * smallest && idlestWorker(this.#threads - 1);
      if (!worker) return;
      const { backlog } = worker;
      const share = Math.min(PARCEL_MS, (waiting - backlog) / 2);
      if (backlog >= BACKLOG_MS || share < smallest) return;
      const { links, cost } = this.#take(share);
      if (links.length === 0) return;
      const onReturn = (outcomes?: Outcome[]): void => {
        if (!outcomes) {
          // Run again with the same randomness, they give the same bytes.
          for (const link of links) this.#push(link);
          return;
        }
        this.#finish(links, unlessRetired(this.engine, outcomes));
        this.#feedWorkers(SMALLEST_SENT_MS);
      };
      worker.send(this.#source, { requests: requestsOf(links), cost, onReturn });
    }
  }
}
