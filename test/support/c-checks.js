// Builds and runs test/core/ for one back end.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect } from 'vitest';
import { run } from '../../scripts/lib/project.mjs';
import { DEBUG_FLAG, withObjects } from '../../scripts/lib/toolchain.mjs';
import { buildModule } from '../../scripts/lib/wasm.mjs';
import { flagsHere } from './source-builds.js';

/** Each source file of the checks, with its flags. */
export function units(backend, set) {
  // subject.c leaves most of the core's interface uncalled.
  const common = [`-DQTESLA_SET=${set}`, '-Wno-unused-function'];
  return [
    ['test/core/subject.c', '-DSUBJECT=candidate', ...common, ...flagsHere(backend)],
    ['csrc/shake.c', ...flagsHere(backend)],
    ['test/core/subject.c', '-DSUBJECT=reference', ...common, '-O1'],
    ['csrc/shake.c', '-O1'],
    ['test/core/main.c', ...common, '-O1'],
  ];
}

/** The same as a debug build, which also asserts every range that the kernels state. */
const debugUnits = (backend, set) => units(backend, set).map((unit) => [...unit, DEBUG_FLAG]);

/** Runs the debug build. `emulator` is a command to run the program under. */
export const runNatively = (compiler, backend, set, emulator = []) =>
  buildAndRun(compiler, debugUnits(backend, set), emulator);

/** Runs the code as it is released, without assertions. */
export const runReleased = (compiler, backend, set) =>
  buildAndRun(compiler, units(backend, set), []);

function buildAndRun(compiler, sources, emulator) {
  return withObjects(compiler, sources, async (objects, folder) => {
    const program = join(folder, 'checks');
    await run(compiler[0], [...compiler.slice(1), ...objects, '-o', program]);
    const [command, ...rest] = [...emulator, program];
    return run(command, rest);
  });
}

export async function runModule(module) {
  let output = '';
  const putchar = (code) => {
    output += String.fromCharCode(code);
  };
  (await WebAssembly.instantiate(module, { env: { putchar } })).instance.exports.run_checks();
  return output;
}

export async function runInWasm(emscripten, set) {
  return runModule(await buildModule(emscripten, debugUnits('simd128', set)));
}

export function expectAllPassed(output, set, { debug = true } = {}) {
  const lines = (word) => output.split('\n').filter((line) => line.startsWith(`${word} `));
  expect(lines('FAILED')).toEqual([]);
  expect(lines('passed')).toHaveLength(debug ? 64 : 54);

  const [algorithm, rate] = set === 1 ? ['shake128', 168] : ['shake256', 136];
  const expected = Array.from({ length: 2 * rate + 10 }, (_, length) => {
    const input = Uint8Array.from({ length }, (_, i) => i);
    return `shake ${createHash(algorithm, { outputLength: length }).update(input).digest('hex')}`;
  });
  expect(lines('shake')).toEqual(expected);
}
