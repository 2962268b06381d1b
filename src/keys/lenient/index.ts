// Reads key text as people really save it, for the two importers and the command's lists of keys.
// signature.ts, which needs no scheme, is the only other way in. All other input is read strictly.

export { readCertificates } from './certificates.js';
export { type Entry, readList } from './list/index.js';
export { readKey } from './read.js';
