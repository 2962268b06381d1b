// Checks a context: 0 to 255 bytes that say what a signature is for.
import { checkBytes, isArrayBuffer, isBytes, lengthOf } from '../encoding/bytes.js';
import { encodeText } from '../encoding/utf8.js';
import { invalidArgument, wrongType } from '../errors.js';
import { capture } from '../runtime/capture.js';

const MAX_CONTEXT_BYTES = 255;

/** Most programs give the same text at each call, and encoding it costs as much as hashing it. */
let latest: { text: string; bytes: Uint8Array } | undefined;

function checkLength(length: number, unit: string, name: string): void {
  if (length <= MAX_CONTEXT_BYTES) return;
  throw invalidArgument(
    `${name} may have at most ${MAX_CONTEXT_BYTES} bytes; got ${length} ${unit}.`,
  );
}

/** A copy that nobody may change, or undefined if there is no context or an empty one. */
export function checkContext(context: unknown, name = 'options.context'): Uint8Array | undefined {
  if (context === undefined || context === '') return undefined;
  if (typeof context === 'string') {
    if (latest?.text === context) return latest.bytes;
    checkLength(context.length, 'characters', name);
    const bytes = encodeText(context, name);
    checkLength(bytes.length, 'bytes of UTF-8', name);
    latest = { text: context, bytes };
    return bytes;
  }
  if (!isBytes(context) && !isArrayBuffer(context)) {
    throw wrongType(name, 'a string or a Uint8Array', context);
  }
  const bytes = checkBytes(context, name);
  checkLength(lengthOf(bytes), 'bytes', name);
  return lengthOf(bytes) > 0 ? capture(bytes) : undefined;
}

/** For an object whose other members are ignored. A context must never be. */
export function refuseContext(holder: unknown, name: string, advice: string): void {
  if ((holder as { context?: unknown } | null | undefined)?.context === undefined) return;
  throw invalidArgument(`${name} can't have a context. ${advice}`);
}

export const CONTEXT_IN_DIGEST = 'It is part of the digest: give it to scheme.digest().';
export const CONTEXT_FOR_EACH_CALL = 'Give it in the options of each call.';
