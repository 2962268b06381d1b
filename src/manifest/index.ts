export { addSignature, signManifest } from './sign.js';
export type * from './types.js';
export { verifyManifest } from './verify.js';
