// How the C is compiled for each back end.
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findProgram, inParallel, inProject, run } from './project.mjs';

export const SETS = [1, 3];

export const COMMON_FLAGS = ['-std=c11', '-O3', '-Wall', '-Wextra', '-Wconversion', '-Wshadow'];

const AVX2 = ['-mavx2', '-mbmi', '-mbmi2'];
const AVX512 = [...AVX2, '-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl'];
/** Browsers download this one. -Os saves a tenth of it, and the C unrolls its hot loops itself. */
const SIMD128 = ['-mcpu=mvp', '-msimd128', '-mbulk-memory', '-Os'];

/**
 * The vector back ends, best first. Each has its header, csrc/simd/NAME.h. A native one's flags
 * must ask no more of the CPU than csrc/bindings/cpu.h checks.
 */
const INSTRUCTION_SETS = {
  avx512: { arch: 'x64', vectorBytes: 64, flags: [...AVX512, '-DKECCAK_IN_VECTOR_REGISTERS'] },
  avx2: { arch: 'x64', vectorBytes: 32, flags: AVX2 },
  neon: { arch: 'arm64', vectorBytes: 16, flags: [] },
  simd128: { arch: 'wasm', vectorBytes: 16, flags: SIMD128 },
};

/** @typedef {keyof typeof INSTRUCTION_SETS} VectorBackend */
const VECTOR_BACKENDS = /** @type {VectorBackend[]} */ (Object.keys(INSTRUCTION_SETS));

/** @param {VectorBackend} name */
function flagsOf(name) {
  const { vectorBytes, flags } = INSTRUCTION_SETS[name];
  return [`-DBACKEND=${name}`, `-DVECTOR_BYTES=${vectorBytes}`, ...flags];
}

export const BACKEND_FLAGS = /** @type {Record<VectorBackend | 'portable', string[]>} */ (
  Object.fromEntries([...VECTOR_BACKENDS.map((name) => [name, flagsOf(name)]), ['portable', []]])
);

/** @param {string} arch */
const backendsOf = (arch) => VECTOR_BACKENDS.filter((name) => INSTRUCTION_SETS[name].arch === arch);

/** @type {Record<string, VectorBackend[] | undefined>} */
export const NATIVE_BACKENDS = { x64: backendsOf('x64'), arm64: backendsOf('arm64') };

/** Asserts the ranges that the C states: see csrc/debug.h. For tests only. */
export const DEBUG_FLAG = '-DQTESLA_DEBUG';

/** The C compiler, as a program and its first arguments. `CC` overrides the PATH's. */
export function findCompiler() {
  if (process.env.CC?.trim()) return process.env.CC.trim().split(/\s+/);
  const program = findProgram('cc', 'clang', 'gcc');
  return program ? [program] : undefined;
}

/** Debian's wasm2c is too old for SIMD. */
export const WABT_VERSION = '1.0.39';

export const EMSCRIPTEN_VERSION = '4.0.9';

/** Emscripten's compiler and linker: from `EMCC`, from where .ci/run puts them, or the PATH's. */
export function findEmscripten() {
  const emcc = [
    process.env.EMCC,
    inProject('.cache/emscripten/bin/emcc'),
    findProgram('emcc'),
  ].find((path) => path && existsSync(path));
  if (!emcc) return undefined;
  // Beside emcc in a conda environment; one folder over in an emsdk.
  const linker = [
    join(dirname(emcc), 'wasm-ld'),
    join(realpathSync(emcc), '../../bin/wasm-ld'),
  ].find(existsSync);
  return linker ? { emcc, linker } : undefined;
}

/**
 * Compiles units in a temporary folder, and hands the objects to `link` while they last.
 * @template T
 * @param {string[]} compiler A program and the arguments common to all units.
 * @param {string[][]} units Each a source file and its own flags.
 * @param {(objects: string[], folder: string) => Promise<T>} link
 */
export async function withObjects([program = 'cc', ...flags], units, link) {
  // A command such as `ccache cc` goes on up to its first flag.
  const words = [...flags, '-'].findIndex((argument) => argument.startsWith('-'));
  const folder = mkdtempSync(join(tmpdir(), 'qtesla-'));
  try {
    const objects = await inParallel(units, async (unit, index) => {
      const object = join(folder, `${index}.o`);
      await run(program, [
        ...flags.slice(0, words),
        ...COMMON_FLAGS,
        ...flags.slice(words),
        '-c',
        ...unit,
        '-o',
        object,
      ]);
      return object;
    });
    return await link(objects, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
