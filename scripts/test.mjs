// Runs a suite of test/README.md by name, or else the main one.
//   node scripts/test.mjs [SUITE] [its arguments, or Vitest's]
import { spawnSync } from 'node:child_process';
import { PROJECTS } from '../vitest.config.mjs';
import { ROOT } from './lib/project.mjs';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];

/** @type {Map<string, string[]>} */
const SUITES = new Map([
  ...PROJECTS.map(
    (name) => /** @type {[string, string[]]} */ ([name, [...VITEST, `--project=${name}`]]),
  ),
  // These prepare something before they run their project,
  ['platforms', ['scripts/platforms.mjs']],
  ['demo', ['scripts/demo.mjs', 'test']],
  ['example', ['scripts/example-server.mjs', 'test']],
  ['example-web', ['scripts/example-web.mjs', 'test']],
  // and these are programs of their own.
  ['fuzz', ['test/assurance/fuzz/main.mjs']],
  ['mutation', ['test/assurance/mutation/main.mjs']],
  ['proof', ['test/assurance/proof/main.mjs']],
  ['soak', ['test/assurance/soak/main.mjs']],
]);

const words = process.argv.slice(2);
const suite = SUITES.get(words[0] ?? '');
const args = suite ? [...suite, ...words.slice(1)] : [...VITEST, ...words];
process.exitCode = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1;
