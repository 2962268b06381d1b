// Gets a key set's JSON from its URL, in bounded time and memory.
import { classOf, invalidArgument, wrongType } from '../errors.js';
import { decodeUtf8 } from '../internal/index.js';
import { readMilliseconds } from './duration.js';
import { UNCACHED } from './fetch-rules.js';
import { hasTooManyValues, isObject, type Members } from './json.js';

const MAX_BYTES = 16 * 2 ** 20;

/** A timer that is set for longer fires at once. */
const MAX_TIMEOUT = 2 ** 31 - 1;

export interface Source {
  url: URL;
  headers: Headers;
  fetch: typeof fetch | undefined;
  /** In milliseconds. */
  timeout: number;
}

/** A failure in our own words, which quote nothing of the request or the answer. */
export class DownloadError extends Error {}

function readUrl(given: unknown): URL {
  if (typeof given !== 'string' && classOf(given) !== 'URL') {
    throw wrongType('url', 'a string or a URL', given);
  }
  try {
    const url = new URL(String(given));
    if (url.protocol === 'https:' || url.protocol === 'http:') return url;
  } catch {
    // The platform's error would quote the URL.
  }
  throw invalidArgument('url must be a whole URL that starts with https:// or http://.');
}

function readHeaders(given: unknown): Headers {
  try {
    return new Headers(given as HeadersInit | undefined);
  } catch {
    // The platform's error would quote the header.
    throw invalidArgument('options.headers must be an object of valid HTTP headers, or Headers.');
  }
}

export function readSource(givenUrl: unknown, options: Members): Source {
  const url = readUrl(givenUrl);
  const headers = readHeaders(options.headers);
  if (!headers.has('accept')) headers.set('accept', 'application/json, application/jwk-set+json');
  // fetch refuses a URL with a password, in an error that quotes it.
  if ((url.username || url.password) && !headers.has('authorization')) {
    headers.set('authorization', `Basic ${btoa(unescape(`${url.username}:${url.password}`))}`);
  }
  url.username = '';
  url.password = '';

  const { fetch } = options;
  if (fetch !== undefined && typeof fetch !== 'function') {
    throw wrongType('options.fetch', 'a function', fetch);
  }
  const timeout = readMilliseconds(options.timeoutDuration, 'options.timeoutDuration') ?? 5000;
  if (!Number.isInteger(timeout)) {
    throw invalidArgument(`options.timeoutDuration must be a whole number; got ${timeout}.`);
  }
  return { url, headers, fetch: fetch as Source['fetch'], timeout: Math.min(timeout, MAX_TIMEOUT) };
}

function checkStatus({ status, redirected, type }: Response): void {
  // A browser hides a redirect's status, and the caller's own fetch may have followed one.
  if (redirected || type === 'opaqueredirect') {
    throw new DownloadError('The answer is a redirect, and none is followed.');
  }
  if (status === 200) return;
  const hint = status >= 300 && status < 400 ? ' No redirect is followed.' : '';
  throw new DownloadError(`The answer has status ${status}, not 200.${hint}`);
}

async function fetchBytes(source: Source, signal: AbortSignal): Promise<Uint8Array> {
  const { url, headers, fetch = globalThis.fetch } = source;
  const response = await fetch(url.href, {
    ...UNCACHED,
    method: 'GET',
    redirect: 'manual',
    headers: new Headers(headers),
    signal,
  });
  const reader = response.body?.getReader();
  // The caller's own fetch may ignore the signal.
  const cancel = () => reader?.cancel().catch(() => {});
  if (signal.aborted) cancel();
  else signal.addEventListener('abort', cancel);
  checkStatus(response);

  const chunks: BlobPart[] = [];
  let length = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    length += read.value.length;
    if (length > MAX_BYTES) throw new DownloadError('The answer is over the limit of 16 MiB.');
    chunks.push(read.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function parse(bytes: Uint8Array): unknown {
  if (hasTooManyValues(bytes)) {
    throw new DownloadError('The answer is over the limit of 100,000 JSON values.');
  }
  try {
    return JSON.parse(decodeUtf8(bytes).replace(/^\uFEFF/, ''));
  } catch {
    // The parser's own message would quote the answer, which may echo the request.
    throw new DownloadError('The answer is not JSON in UTF-8.');
  }
}

/** Rejects with a `DownloadError`, or with the error of `fetch`. */
export async function download(source: Source): Promise<Members> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    const giveUp = () => reject(new DownloadError(`It took over ${source.timeout} ms.`));
    timer = setTimeout(giveUp, source.timeout);
    timer.unref?.();
  });
  try {
    const json = parse(await Promise.race([fetchBytes(source, controller.signal), late]));
    if (isObject(json)) return json;
    throw new DownloadError('The answer is not a JWK Set, { "keys": [...] }.');
  } finally {
    clearTimeout(timer);
    controller.abort(); // frees the connection of an answer that was not read to its end
  }
}
