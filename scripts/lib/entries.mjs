// The package's entries. After a change here, `npm run format` writes them into package.json.

/** Each is `qtesla/<name>`, built from `src/<name>/index.ts`, but for the main one. */
export const ENTRIES = [
  'index',
  'keys',
  'webcrypto',
  'hybrid',
  'legacy',
  'jwt',
  'manifest',
  'research',
];

/** Within src/ and the folders of types, without an extension. @param {string} entry */
export const stemOf = (entry) => (entry === 'index' ? entry : `${entry}/index`);
