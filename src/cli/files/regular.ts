// Reads files that someone else may have put in place: only regular ones, and never through a link.
// Reads are synchronous, which is several times faster on small files, with a turn of the event
// loop before each for Ctrl-C and the progress bar.
import * as fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { watchForChange } from './changes.js';
import { cannotRead, collect } from './read.js';

/** In case the file has just become a link, or a pipe with no writer. Windows has only the first. */
const FLAGS = fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK | fs.constants.O_NOCTTY;

/** Shared, as files are read one at a time. It fits the processor's cache. */
const buffer = new Uint8Array(1 << 18);

/** Why it is no regular file, or undefined if it is one. */
export function irregularity(status: fs.Stats): string | undefined {
  if (status.isFile()) return undefined;
  if (status.isSymbolicLink()) return 'it is a symbolic link';
  return status.isDirectory() ? 'it is a directory' : 'it is a pipe, socket or device';
}

/** Each chunk is overwritten by the next. `seen` is what lstat said of the file. */
export async function* regularChunks(path: string, seen: fs.Stats): AsyncGenerator<Uint8Array> {
  const cause = irregularity(seen);
  if (cause) throw new Error(cause);
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | FLAGS);
  try {
    const opened = fs.fstatSync(descriptor);
    if (!opened.isFile() || opened.ino !== seen.ino)
      throw new Error('it was replaced as it was opened');
    const checkUnchanged = watchForChange(descriptor, path);
    for (;;) {
      await nextTurn();
      const chunk = buffer.subarray(0, fs.readSync(descriptor, buffer));
      checkUnchanged();
      if (chunk.length === 0) return;
      yield chunk;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Stops one byte past the limit. Keeps no copy, so the caller can wipe a secret. */
export async function readRegularFile(path: string, limit: number): Promise<Buffer> {
  try {
    const seen = fs.lstatSync(path);
    return await collect(regularChunks(path, seen), Math.min(seen.size, limit));
  } catch (error) {
    throw cannotRead(path, error);
  }
}
