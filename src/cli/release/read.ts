// What signing, adding and verifying all read: a manifest, its signature file and --context.
import { MAX_CONTEXT_BYTES, MAX_MANIFEST_BYTES, signingContext } from '../../manifest/format.js';
import { MAX_SIGNATURES_BYTES } from '../../manifest/signatures.js';
import { type Arguments, contextOption } from '../arguments.js';
import { readRegularFile } from '../files/regular.js';
import { codeOf } from '../terminal/output.js';

export async function readManifest(file: string): Promise<Buffer> {
  const content = await readRegularFile(file, MAX_MANIFEST_BYTES);
  if (content.length <= MAX_MANIFEST_BYTES) return content;
  throw new Error(`${file} has over 64 MiB, the limit for a manifest`);
}

export const readSignaturesOf = (manifest: string): Promise<Buffer> =>
  readRegularFile(`${manifest}.sig`, MAX_SIGNATURES_BYTES);

/** The whole context of the signatures. */
export function manifestContext(args: Arguments): Uint8Array {
  const own = contextOption(args, MAX_CONTEXT_BYTES);
  return signingContext(own === undefined ? undefined : Buffer.from(own));
}

/** Rewords an error about the format, to begin with `start`. Others stay as they are. */
export function faultIn(start: string, error: unknown): unknown {
  if (codeOf(error) !== 'ERR_MANIFEST_MALFORMED') return error;
  return new Error(`${start}: ${(error as Error).cause}`);
}
