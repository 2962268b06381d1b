// The web's types by their shapes, for a project that has neither the DOM's types nor Node's.
import type { Signal } from '../internal/types.js';

/** A `URL`. */
export interface UrlLike {
  /** The whole of it. */
  readonly href: string;
}

/** A `Headers`, where the project's types have one. */
export type HeadersLike = typeof globalThis extends { Headers: new () => infer Own } ? Own : never;

/** What `fetch` is given besides the URL. */
interface FetchOptions {
  /** Never another. */
  method: 'GET';
  /** No redirect is followed. */
  redirect: 'manual';
  /** `options.headers`, and `Accept`. */
  headers: HeadersLike;
  /** Aborts at the timeout. */
  signal: Signal;
}

/** A function such as `fetch`, which gives a `Response`. */
export type Fetch = (url: string, options: FetchOptions) => object;
