// workerd compiles no WebAssembly at run time, but has a stream that hashes.
import type { Sha512 } from './sha512.js';

declare const crypto: {
  DigestStream: new (algorithm: string) => WritableStream & { digest: Promise<ArrayBuffer> };
};

export async function createSha512(): Promise<Sha512> {
  const stream = new crypto.DigestStream('SHA-512');
  const writer = stream.getWriter();
  return {
    update: (bytes) => writer.write(bytes),
    async digest() {
      await writer.close();
      const bytes = new Uint8Array(await stream.digest);
      return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    },
  };
}
