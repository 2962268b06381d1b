// The parts of `npm test` that judge the mutants. Each has the `sets` to try and their back ends,
// the `folders` to copy, and `firstFailure`, which builds the copy and throws if it can't.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inProject, run } from '../../../scripts/lib/project.mjs';
import {
  BACKEND_FLAGS,
  findCompiler,
  findEmscripten,
  NATIVE_BACKENDS,
  SETS,
} from '../../../scripts/lib/toolchain.mjs';
import { runModule, units } from '../../support/c-checks.js';
import { obstacleToSource } from '../../support/source-builds.js';
import { bundleForNode, PACKAGE_SOURCES } from '../faults/plant.js';
import { objectsOf } from './objects.mjs';

const [compiler, emscripten] = [findCompiler(), findEmscripten()];
const native = (NATIVE_BACKENDS[process.arch] ?? []).filter((name) => !obstacleToSource(name));
if (!compiler || !emscripten || native.length === 0) {
  throw new Error('Mutation needs a C compiler, Emscripten, and a CPU that runs the addon');
}

export const RUNNABLE = ['portable', 'simd128', ...native];

async function linkModule(moduleUnits, copy, file) {
  const libc = ['csrc/bindings/wasm_libc.c', '-ffreestanding'];
  const objects = await objectsOf([emscripten.emcc, '-mcpu=mvp'], [...moduleUnits, libc], copy);
  await run(emscripten.linker, ['--no-entry', '--stack-first', ...objects, '-o', file]);
}

/** Several times what the checks take. Unlike a timer, this does not depend on the load. */
const WITHIN_CPU_LIMIT = 'ulimit -c 0; ulimit -t 10; exec "$0"';

async function outputOfKernelChecks(copy, backend, set) {
  const program = join(copy.root, 'checks');
  if (backend === 'simd128') {
    await linkModule(units(backend, set), copy, program);
    return runModule(readFileSync(program));
  }
  const objects = await objectsOf(compiler, units(backend, set), copy);
  await run(compiler[0], [...compiler.slice(1), ...objects, '-o', program]);
  return run('sh', ['-c', WITHIN_CPU_LIMIT, program]).catch(({ message }) => {
    const signal = message.match(/SIG\w+/)?.[0];
    return `FAILED ${/SIGKILL|SIGXCPU/.test(signal) ? 'never ends' : `crashes (${signal})`}`;
  });
}

/** test/core/, as kernels.test.js runs it: one program with the portable core and a vector one. */
const kernels = {
  sets: SETS,
  backendFor: () => native.at(-1),
  folders: ['csrc', 'test/core'],
  async firstFailure(copy, backend, set) {
    return (await outputOfKernelChecks(copy, backend, set)).match(/^FAILED (\S+ \S+)/m)?.[1];
  },
};

async function firstFailedTest(root, files, names) {
  const report = join(root, 'report.json');
  const vitest = [
    inProject('node_modules/vitest/vitest.mjs'),
    'run',
    '--project=main',
    ...files,
    '-t',
    names,
  ];
  const options = ['--bail=1', '--pool=threads', '--maxWorkers=1', '--configLoader=native'];
  const output = ['--no-cache', '--reporter=json', `--outputFile=${report}`];
  await run(process.execPath, [...vitest, ...options, ...output], {
    cwd: root,
    timeout: 300_000,
  }).catch((error) => {
    if (!error.message.includes('(status 1)')) throw error;
  });
  const { numPassedTests, testResults } = JSON.parse(readFileSync(report, 'utf8'));
  const file = testResults.find(({ status }) => status === 'failed');
  if (!file && numPassedTests === 0) throw new Error(`no test is named like ${names}`);
  const test = file?.assertionResults.find(({ status }) => status === 'failed');
  return test?.title ?? (file && `${file.message.split('\n')[0]} (as the tests load)`);
}

/** Tests of the package, in these files and with names like `names(where)`. */
const throughPackage = (files, names) => ({
  folders: [
    ...[...PACKAGE_SOURCES, 'csrc', 'vitest.config.mjs'],
    ...['test/support', 'test/vectors', ...files],
  ],
  async firstFailure(copy, backend, set) {
    const simd = backend === 'simd128' ? '-simd' : '';
    if (backend) {
      const flags = BACKEND_FLAGS[backend];
      const core = ['csrc/bindings/wasm.c', `-DQTESLA_SET=${set}`, ...flags];
      const file = join(copy.root, `wasm/p${set}${simd}.wasm`);
      await linkModule([core, ['csrc/shake.c', ...flags]], copy, file);
    }
    await bundleForNode(copy.root);
    const where = `on wasm${simd} qTESLA-p-${set === 1 ? 'I' : 'III'} `;
    return firstFailedTest(copy.root, files, names(where));
  },
});

/** Tests that `onEveryBackend` names, for shared code: p-I on portable C and p-III on vectors. */
const onOneModule = (file, suite, test = '') => ({
  sets: SETS,
  backendFor: (set) => (set === 1 ? 'portable' : 'simd128'),
  ...throughPackage([file], (where) => `^${suite} ${where}${test}`),
});

export const SUITES = {
  kernels,
  boundary: onOneModule('test/scheme/known-answers.test.js', 'known answers', 'the boundary cases'),
  keyChecks: onOneModule('test/scheme/errors.test.js', 'key checks'),
  recentKeys: onOneModule('test/scheme/recent-keys.test.js', 'keys used before'),
  comparisons: onOneModule('test/scheme/bounds.test.js', 'comparisons'),
  lengths: {
    sets: [undefined],
    ...throughPackage(['test/scheme/bounds.test.js'], () => '^(?!comparisons)'),
  },
};
