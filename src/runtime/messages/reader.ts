// What the readers of every kind of stream share.
import { invalidArgument } from '../../errors.js';

export interface Reader {
  next(): PromiseLike<{ done?: boolean | undefined; value?: unknown }>;
  /** Closes a stream that will not be read to its end. */
  cancel(): unknown;
  release?(): void;
}

/** Marks a stream that this package has read. Registered, for `import` and `require` alike. */
const USED = /* @__PURE__ */ Symbol.for('qtesla.internal.used');

/** Of a stream that was read before, only the tail would be signed, or nothing at all. */
export function claim(stream: object, name: string, disturbed = false): void {
  if (disturbed || Object.hasOwn(stream, USED)) {
    throw invalidArgument(
      `${name} is a stream that is locked or has already been read. Open a new one for each call.`,
    );
  }
  Reflect.defineProperty(stream, USED, { value: true });
}

export function ignore(): void {}
