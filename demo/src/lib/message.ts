import { batch, computed, signal } from '@preact/signals';
import { type Long, QteslaError } from 'qtesla';
import { bytes, UNREADABLE } from './format.js';
import { createHistory } from './history.js';

interface Entry {
  text: string;
  file?: File | undefined;
}

/** Typed text, or a file in its place. The text is kept, for when the file is removed. */
export function createMessage(initial: string) {
  const text = signal(initial);
  const file = signal<File | undefined>(undefined);
  const content = computed<Blob>(() => file.value ?? new Blob([text.value]));
  /** What the signature is for. Empty is none. */
  const context = signal('');
  /** Why the last message given was not taken. Until that is settled, the old one is not used. */
  const problem = signal<string | undefined>(undefined);
  /** What the visitor should know of how their files were sorted. */
  const note = signal<string | undefined>(undefined);
  const history = createHistory<Entry>();

  const present = (): Entry | undefined =>
    text.value || file.value ? { text: text.value, file: file.value } : undefined;

  function show(entry: Entry | undefined): void {
    batch(() => {
      text.value = entry?.text ?? '';
      file.value = entry?.file;
      problem.value = undefined;
      note.value = undefined;
    });
  }

  /** For what comes from outside the text box. The browser can undo what is typed there. */
  function give(source: File | string): void {
    const old = present();
    const isText = typeof source === 'string';
    if (isText && old && (old.file || old.text !== source)) history.add(old);
    show(isText ? { text: source } : { text: text.value, file: source });
  }

  return {
    text,
    file,
    content,
    context,
    problem,
    note,
    hasPrevious: history.any,
    give,
    type: (typed: string) => show({ text: typed }),
    keep: () => show(present()),
    goBack: () => show(history.back(present())),
    refuse(reason: string): void {
      problem.value = reason;
    },
  };
}

export type MessageState = ReturnType<typeof createMessage>;

/**
 * Runs a call that hashes `content`, and fails unless it read as many bytes as the page shows:
 * Firefox reads a file as it is now, but keeps the size that it had when it was chosen.
 */
export async function readingAll<T>(
  content: Blob,
  { signal, onProgress }: Long,
  call: (options: Long) => Promise<T>,
): Promise<T> {
  let hashed = 0;
  const count = (done: number): void => {
    hashed = done;
    onProgress?.(done);
  };
  const result = await call({ signal, onProgress: count }).catch((error: unknown) => {
    // Each browser has its own words for a failed read, such as "network error".
    throw error instanceof QteslaError ? error : new Error(UNREADABLE);
  });
  if (hashed === content.size) return result;
  throw new Error(
    `The file has changed since it was chosen, from ${bytes(content.size)} to ${bytes(hashed)}. ` +
      'Choose it again.',
  );
}
