// The targets in TypeScript. Each is a function of an entry, and a module that exports
// `fuzz(subject, input)`, which throws on a finding. An input's first byte is its options.
import { IMPORT_FAULTS, LIST_FAULTS, MANIFEST_FAULTS, TOKEN_FAULTS } from '../faults/fuzz.js';
import { LIST_SEEDS, MANIFEST_SEEDS, WORDS as MANIFEST_WORDS } from './manifest-seeds.mjs';
import * as keySeeds from './seeds.mjs';
import * as tokenSeeds from './token-seeds.mjs';

export const SCRIPT_TARGETS = {
  'import-key': {
    entry: 'keys',
    name: 'importKey',
    load: () => import('./import-key.mjs'),
    seeds: keySeeds.SEEDS,
    words: keySeeds.WORDS,
    faults: IMPORT_FAULTS,
  },
  token: {
    entry: 'jwt',
    name: 'verifyJwt',
    load: () => import('./token.mjs'),
    seeds: tokenSeeds.SEEDS,
    words: tokenSeeds.WORDS,
    faults: TOKEN_FAULTS,
  },
  manifest: {
    entry: 'manifest',
    name: 'verifyManifest',
    load: async () => ({ fuzz: (await import('./manifest.mjs')).fuzzManifest }),
    seeds: MANIFEST_SEEDS,
    words: MANIFEST_WORDS,
    faults: MANIFEST_FAULTS,
  },
  'signature-list': {
    entry: 'manifest',
    name: 'verifyManifest',
    load: async () => ({ fuzz: (await import('./manifest.mjs')).fuzzList }),
    seeds: LIST_SEEDS,
    words: MANIFEST_WORDS,
    faults: LIST_FAULTS,
  },
};
