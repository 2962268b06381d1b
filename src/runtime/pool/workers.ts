// The workers that all schemes share: starting them, stopping them, and surviving their loss.
import type { ArenaSource } from '../../backends/arena.js';
import { keyOf, type Outcome, type Request, wipeResult } from '../../backends/request.js';
import { mayHaveWorkers, spawn } from '../../host/spawn.js';
import type { Thread } from '../../host/thread.js';
import { now, pause } from '../../host/time.js';
import { type Delivery, packRequests, type Reply, unpackOutcomes } from './wire.js';
import workerCode from './worker-main.js?source';

/** A worker silent for this long is idle, or has died where the host does not tell. */
const SILENT_SECONDS = 5;

/** While this thread is busy, up to this much of a worker's work is assumed to be done already. */
const UNREAD_MS = 4;

/** After this many workers in a row are lost before their first answer, none is started for a while. */
const MAX_LOSSES = 3;

/** How long that while is. The cause may pass, as a lack of file descriptors or of memory does. */
const RETRY_MS = 10_000;

/** Requests sent to a worker. `onReturn` is called once: with no outcomes if the worker was lost. */
export interface Parcel {
  readonly requests: readonly Request[];
  /** Estimated milliseconds. */
  readonly cost: number;
  readonly onReturn: (outcomes?: Outcome[]) => void;
}

/** A scheme with `threads: n` uses only the first n - 1, so schemes can share them and keep their limits. */
const workers: (PoolWorker | undefined)[] = [];
const engineNumbers = /* @__PURE__ */ new Map<ArenaSource, number>();
let losses = 0;
let retryAt = 0;

function countLosses(count: number): void {
  losses += count;
  if (losses < MAX_LOSSES) return;
  losses = 0;
  retryAt = now() + RETRY_MS;
}

class PoolWorker {
  started = false;
  /** In the order of their replies, each with whoever waits for it to be wiped. */
  readonly parcels: { parcel: Parcel; watchers: (() => void)[] }[] = [];
  readonly #slot: number;
  readonly #thread: Thread;
  readonly #known = new Set<ArenaSource>();
  #answered = false;
  #dueAt = 0;
  #silentSeconds = 0;

  constructor(slot: number) {
    this.#slot = slot;
    this.#thread = spawn(
      workerCode,
      (reply) => this.#receive(reply as Reply),
      () => this.#end(true),
      workers.filter((worker) => worker && !worker.started).length,
    );
    void this.#watch();
  }

  /**
   * Estimated milliseconds of work in hand. Replies are read late while this thread is busy, so
   * the time gone by is taken off, but only so much: the worker may have stalled.
   */
  get backlog(): number {
    const unanswered = this.parcels.reduce((sum, { parcel }) => sum + parcel.cost, 0);
    return Math.max(0, unanswered - UNREAD_MS, Math.min(unanswered, this.#dueAt - now()));
  }

  send(source: ArenaSource, parcel: Parcel): void {
    const engine = engineNumbers.get(source) ?? engineNumbers.size;
    engineNumbers.set(source, engine);
    const delivery: Delivery = {
      engine,
      source: this.#known.has(source) ? undefined : source,
      ...packRequests(parcel.requests),
    };
    this.#known.add(source);
    this.#dueAt = now() + this.backlog + parcel.cost;
    if (this.parcels.push({ parcel, watchers: [] }) === 1) this.#noteActivity();
    try {
      this.#thread.send(delivery, delivery.bytes.buffer);
    } catch {
      if (delivery.bytes.length > 0) delivery.bytes.fill(0);
      this.#end(true);
    }
  }

  #noteActivity(): void {
    this.#thread.keepAlive(this.parcels.length > 0);
    this.#silentSeconds = 0;
  }

  /** Counts pauses, not time: if this thread stands still, the replies are waiting to be read. */
  async #watch(): Promise<void> {
    do await pause(1000);
    while (workers[this.#slot] === this && ++this.#silentSeconds <= SILENT_SECONDS);
    this.#end(false);
  }

  #receive(reply: Reply): void {
    if (workers[this.#slot] !== this) {
      reply.forEach(wipeResult); // its requests were handed back when the worker was ended
      return;
    }
    if (this.started) {
      losses = 0;
      this.#answered = true;
      this.#handBack(unpackOutcomes(reply));
    }
    this.started = true;
    if (workers[this.#slot] === this) this.#noteActivity();
  }

  #handBack(outcomes?: Outcome[]): void {
    const oldest = this.parcels.shift();
    oldest?.parcel.onReturn(outcomes);
    for (const watcher of oldest?.watchers ?? []) watcher();
  }

  #end(failed: boolean): void {
    if (workers[this.#slot] !== this) return;
    workers[this.#slot] = undefined;
    this.#thread.stop();
    if (failed && !this.started) countLosses(MAX_LOSSES);
    else if (!this.started || (this.parcels.length > 0 && !this.#answered)) countLosses(1);
    while (this.parcels.length > 0) this.#handBack();
  }
}

export function workersAvailable(): boolean {
  return now() >= retryAt && mayHaveWorkers();
}

/** Fills the lowest empty slot below `count`. One at a time, as each start blocks this thread. */
export function startWorker(count: number): void {
  let slot = 0;
  while (workers[slot]) slot++;
  if (slot >= count || !workersAvailable()) return;
  try {
    workers[slot] = new PoolWorker(slot);
  } catch {
    countLosses(MAX_LOSSES);
  }
}

/** The started worker, in a slot below `count`, with the least work in hand. */
export function idlestWorker(count: number): Pick<PoolWorker, 'backlog' | 'send'> | undefined {
  let idlest: PoolWorker | undefined;
  for (let slot = 0; slot < Math.min(count, workers.length); slot++) {
    const worker = workers[slot];
    if (worker?.started && (!idlest || worker.backlog < idlest.backlog)) idlest = worker;
  }
  return idlest;
}

/** Resolves once every worker that has a copy of the key has wiped it, or ended. */
export async function wipedByWorkers(key: Uint8Array): Promise<void> {
  const holders = workers
    .flatMap((worker) => worker?.parcels ?? [])
    .filter(({ parcel }) => parcel.requests.some((request) => keyOf(request) === key));
  await Promise.all(
    holders.map(({ watchers }) => new Promise<void>((wiped) => watchers.push(wiped))),
  );
}
