// Reads a Node stream as one more 'data' listener, so that a pipe gets every byte too and can pause
// the stream. Such a stream has no lock, so this also watches for readers that would miss bytes.
import { invalidArgument } from '../../errors.js';
import { claim, ignore, type Reader } from './reader.js';

type Listener = (...args: never[]) => void;

export interface NodeStream extends AsyncIterable<unknown> {
  readonly readable: boolean;
  readonly destroyed: boolean;
  readonly readableFlowing: boolean | null;
  /** These two are missing from readable-stream 3. */
  readonly readableDidRead?: boolean;
  readonly readableEnded?: boolean;
  on(event: string, listener: Listener): unknown;
  prependListener(event: string, listener: Listener): unknown;
  removeListener(event: string, listener: Listener): unknown;
  listeners(event: string): Listener[];
  pause(): unknown;
  resume(): unknown;
  destroy(): unknown;
}

export function isNodeStream(value: object): value is NodeStream {
  return 'readableFlowing' in value && typeof (value as NodeStream).prependListener === 'function';
}

function hasEnded(stream: NodeStream): boolean {
  return stream.readableEnded ?? !stream.readable;
}

/** While it has a 'readable' listener a stream does not flow, even if it is piped elsewhere too. */
function holdListener(): void {}

/** Registered, since an `import`ed copy of this package may hold what a `require`d one reads. */
const HOLD = /* @__PURE__ */ Symbol.for('qtesla.internal.hold');
const isHold = (listener: Listener): boolean => HOLD in listener;

/** Returns the function that lets the stream go. Reading it does so too. */
export function holdNodeStream(stream: NodeStream): () => void {
  if (!hasEnded(stream)) stream.on('readable', Object.assign(holdListener, { [HOLD]: true }));
  return () => {
    if (stream.listeners('readable').includes(holdListener))
      stream.removeListener('readable', holdListener);
  };
}

function anotherReader(name: string): Error {
  return invalidArgument(
    `${name} is a stream with another reader, so one of the two would miss bytes. ` +
      'To store it too, pipe it before this call.',
  );
}

export function nodeReader(stream: NodeStream, name: string): Reader {
  const readers = stream.listeners('readable');
  const held = readers.some(isHold);
  let ended = hasEnded(stream);
  if (!ended && !readers.every(isHold)) throw anotherReader(name);
  // An empty stream can end while it is held, with no byte lost.
  claim(stream, name, stream.readableDidRead || (ended && !held));

  const chunks: unknown[] = [];
  let started = false;
  let failure: { error: unknown } | undefined;
  let shared = false;
  /**
   * Whether only this reader keeps the stream paused: another's pause is theirs to end. Node resumes
   * a held stream by itself, and a second resume would let data flow past a reader that comes now.
   */
  let mayResume = !held;
  let wake = ignore;

  function pauseIfBehind(): void {
    if (chunks.length === 0 || !stream.readableFlowing) return;
    stream.pause();
    mayResume = true;
  }

  function onData(chunk: unknown): void {
    if (shared) return;
    started = true;
    chunks.push(chunk);
    mayResume = false;
    pauseIfBehind();
    wake();
  }

  function refuse(): void {
    shared = true;
    failure ??= { error: anotherReader(name) };
    wake();
  }

  const watchers: Record<string, Listener> = {
    // A paused stream gives data only to someone who calls read().
    data: () => stream.readableFlowing || refuse(),
    newListener(event: string, listener: Listener) {
      const isLate = event === 'data' && started && listener !== onData;
      if (isLate || (event === 'readable' && !isHold(listener))) refuse();
    },
    // A pipe whose destination has closed leaves the stream paused.
    removeListener(event: string, listener: Listener) {
      if (event !== 'data' || listener === onData) return;
      mayResume = true;
      wake();
    },
    resume: pauseIfBehind,
    end() {
      ended = true;
      wake();
    },
    error(error: unknown) {
      if (!ended) failure ??= { error };
      wake();
    },
    close: () => wake(),
  };
  for (const [event, watcher] of Object.entries(watchers)) stream.prependListener(event, watcher);
  for (const listener of readers.filter(isHold)) stream.removeListener('readable', listener);

  function release(): void {
    for (const [event, watcher] of Object.entries(watchers)) stream.removeListener(event, watcher);
    stream.removeListener('data', onData);
    if (mayResume && stream.listeners('data').length > 0) stream.resume();
  }

  return {
    async next() {
      for (;;) {
        if (failure) throw failure.error;
        if (chunks.length > 0) return { value: chunks.shift() };
        if (ended) return { done: true };
        if (stream.destroyed) {
          // Node's own iterator throws the stream's error, or says that it closed early.
          release();
          await stream[Symbol.asyncIterator]().next();
          throw invalidArgument(`${name} is a stream that was closed before its end.`);
        }
        // Last among the listeners, to see whether one of them paused the stream.
        stream.removeListener('data', onData);
        stream.on('data', onData);
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        if (mayResume) stream.resume();
        await woken;
      }
    },
    // The other reader still needs the stream.
    cancel: () => shared || stream.destroy(),
    release,
  };
}
