export { createKeySet, exportKeySet } from './key-set.js';
export { createRemoteKeySet } from './remote-key-set.js';
export { signJws, signJwt } from './sign.js';
export type * from './types.js';
export { verifyJws, verifyJwt } from './verify.js';
