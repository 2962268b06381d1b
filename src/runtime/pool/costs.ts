// Estimates of what requests take, in milliseconds, learnt from those that this thread has run.
import type { Kind, Request } from '../../backends/request.js';

const HASHED_BYTES_PER_MS = 400_000;

/** Until a request has been timed, it is taken to be as slow as on the slowest back end. */
const FIRST_GUESS: Record<Kind, number> = { generate: 2, sign: 1, verify: 0.25 };

/** No back end is faster. This bounds a parcel where the clock is coarse or stands still. */
const LEAST: Record<Kind, number> = { generate: 0.05, sign: 0.04, verify: 0.008 };

/** An estimate follows about this much of the latest work. */
const MEMORY_MS = 8;

/** The estimate for one kind of request, with either a raw or a prepared key. */
interface Gauge {
  /** What one takes. */
  each: number;
  /** Totals in which older work counts for less and less. */
  time: number;
  requests: number;
  /** How many are in the queue. */
  waiting: number;
}

const messageBytes = (request: Request): number =>
  request.kind === 'generate' ? 0 : request.message.length;

export const hashingCost = (request: Request): number =>
  messageBytes(request) / HASHED_BYTES_PER_MS;

export class Costs {
  readonly #gauges: Gauge[] = [];
  readonly #byKind: Partial<Record<Kind, Gauge[]>> = {};
  #waitingBytes = 0;

  #gauge(request: Request): Gauge {
    const { kind } = request;
    let pair = this.#byKind[kind];
    if (!pair) {
      pair = [0, 1].map(() => ({ each: FIRST_GUESS[kind], time: 0, requests: 0, waiting: 0 }));
      this.#byKind[kind] = pair;
      this.#gauges.push(...pair);
    }
    return pair[kind !== 'generate' && request.prepared ? 1 : 0] as Gauge;
  }

  of(request: Request): number {
    return this.#gauge(request).each + hashingCost(request);
  }

  /** Of all the waiting requests, by the latest estimates. */
  get waiting(): number {
    let total = this.#waitingBytes / HASHED_BYTES_PER_MS;
    for (const { each, waiting } of this.#gauges) total += each * waiting;
    return total;
  }

  /** Counts a request as waiting (1), or no longer (-1). */
  count(request: Request, change: 1 | -1): void {
    this.#gauge(request).waiting += change;
    this.#waitingBytes += change * messageBytes(request);
  }

  /** The requests took `ratio` times their estimate. */
  learn(requests: readonly Request[], ratio: number): void {
    for (const request of requests) {
      const gauge = this.#gauge(request);
      const time = gauge.each * ratio;
      const kept = Math.max(0.5, 1 - Math.max(time, LEAST[request.kind]) / MEMORY_MS);
      gauge.time = gauge.time * kept + time;
      gauge.requests = gauge.requests * kept + 1;
    }
    for (const request of requests) {
      const gauge = this.#gauge(request);
      gauge.each = Math.max(gauge.time / gauge.requests, LEAST[request.kind]);
    }
  }
}
