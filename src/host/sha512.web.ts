// Web Crypto can't hash a stream, so a library does.
import { createSHA512 } from 'hash-wasm/dist/index.esm.js';
import type { Sha512 } from './sha512.js';

/** All hashes take turns on one instance, as a browser allows only so many WebAssembly memories. */
let instance: ReturnType<typeof createSHA512> | undefined;

export async function createSha512(): Promise<Sha512> {
  instance ??= createSHA512();
  const hasher = await instance;
  let state = hasher.init().save();
  return {
    update(bytes) {
      state = hasher.load(state).update(bytes).save();
    },
    digest: () => hasher.load(state).digest('hex'),
  };
}
