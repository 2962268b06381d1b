// SHA-512 of a stream, by Node's own. See also sha512.web.ts and sha512.workerd.ts.
import { builtin } from './builtin.js';

export interface Sha512 {
  /** The bytes may change once the result has been awaited. */
  update(bytes: Uint8Array): unknown;
  /** In lower-case hex. */
  digest(): string | Promise<string>;
}

export async function createSha512(): Promise<Sha512> {
  const hash = builtin('node:crypto').createHash('sha512');
  return { update: (bytes) => hash.update(bytes), digest: () => hash.digest('hex') };
}
