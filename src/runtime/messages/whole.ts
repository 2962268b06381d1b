// Reads a file that is needed all at once, such as a signature or a manifest.
import { copyOf, isArrayBuffer, isBlob, isBytes, lengthOf } from '../../encoding/bytes.js';
import { wrongType } from '../../errors.js';
import type { Bytes } from '../../types.js';
import { Call } from '../call.js';
import { checkMessage } from './message.js';

/**
 * A copy of text, bytes or a Blob, which stops one byte past `limit`. Bytes are copied before the
 * promise is returned.
 */
export async function readWhole(data: unknown, name: string, limit: number): Promise<Bytes> {
  if (typeof data !== 'string' && !isBytes(data) && !isArrayBuffer(data) && !isBlob(data)) {
    throw wrongType(name, 'a Uint8Array, ArrayBuffer, string or Blob', data);
  }
  const source = checkMessage(data, name);
  const slices = isBytes(source) ? [() => source] : source.slices(new Call());
  const parts: Uint8Array[] = [];
  let length = 0;
  function takeUntilFull(bytes: Uint8Array): boolean {
    parts.push(copyOf(bytes).subarray(0, limit + 1 - length));
    length = Math.min(length + lengthOf(bytes), limit + 1);
    return length > limit;
  }
  if (Symbol.iterator in slices) {
    for (const slice of slices) if (takeUntilFull(slice())) break;
  } else {
    for await (const slice of slices) if (takeUntilFull(slice())) break;
  }
  const whole = new Uint8Array(length);
  let end = 0;
  for (const part of parts) {
    whole.set(part, end);
    end += part.length;
  }
  return whole;
}
