// A progress bar on standard error, if that is a terminal and the work lasts.
import { withCleanup } from './interrupt.js';
import { printable } from './output.js';

/** Also the wait before the first frame, so that short work shows none. */
const FRAME_MS = 250;
const BAR_CELLS = 24;

const ERASE_REST = '\x1b[K';
// Without wrapping, a long name is cut at the margin however wide its characters are.
const WRAP_OFF = '\x1b[?7l';
const WRAP_ON = '\x1b[?7h';

function inUnits(bytes: number): string {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), units.length - 1);
  return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

function frame(done: number, total: number | undefined): string {
  if (!total) return inUnits(done);
  const share = Math.min(done / total, 1);
  const bar = '#'.repeat(Math.floor(share * BAR_CELLS)).padEnd(BAR_CELLS, '-');
  const percent = String(Math.floor(share * 100)).padStart(3);
  return `[${bar}] ${percent}%  ${inUnits(done)} of ${inUnits(total)}`;
}

/** `total` is in bytes, and unknown for a pipe. */
export function withProgress<T>(
  label: string,
  total: number | undefined,
  task: (onBytes: (count: number) => void) => Promise<T>,
): Promise<T> {
  const { stderr, env } = process;
  if (!stderr.isTTY || env.TERM === 'dumb') return task(() => {});

  let done = 0;
  let shown = false;
  const timer = setInterval(() => {
    // The program that feeds a pipe may still be asking for a password on this line.
    if (done === 0) return;
    shown = true;
    stderr.write(`\r${WRAP_OFF}${frame(done, total)}  ${printable(label)}${ERASE_REST}${WRAP_ON}`);
  }, FRAME_MS);
  const erase = (): void => {
    clearInterval(timer);
    if (shown) stderr.write(`\r${ERASE_REST}`);
  };
  return withCleanup(erase, () =>
    task((count) => {
      done += count;
    }),
  );
}
