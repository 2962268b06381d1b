// For public declarations. Through index.ts, they would bring the runtime's into the tarball.
export type { BlobLike, BytesLike } from '../host/types.js';
