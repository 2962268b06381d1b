// Runs the rows of test/hosts/platforms: all, those whose name holds one of the words, or the quick ones.
//   node scripts/platforms.mjs [--quick] [WORD...]
import { startVitest } from 'vitest/node';
import { finish, ROOT } from './lib/project.mjs';

/** The rows most likely to break, among those whose tools install quickly. */
const QUICK = [
  'Node 20.0 with import',
  'Node 20.0 with --no-addons',
  'Node 20.0 with an idle pool',
  'ML-DSA',
  'Deno with no',
  'workerd, 2026',
  'JavaScriptCore',
  'Chromium a service worker',
  'Chromium a module script',
  'WebKit a worker',
  'Vite build',
  'webpack from import',
  'esbuild from',
  'nft',
  'Babel',
  'Jest',
  'Yarn',
  'with neither',
  'publint',
  'limits:',
  'sources:',
  'stored keys:',
];

/** @param {string} word */
const literal = (word) => word.replace(/[^\w\s]/g, '\\$&');

await finish(async () => {
  const words = process.argv.slice(2).flatMap((word) => (word === '--quick' ? QUICK : word));
  const vitest = await startVitest('test', [], {
    root: ROOT,
    project: ['platforms'],
    watch: false,
    reporters: ['verbose'],
    hideSkippedTests: true,
    testNamePattern: new RegExp(words.map(literal).join('|'), 'i'),
  });
  const rows = vitest.state
    .getTestModules()
    .flatMap((file) => [...file.children.allTests()])
    .map(({ fullName }) => fullName.replaceAll(' > ', ' '));
  const unknown = words.find((word) => !rows.some((row) => RegExp(literal(word), 'i').test(row)));
  if (unknown)
    throw new Error(`No row has '${unknown}' in its name. The rows:\n${rows.join('\n')}`);
});
