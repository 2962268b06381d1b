import type { QteslaError } from 'qtesla';

export const count = (value: number): string => value.toLocaleString('en').replace('-', '−');

export const rounded = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const bytes = (length: number): string => `${count(length)} byte${length === 1 ? '' : 's'}`;

/** Browsers coarsen their clocks, to a millisecond in some, so a short task can read as zero. */
export function duration(ms: number): string {
  if (ms === 0) return '< 1 ms';
  return ms < 1000 ? `${Number(ms.toFixed(1))} ms` : `${rounded(ms / 1000)} s`;
}

export const hex = (data: Uint8Array): string =>
  Array.from(data, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** Not for secrets. */
export const base64 = (data: Uint8Array): string => btoa(String.fromCharCode(...data));

export const list = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

const LONGEST_NAME = 48;

/** How a sentence names what was given. A long file name loses its middle. */
export function nameOf(source: File | string): string {
  if (typeof source === 'string') return 'the pasted text';
  const name = [...source.name];
  if (name.length > LONGEST_NAME) name.splice(LONGEST_NAME / 2, name.length - LONGEST_NAME, '…');
  return name.join('');
}

export const UNREADABLE =
  'The file could not be read. It may be a folder, or have changed since it was chosen.';

const RELOAD = 'Check your connection, save any key that you want to keep, and reload the page.';

/** For a failed `import()`, whose error has no class or code of its own. */
export function notDownloaded(cause: unknown): never {
  throw new Error(`A part of this page failed to download. ${RELOAD}`, { cause });
}

function missingFeature(error: Error): string {
  if (error.cause instanceof DOMException)
    return 'This browser has no Ed25519, which a hybrid key needs.';
  if (!crypto.subtle) return 'Browsers let this page do its cryptography only over HTTPS.';
  if (!globalThis.WebAssembly)
    return 'This browser does not run WebAssembly, which the page needs.';
  return `This WebAssembly module can’t run in your browser, or failed to download. ${RELOAD}`;
}

export const hasCode = (error: unknown, code: QteslaError['code']): boolean =>
  error instanceof Error && 'code' in error && error.code === code;

export const needsPassphrase = (error: unknown): boolean => hasCode(error, 'ERR_PASSPHRASE');

/** An error as a sentence for the visitor. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (['NotFoundError', 'NotReadableError', 'AbortError'].includes(error.name)) return UNREADABLE;
  if (hasCode(error, 'ERR_BACKEND_UNAVAILABLE')) return missingFeature(error);
  // A bad key's `diagnosis` is its message without the advice to a programmer.
  const reason = 'diagnosis' in error ? String(error.diagnosis) : error.message;
  return reason.replace(/^The input\b/, 'It').replace(/^options\.context\b/, 'The context');
}
