// One project for each suite that Vitest runs. test/README.md describes them.
import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';

/** Time limits only end a hang. No test is about speed. */
const limit = (/** @type {number} */ minutes) => ({
  testTimeout: minutes * 60_000,
  hookTimeout: minutes * 60_000,
});

const MAIN = {
  setupFiles: 'test/support/equal-bytes.js',
  include: [
    'test/*.test.js',
    'test/!(assurance|hosts)/**/*.test.js',
    'test/assurance/faults/*.test.js',
  ],
};

/** Slow files of those, which mostly start programs and wait for them. */
const ONLY_IN_FULL = [
  'test/package/checkout.test.js',
  'test/runtime/pool-{browser,hosts}.test.js',
  'test/cli/{keys,system,terminal,verify}.test.js',
];

/**
 * The suites that stand apart, each with its folder.
 * @type {Record<string, { path: string } & import('vitest/node').ProjectConfig>}
 */
const APART = {
  ct: { path: 'test/assurance/ct/', ...limit(20) },
  wiping: { path: 'test/assurance/wiping/' },
  memory: { path: 'test/assurance/memory/' },
  arithmetic: { path: 'test/assurance/arithmetic/', ...limit(20) },
  platforms: {
    path: 'test/hosts/platforms/',
    globalSetup: 'test/hosts/platforms/support/prepare.js',
  },
  emulated: { path: 'test/hosts/emulated/', ...limit(20) },
  interop: { path: 'test/hosts/interop/', globalSetup: 'test/hosts/interop/prepare.js' },
  release: { path: 'test/hosts/release/', ...limit(20) },
  // One browser at a time.
  demo: { path: 'demo/test/', fileParallelism: false, expect: { poll: { timeout: 60_000 } } },
  example: { path: 'examples/server/' },
  'example-web': { path: 'examples/web/', expect: { poll: { timeout: 60_000 } } },
};

const apart = Object.entries(APART).map(([name, { path, ...options }]) => ({
  name,
  include: [`${path}*.test.js`],
  maxConcurrency: availableParallelism(),
  ...options,
}));

/** Extra certificates triple the time that Node takes to start, and `main` needs no network. */
const OFFLINE = { NODE_EXTRA_CA_CERTS: '' };

const projects = [
  { name: 'main', ...MAIN, env: OFFLINE, exclude: [...defaultExclude, ...ONLY_IN_FULL] },
  { name: 'full', ...MAIN, env: { QTESLA_SUITE: 'full' } },
  ...apart,
];

export const PROJECTS = projects.map(({ name }) => name);

/** Without --project: the main suite, or every test at the paths that are given. */
function chosenBy(/** @type {string[]} */ words) {
  const paths = words.filter((word) => /(^|\/)(test|examples)\/|\.test\b/.test(word));
  if (paths.length === 0) return ['main'];
  const given = Object.entries(APART).filter(([, { path }]) =>
    paths.some((word) => `${word}/`.includes(path)),
  );
  return ['full', ...given.map(([name]) => name)];
}

export default defineConfig({
  // A test that imports from src/ can reach the pool, whose worker must be loaded as text.
  resolve: { alias: [{ find: /\?source$/, replacement: '?raw' }] },
  test: {
    ...limit(5),
    // The tests load the built package as Node would, untouched by Vite.
    server: { deps: { external: [/\/dist\/(node|web)\//] } },
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: '100%',
    projects: projects.map((test) => ({ extends: true, test })),
    // An option of the command line, which the config's type lacks.
    ...{ project: chosenBy(process.argv.slice(2)) },
  },
});
