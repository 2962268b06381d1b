// Checks the C: its format, clang-tidy's findings, and no warning from gcc or clang on any back end
// that this machine's compilers target. Each file of the core must also compile on its own, so that
// it includes what it uses. --write formats it instead.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { devNull } from 'node:os';
import { basename } from 'node:path';
import { finish, inParallel, inProject, run } from './lib/project.mjs';
import {
  BACKEND_FLAGS,
  COMMON_FLAGS,
  DEBUG_FLAG,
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
const native = NATIVE_BACKENDS[process.arch] ?? [];
const backends = [BACKEND_FLAGS.portable, ...native.map((name) => BACKEND_FLAGS[name])];
const units = [
  ...backends.flatMap((flags) => [
    ...SETS.map((set) => ['csrc/bindings/arena.c', `-DQTESLA_SET=${set}`, ...flags]),
    ['csrc/shake.c', ...flags],
  ]),
  ['csrc/bindings/addon.c', '-isystem', headers],
];

/** These are for another target, or are parts of keccak.h. */
const NOT_ALONE = /\/(addon\.c|windows\.c|wasm\.c|keccak_(rounds|staggered)\.h)$/;

/**
 * The flags with which a file must compile on its own, if this machine can check it.
 * @param {string} path
 */
function flagsAlone(path) {
  if (!path.startsWith('csrc/') || NOT_ALONE.test(path)) return undefined;
  if (!path.startsWith('csrc/simd/')) return BACKEND_FLAGS.portable;
  const name = basename(path, '.h');
  const backend = name in BACKEND_FLAGS ? native.find((other) => other === name) : native.at(-1);
  return backend && BACKEND_FLAGS[backend];
}

/**
 * As a debug build, which checks the assertions too. Alone, a file leaves static functions unused
 * or undefined.
 * @param {string} path
 */
async function compileAlone(path) {
  const flags = flagsAlone(path);
  if (!flags) return;
  await run('clang', [
    ...[...COMMON_FLAGS, ...flags, DEBUG_FLAG, '-DQTESLA_SET=1', '-fsyntax-only', '-Werror'],
    ...['-Wno-unused-function', '-Wno-undefined-internal', '-Wno-unneeded-internal-declaration'],
    ...['-include', path, '-xc', devNull],
  ]);
}

await finish(async () => {
  if (process.argv.includes('--write')) return run('clang-format', ['-i', ...sources]);
  await run('clang-format', ['--dry-run', '--Werror', ...sources]);
  await inParallel(sources, compileAlone);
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
