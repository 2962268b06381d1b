// Node's clock and timers, by routes that a test's fake timers leave alone: those replace the
// globals, process.hrtime and the functions of node:timers and node:timers/promises, perhaps before
// this is imported. The web build has time.web.ts in place of this file.
/// <reference lib="es2024.sharedmemory" />
import { builtin } from './builtin.js';

type Scheduler = typeof import('node:timers/promises').scheduler;

const { uptime } = process;
let scheduler: Scheduler | undefined;

/** In milliseconds. */
export const now = (): number => uptime() * 1000;

/** Resolves in a later turn of the event loop, and keeps the process alive until then. */
export function nextTurn(): Promise<unknown> {
  scheduler ??= builtin('node:timers/promises').scheduler;
  return scheduler.yield();
}

/** Nothing ever notifies it, so a wait on it lasts until its timeout. */
let neverNotified: Int32Array | undefined;

/** Does not keep the process alive. */
export function pause(milliseconds: number): Promise<unknown> {
  // scheduler.wait ignores `ref` in Node 21 and in the early releases of 20 and 22.
  if (Number.parseInt(process.versions.node, 10) <= 22 && typeof SharedArrayBuffer === 'function') {
    neverNotified ??= new Int32Array(new SharedArrayBuffer(4));
    return Promise.resolve(Atomics.waitAsync(neverNotified, 0, 0, milliseconds).value);
  }
  scheduler ??= builtin('node:timers/promises').scheduler;
  // node:test puts its fake on the object, in front of the class's method.
  const { wait = scheduler.wait } = Object.getPrototypeOf(scheduler) as Partial<Scheduler>;
  return Reflect.apply(wait, scheduler, [milliseconds, { ref: false }]);
}
