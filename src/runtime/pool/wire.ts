// What passes between the calling thread and a worker. Bytes go by transfer, never by cloning, so
// each copy of a key has one owner, who wipes it.
import type { ArenaSource } from '../../backends/arena.js';
import {
  type Kind,
  keyOf,
  type Outcome,
  type Request,
  type Results,
} from '../../backends/request.js';
import { QteslaError, type QteslaErrorCode } from '../../qtesla-error.js';

/** Requests, written out: their arrays end to end, and the numbers that say how to read them. */
export interface Packed {
  readonly numbers: number[];
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export interface Delivery extends Packed {
  /** Which of the worker's engines is to run the requests. */
  readonly engine: number;
  /** Sent the first time that a worker meets the engine. */
  readonly source: ArenaSource | undefined;
}

/** An empty reply says that the worker has started. */
export type Reply = (Results[Kind] | { code: QteslaErrorCode; message: string })[];

const KINDS: readonly Kind[] = ['generate', 'sign', 'verify'];

/** In place of a key's length: the key is the previous request's. */
const SAME_KEY = -1;

const NO_CONTEXT = /* @__PURE__ */ new Uint8Array();

export function packRequests(requests: readonly Request[]): Packed {
  const numbers: number[] = [];
  const arrays: Uint8Array[] = [];
  let size = 0;
  function put(array: Uint8Array): void {
    numbers.push(array.length);
    arrays.push(array);
    size += array.length;
  }

  let previousKey: Uint8Array | undefined;
  for (const request of requests) {
    numbers.push(KINDS.indexOf(request.kind));
    if (request.kind === 'generate') {
      put(request.seed);
      continue;
    }
    const key = keyOf(request) as Uint8Array;
    if (key === previousKey) numbers.push(SAME_KEY);
    else put(key);
    previousKey = key;
    numbers.push(Number(request.prepared), Number(request.hashed));
    put(request.message);
    put(request.context ?? NO_CONTEXT);
    put(request.kind === 'sign' ? request.random : request.signature);
  }

  const bytes = new Uint8Array(new ArrayBuffer(size));
  let offset = 0;
  for (const array of arrays) {
    bytes.set(array, offset);
    offset += array.length;
  }
  return { numbers, bytes };
}

/** The requests' arrays are views of `bytes`. */
export function unpackRequests({ numbers, bytes }: Packed): Request[] {
  let [index, offset] = [0, 0];
  const next = (): number => numbers[index++] as number;
  function take(length = next()): Uint8Array {
    offset += length;
    return bytes.subarray(offset - length, offset);
  }

  const requests: Request[] = [];
  let key = take(0);
  while (index < numbers.length) {
    const kind = KINDS[next()] as Kind;
    if (kind === 'generate') {
      requests.push({ kind, seed: take() });
      continue;
    }
    const keyLength = next();
    if (keyLength !== SAME_KEY) key = take(keyLength);
    const [prepared, hashed, message] = [next() === 1, next() === 1, take()];
    const contextLength = next();
    const context = contextLength > 0 ? take(contextLength) : undefined;
    requests.push(
      kind === 'sign'
        ? { kind, secretKey: key, prepared, random: take(), message, hashed, context }
        : { kind, publicKey: key, prepared, signature: take(), message, hashed, context },
    );
  }
  return requests;
}

/** Throws what is no QteslaError, which ends the worker and gives its requests back. */
export function packOutcomes(outcomes: Outcome[]): [Reply, ArrayBuffer[]] {
  const transfers: ArrayBuffer[] = [];
  const reply = outcomes.map((outcome) => {
    if (outcome instanceof QteslaError) return { code: outcome.code, message: outcome.message };
    if (outcome instanceof Error) throw outcome;
    if (outcome instanceof Uint8Array) transfers.push(outcome.buffer);
    else if (typeof outcome === 'object')
      transfers.push(outcome.publicKey.buffer, outcome.secretKey.buffer);
    return outcome;
  });
  return [reply, transfers];
}

/** A message's arrays belong to the host's realm, which under a test runner is not the caller's. */
const adopt = (bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> =>
  new Uint8Array(bytes.buffer);

export function unpackOutcomes(reply: Reply): Outcome[] {
  return reply.map((item) => {
    if (typeof item === 'boolean') return item;
    if ('code' in item) return new QteslaError(item.code, item.message);
    return 'secretKey' in item
      ? { publicKey: adopt(item.publicKey), secretKey: adopt(item.secretKey) }
      : adopt(item);
  });
}
