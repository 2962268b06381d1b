// Builds what the fuzzers run. `root` is the project, or a copy of it with faults.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { inProject, run } from '../../../scripts/lib/project.mjs';
import { NATIVE_BACKENDS, SETS, withObjects } from '../../../scripts/lib/toolchain.mjs';
import { flagsHere, obstacleToSource } from '../../support/source-builds.js';
import { ASAN_AND_UBSAN, CLANG, NOT_UNROLLED } from '../memory/sanitizers.mjs';

export const TOOLS = 'test/assurance/fuzz/tools';

/** Only the core guides the search, and by its edges alone: it has no magic numbers to find. */
const GUIDING = '-fsanitize-coverage=inline-8bit-counters,pc-table';

/** The portable code, then each vector back end whose source runs here. */
export function comparedBackends() {
  const vector = (NATIVE_BACKENDS[process.arch] ?? []).filter((name) => !obstacleToSource(name));
  if (vector.length === 0) throw new Error('No vector back end runs here to compare with.');
  return ['portable', ...vector];
}

function link([compiler, ...flags], units, program) {
  return withObjects([compiler, ...flags], units, async (objects) => {
    await run(compiler, [...flags, '-fsanitize=fuzzer', ...objects, '-o', program]);
    return program;
  });
}

export function buildCoreFuzzer(root, program, compiler = ASAN_AND_UBSAN) {
  const backends = comparedBackends();
  const list = `-DBACKENDS(X)=${backends.map((backend) => `X(${backend})`).join(' ')}`;
  const ofSet = (set) =>
    [
      ...backends.map((backend) => [
        'test/assurance/fuzz/core.c',
        GUIDING,
        ...NOT_UNROLLED,
        ...flagsHere(backend),
      ]),
      ['test/assurance/fuzz/targets.c', list, '-fno-sanitize=all'],
    ].map((unit) => [...unit, `-DQTESLA_SET=${set}`]);
  const units = [
    ...SETS.flatMap(ofSet),
    ...backends.map((backend) => ['csrc/shake.c', ...flagsHere(backend)]),
    ['test/assurance/fuzz/entry.c', list, '-fno-sanitize=all'],
  ];
  return link(
    compiler,
    units.map(([file, ...flags]) => [join(root, file), ...flags]),
    program,
  );
}

/** The schemes stay those of the built package, which the targets import too. */
const withoutCore = {
  name: 'without-core',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/(index|core)\.js$/ }, ({ path }) => ({
      path: new URL(path, import.meta.resolve('qtesla')).href,
      external: true,
    }));
  },
};

/** Writes a target's function, and what it calls in its entry, with a counter on each statement and branch. */
export async function instrument({ entry, name }, root, file) {
  const { outputFiles } = await build({
    stdin: {
      contents: `export { ${name} } from './${entry}.js'`,
      resolveDir: join(root, 'dist/node'),
    },
    bundle: true,
    format: 'esm',
    platform: 'node',
    plugins: [withoutCore],
    write: false,
  });
  // These run for every character and have no branch, so counters would only slow them.
  const code = outputFiles[0].text.replace(
    /^function (rangeMask|(anyBase64|base64|base64Url|digit|hex)Value)\(/gm,
    '/* istanbul ignore next */ $&',
  );
  const { createInstrumenter } = createRequire(inProject(TOOLS, 'package.json'))(
    'istanbul-lib-instrument',
  );
  writeFileSync(
    file,
    createInstrumenter({ esModules: true, preserveComments: true }).instrumentSync(code, entry),
  );
  return code;
}

export function buildBridge(program) {
  return link(CLANG, [['test/assurance/fuzz/bridge.c']], program);
}
