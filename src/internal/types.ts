// For public declarations. Through index.ts, they would bring the runtime's into the tarball.
export type { BlobLike, BytesLike, Signal } from '../host/types.js';
