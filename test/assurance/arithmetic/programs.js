// Builds and runs the C programs of this folder, from the sources as they are or with a fault.
import { join } from 'node:path';
import { findProgram, run } from '../../../scripts/lib/project.mjs';
import {
  BACKEND_FLAGS,
  COMMON_FLAGS,
  findCompiler,
  NATIVE_BACKENDS,
} from '../../../scripts/lib/toolchain.mjs';
import { obstacles } from '../../support/backends.js';
import { withFaults } from '../faults/plant.js';

/** From the specification, not from csrc/. */
export const PARAMETERS = [
  { set: 1, n: 1024, k: 4, q: 343576577, L: 554, b: 19, d: 22, T: 78, W: 2 },
  { set: 3, n: 2048, k: 5, q: 856145921, L: 901, b: 21, d: 24, T: 111, W: 4 },
];

const compiler = findCompiler();

/** AVX2 or NEON, so that every machine of a family checks the same code. */
export const VECTOR = NATIVE_BACKENDS[process.arch]?.at(-1);

export const obstacle = !compiler
  ? 'no C compiler on the PATH'
  : !VECTOR
    ? `no vector back end for ${process.arch}`
    : obstacles[`native-${VECTOR}`];

const absent = ['clang', 'z3'].find((name) => !findProgram(name));
export const obstacleToProofs = absent ? `no ${absent} on the PATH` : obstacle;

const inCopy = (fault, use) =>
  withFaults(['csrc', 'test/core', 'test/assurance/arithmetic'], fault ? [fault] : [], use);

/** Resolves to the program's output for each argument. */
export function outputs(name, { set, backend = VECTOR, fault }, ...args) {
  return inCopy(fault, async (root) => {
    const [command, ...words] = compiler;
    const flags = [...COMMON_FLAGS, '-Wno-unused-function', ...BACKEND_FLAGS[backend]];
    const hashes = ['gauss', 'attempts'].includes(name) ? ['csrc/shake.c'] : [];
    const sources = [`-DQTESLA_SET=${set}`, `test/assurance/arithmetic/${name}.c`, ...hashes];
    await run(command, [...words, ...flags, ...sources, '-o', name], { cwd: root });
    const results = [];
    for (const argument of args) results.push((await run(join(root, name), [argument])).trim());
    return results;
  });
}

const TARGETS = { avx512: 'x86_64', avx2: 'x86_64', neon: 'aarch64', simd128: 'wasm32' };

/** Resolves to the program in LLVM's IR. Any machine can make that for any back end. */
export function irOf(name, { set, backend = 'portable', fault }) {
  const target = backend === 'portable' ? [] : [`--target=${TARGETS[backend]}`, '-ffreestanding'];
  const flags = [...target, ...BACKEND_FLAGS[backend], '-O1', '-S', '-emit-llvm', '-o', '-'];
  const source = [`-DQTESLA_SET=${set}`, `test/assurance/arithmetic/${name}.c`];
  return inCopy(fault, (cwd) => run('clang', [...flags, ...source], { cwd }));
}
