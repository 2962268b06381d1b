// Checks the C: its format, clang-tidy's findings, and no warning from gcc or clang on any back end
// that this machine's compilers target. --write formats it instead.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { finish, inParallel, inProject, run } from './lib/project.mjs';
import {
  BACKEND_FLAGS,
  COMMON_FLAGS,
  NATIVE_BACKENDS,
  SETS,
  withObjects,
} from './lib/toolchain.mjs';

const ownFiles = [
  'ls-files',
  '--cached',
  '--others',
  '--exclude-standard',
  '*.[ch]',
  ':!csrc/tables',
];
const sources = (await run('git', ownFiles))
  .trim()
  .split('\n')
  .filter((path) => existsSync(inProject(path)));

const headers = createRequire(import.meta.url)('node-api-headers').include_dir;
const backends = [
  BACKEND_FLAGS.portable,
  ...(NATIVE_BACKENDS[process.arch] ?? []).map((name) => BACKEND_FLAGS[name]),
];
const units = [
  ...backends.flatMap((flags) => [
    ...SETS.map((set) => ['csrc/bindings/arena.c', `-DQTESLA_SET=${set}`, ...flags]),
    ['csrc/shake.c', ...flags],
  ]),
  ['csrc/bindings/addon.c', '-isystem', headers],
];

await finish(async () => {
  if (process.argv.includes('--write')) return run('clang-format', ['-i', ...sources]);
  await run('clang-format', ['--dry-run', '--Werror', ...sources]);
  // Compiled in full, since some warnings come from the optimiser.
  for (const compiler of ['gcc', 'clang'])
    await withObjects([compiler, '-Werror'], units, async () => {});
  await inParallel(units, ([file = '', ...flags]) =>
    run('clang-tidy', ['--quiet', file, '--', ...COMMON_FLAGS, ...flags]),
  );
  console.log(
    `C: ${sources.length} files formatted; ${units.length} units clean under gcc, clang and clang-tidy`,
  );
});
