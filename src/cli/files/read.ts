// Reads files and standard input in constant memory.
import { accessSync, close, constants, open, read } from 'node:fs';
import { isatty } from 'node:tty';
import { promisify } from 'node:util';
import { UsageError } from '../arguments.js';
import { causeOf, codeOf } from '../terminal/output.js';
import { withProgress } from '../terminal/progress.js';
import { watchForChange } from './changes.js';
import { isSameFile, statusOf } from './identity.js';
import { isGarbled, NOT_UTF8 } from './names.js';

const CHUNK_BYTES = 1 << 20;

/** No key or signature file is longer, in any encoding. */
export const SMALL_FILE_BYTES = 1 << 20;

function stdinIsPipe(): boolean {
  const status = statusOf(0);
  return status !== undefined && (status.isFIFO() || status.isSocket());
}

export function isStdin(name: string): boolean {
  if (['-', '/dev/stdin', '/dev/fd/0'].includes(name)) return true;
  return stdinIsPipe() && isSameFile(name, 0);
}

export function labelOf(name: string): string {
  return name === '-' ? 'standard input' : name;
}

/** Standard input can be read once. A second reader would find it empty, and sign or verify the empty message. */
export function checkStdinUsedOnce(names: readonly (string | undefined)[]): void {
  if (names.filter((name) => name !== undefined && isStdin(name)).length > 1) {
    throw new UsageError('standard input can be read only once, but is named more than once');
  }
}

export function cannotRead(name: string, error: unknown): Error {
  const cause = codeOf(error) === 'EISDIR' ? 'it is a directory' : causeOf(error);
  return new Error(`can't read ${labelOf(name)}: ${cause}`, { cause });
}

/** For each FILE argument. Call it before opening FILE.sig, so that a mistyped FILE's error names FILE. */
export function checkReadable(name: string): void {
  if (isGarbled(name)) throw cannotRead(name, NOT_UTF8);
  if (isStdin(name)) return;
  if (statusOf(name)?.isDirectory()) throw cannotRead(name, { code: 'EISDIR' });
  try {
    accessSync(name, constants.R_OK);
  } catch (error) {
    throw cannotRead(name, error);
  }
}

/** Each chunk is overwritten by the next, and wiped at the end. */
async function* descriptorChunks(descriptor: number, path?: string): AsyncGenerator<Uint8Array> {
  const checkUnchanged = watchForChange(descriptor, path);
  const buffer = new Uint8Array(CHUNK_BYTES);
  let used = 0;
  try {
    for (;;) {
      const { bytesRead } = await promisify(read)(descriptor, buffer, 0, buffer.length, null);
      used = Math.max(used, bytesRead);
      // Check during the read too, since a growing file may never end.
      checkUnchanged();
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    buffer.fill(0, 0, used);
  }
}

async function* chunksOf(name: string): AsyncGenerator<Uint8Array> {
  let descriptor: number | undefined;
  try {
    if (isStdin(name)) {
      // Only process.stdin can wait on a non-blocking pipe, but it reads a disk or folder as empty.
      yield* stdinIsPipe() || isatty(0) ? process.stdin : descriptorChunks(0);
    } else {
      descriptor = await promisify(open)(name, 'r');
      yield* descriptorChunks(descriptor, name);
    }
  } catch (error) {
    throw cannotRead(name, error);
  } finally {
    if (descriptor !== undefined) await promisify(close)(descriptor);
  }
}

/** Stops one byte past the limit, and wipes each chunk, so the caller can wipe a secret. */
export async function collect(chunks: AsyncIterable<Uint8Array>, limit: number): Promise<Buffer> {
  const content = Buffer.alloc(limit + 1);
  let length = 0;
  for await (const chunk of chunks) {
    const part = chunk.subarray(0, content.length - length);
    content.set(part, length);
    length += part.length;
    chunk.fill(0);
    if (length === content.length) break;
  }
  return content.subarray(0, length);
}

export const readSmallFile = (name: string, limit = SMALL_FILE_BYTES): Promise<Buffer> =>
  collect(chunksOf(name), limit);

/** The first bytes of a regular file that can be read again, or undefined for anything else. */
export async function peek(name: string): Promise<Uint8Array | undefined> {
  return !isStdin(name) && statusOf(name)?.isFile() ? readSmallFile(name, 64) : undefined;
}

async function* counted(name: string, onBytes: (count: number) => void) {
  for await (const chunk of chunksOf(name)) {
    yield chunk;
    onBytes(chunk.length);
  }
}

/** Hands a file of any length to `use`, and shows the progress. */
export function streamFile<T>(
  name: string,
  use: (chunks: AsyncIterable<Uint8Array>) => Promise<T>,
): Promise<T> {
  // A progress bar would overwrite what is being typed.
  if (isStdin(name) && isatty(0)) return use(chunksOf(name));
  const status = statusOf(isStdin(name) ? 0 : name);
  const total = status?.isFile() ? Number(status.size) : undefined;
  return withProgress(labelOf(name), total, (onBytes) => use(counted(name, onBytes)));
}
