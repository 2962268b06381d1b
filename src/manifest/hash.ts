// The SHA-512 of any kind of message, read with the guards and the yielding of the main entry.
import { copyOf, isBytes } from '../encoding/bytes.js';
import { type Call, createSha512, type Source } from '../internal/index.js';

export interface Hashed {
  /** In lower-case hex. */
  readonly hash: string;
  readonly length: number;
}

/** Copies a short message before it returns its promise. Progress counts on from `start`. */
export async function hashMessage(call: Call, source: Source, start = 0): Promise<Hashed> {
  const message = isBytes(source) ? copyOf(source) : source;
  const release = isBytes(message) ? undefined : message.hold?.();
  try {
    call.check();
    const sha512 = await call.wait(createSha512());
    let length = 0;
    for await (const slice of isBytes(message) ? [() => message] : message.slices(call)) {
      await call.work(() => {
        const bytes = slice();
        length += bytes.length;
        return sha512.update(bytes);
      });
      call.report(start + length);
    }
    const hash = await sha512.digest();
    call.check();
    return { hash, length };
  } finally {
    release?.(call.stopped);
  }
}
