// Every line that may hold a file's name or content passes through `printable`.
import { fstatSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { shellReasonOf } from '../../errors.js';
import { withoutStrayKeys } from '../stray-keys.js';

const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** The characters that could command a terminal, forge a line or reorder one. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0);
    const hex = code.toString(16).padStart(code < 0x100 ? 2 : 4, '0');
    return SHORT_ESCAPES[character] ?? (code < 0x100 ? `\\x${hex}` : `\\u${hex}`);
  });
}

/** A system error in plain words, without the call and the path that Node adds. */
export function causeOf(error: unknown): string {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  return (errno && getSystemErrorMap().get(errno)?.[1]) || shellReasonOf(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Standard output has failed, which ends the command. */
export class OutputError extends Error {
  readonly readerLeft: boolean;

  constructor(cause: unknown) {
    super(`can't write to standard output: ${causeOf(cause)}`, { cause });
    this.readerLeft = codeOf(cause) === 'EPIPE';
  }
}

export async function writeOut(data: string | Uint8Array): Promise<void> {
  try {
    // On a file, process.stdout takes a short write, as when the disk fills, for a whole one.
    if (fstatSync(1).isFile()) return writeFileSync(1, data);
    await new Promise<void>((resolve, reject) => {
      process.stdout.write(data, (error) => (error ? reject(error) : resolve()));
    });
  } catch (error) {
    throw new OutputError(error);
  }
}

export function print(...lines: string[]): Promise<void> {
  return writeOut(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** One line of JSON, which is as safe on a terminal as any other. */
export function printJson(value: object): Promise<void> {
  const escaped = (unsafe: string): string =>
    `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return writeOut(`${JSON.stringify(value).replace(UNSAFE, escaped)}\n`);
}

/** Prints every error and warning, hiding stray keys. Other output names only existing files. */
export function complain(error: unknown): void {
  process.stderr.write(`qtesla: ${printable(withoutStrayKeys(shellReasonOf(error)))}\n`);
}
