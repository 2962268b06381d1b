// The lesson's place, which the address holds too, as in #how/p-III/4, and the recording on show.
import { batch, signal } from '@preact/signals';
import { askWorker } from '../lib/worker.js';
import type { SetName, Trace } from './trace.js';

export const setName = signal<SetName>('qTESLA-p-I');
export const stepIndex = signal(0);
export const trace = signal<Trace | undefined>(undefined);
export const problem = signal<string | undefined>(undefined);
/** The attempt on show, counted from 0. */
export const attemptIndex = signal(0);

let stopWorker: (() => void) | undefined;

function receive(reply: Trace | string): void {
  stopWorker?.();
  batch(() => {
    if (typeof reply === 'string') {
      problem.value = reply;
    } else {
      trace.value = reply;
      attemptIndex.value = reply.attempts.length - 1;
    }
  });
}

export function record(): void {
  stopWorker?.();
  trace.value = undefined;
  problem.value = undefined;
  stopWorker = askWorker('how-worker', setName.value, receive, receive);
}

/** Replaces the address, so that the browser's Back leaves the lesson in one press. */
export function show(set: SetName, index: number): void {
  const isRecorded = stopWorker && set === setName.value;
  setName.value = set;
  stepIndex.value = index;
  if (!isRecorded) record();
  history.replaceState(null, '', `#how/${set.replace('qTESLA-', '')}/${index + 1}`);
}

/** What the address leaves out or gets wrong stays as it is. */
export function followAddress(stepCount: number): void {
  const [view, set, step] = location.hash.toUpperCase().split('/');
  if (view !== '#HOW') return;
  const index = Number(step) - 1;
  show(
    set === 'P-I' ? 'qTESLA-p-I' : set === 'P-III' ? 'qTESLA-p-III' : setName.value,
    Number.isInteger(index) && index >= 0 && index < stepCount ? index : stepIndex.value,
  );
}
