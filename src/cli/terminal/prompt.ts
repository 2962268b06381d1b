// Asks for lines at the terminal without showing them. Node can turn echo off only by raw mode,
// which also turns off the terminal's own editing keys, so those are handled here.
import { on } from 'node:events';
import { openSync } from 'node:fs';
import { ReadStream, WriteStream } from 'node:tty';
import { interrupt, withCleanup } from './interrupt.js';

const CTRL_C = '\x03';
const CTRL_D = '\x04';
const CTRL_U = '\x15';
const CTRL_W = '\x17';

/** The controlling terminal where there is one, since standard input may carry the message. */
function openTerminal() {
  try {
    const input = new ReadStream(openSync('/dev/tty', 'r'));
    const output = new WriteStream(openSync('/dev/tty', 'w'));
    return { input, output, close: () => input.destroy() };
  } catch {
    const { stdin: input, stderr: output } = process;
    return input.isTTY ? { input, output, close: () => input.pause() } : undefined;
  }
}

async function* keystrokes(input: ReadStream): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let previous = '';
  for await (const [chunk] of on(input, 'data', { close: ['end'] })) {
    for (const key of decoder.decode(chunk, { stream: true })) {
      // A pasted CRLF is one Enter.
      if (!(previous === '\r' && key === '\n')) yield key;
      previous = key;
    }
    chunk.fill(0);
  }
}

function edit(line: string, key: string): string {
  if (key === '\x7f' || key === '\b') return [...line].slice(0, -1).join('');
  if (key === CTRL_U) return '';
  if (key === CTRL_W) return line.slice(0, line.trimEnd().lastIndexOf(' ') + 1);
  return key === CTRL_D ? line : line + key;
}

async function readLine(keys: AsyncIterator<string>): Promise<string> {
  let line = '';
  for (;;) {
    const { done, value: key } = await keys.next();
    if (done || (key === CTRL_D && line === '')) throw new Error('no passphrase was entered');
    if (key === '\r' || key === '\n') return line;
    if (key === CTRL_C) interrupt('SIGINT');
    line = edit(line, key);
  }
}

/** Calls `converse` with a function that asks a question. Echo stays off until it is done. */
export async function withHiddenInput<T>(
  withoutTerminal: string,
  converse: (ask: (question: string) => Promise<string>) => Promise<T>,
): Promise<T> {
  const terminal = openTerminal();
  if (!terminal) throw new Error(withoutTerminal);
  const { input, output, close } = terminal;
  const keys = keystrokes(input);
  let asked = false;
  const restore = (): void => {
    input.setRawMode(false);
    output.write('\n');
    close();
  };
  input.setRawMode(true);
  return withCleanup(restore, () =>
    converse((question) => {
      output.write(asked ? `\n${question}` : question);
      asked = true;
      return readLine(keys);
    }),
  ).finally(() => keys.return(undefined));
}
