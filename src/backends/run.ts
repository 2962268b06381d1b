// Runs requests on an engine. Neighbours with the same key, or with raw public keys, share the lanes.
import { QteslaError } from '../errors.js';
import type { Engine } from './engine.js';
import {
  type GenerateRequest,
  hasRawPublicKey,
  type Kind,
  keyOf,
  type Outcome,
  type Request,
  type Results,
  type SignRequest,
  type VerifyRequest,
  wipeResult,
} from './request.js';

const isFault = (outcome: Outcome): boolean =>
  outcome instanceof QteslaError && outcome.code === 'ERR_BACKEND_UNAVAILABLE';

/** For one or more requests that have the same kind and key. */
export function runAlike(engine: Engine, requests: readonly Request[]): Results[Kind][] {
  switch ((requests[0] as Request).kind) {
    case 'generate':
      return (requests as GenerateRequest[]).map(({ seed }) => engine.generateKeyPair(seed));
    case 'sign':
      return engine.sign(requests as SignRequest[]);
    case 'verify':
      return engine.verify(requests as VerifyRequest[]);
  }
}

/** A bad key fails its own requests and no others. */
export function runAll(engine: Engine, requests: readonly Request[]): Outcome[] {
  const outcomes: Outcome[] = [];
  for (let start = 0, end = 0; start < requests.length; start = end) {
    const first = requests[start] as Request;
    const isRaw = hasRawPublicKey(first);
    const isAlike = (other?: Request): boolean =>
      other?.kind === first.kind &&
      (isRaw ? hasRawPublicKey(other) : keyOf(other) === keyOf(first));
    while (isAlike(requests[end])) end++;
    const alike = requests.slice(start, end);
    try {
      outcomes.push(
        ...(isRaw ? engine.verifyEach(alike as VerifyRequest[]) : runAlike(engine, alike)),
      );
    } catch (error) {
      outcomes.push(...alike.map(() => error as Error));
    }
  }
  return unlessRetired(engine, outcomes);
}

/** Threads share compiled code, so once it has failed on one, no outcome from any is given out. */
export function unlessRetired(engine: Engine, outcomes: Outcome[]): Outcome[] {
  if (outcomes.some(isFault)) engine.retire();
  const { fault } = engine;
  if (!fault) return outcomes;
  outcomes.forEach(wipeResult);
  return outcomes.map(() => fault);
}
