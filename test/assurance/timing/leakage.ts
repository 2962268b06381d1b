// Looks for timing leaks in the machine code that really runs: V8's for WebAssembly, and the addon's.
import { randomFillSync, randomInt } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import type { BackendName, Scheme } from 'qtesla';
import { availableSchemes } from '../../../bench/contenders.js';
import { table } from '../../../bench/tables.js';
import { compileAddon } from '../../../scripts/lib/addon.mjs';
import { stemOf } from '../../../scripts/lib/manifest.mjs';
import { inProject } from '../../../scripts/lib/project.mjs';
import { BACKEND_FLAGS, findCompiler, findEmscripten } from '../../../scripts/lib/toolchain.mjs';
import { buildModule } from '../../../scripts/lib/wasm.mjs';
import {
  type Arena,
  addonArena,
  Field,
  Operation,
  wasmArena,
} from '../../../src/backends/arena.js';
import { type Experiment, largestT } from './dudect.js';

const THRESHOLD = 4.5;

/** In the order of leakage.c. The last must be caught. */
const KERNELS = ['Keccak', 'Gauss, weight', 'y, NTT, bounds', 'planted leak'];
const KERNEL_INPUT_BYTES = 8192;
const KERNEL_SOURCE = 'test/assurance/timing/leakage.c';

/** After s and the e_i, a secret key has seed_a, seed_y and g. */
const KEY_TAIL_BYTES = 104;

interface Vectors {
  keySeed: string;
  sign: { message: string; random: string; attempts: number }[];
}

const setOf = (scheme: Scheme): number => (scheme.name === 'qTESLA-p-I' ? 1 : 3);
const fromHex = (text: string): Uint8Array => Buffer.from(text, 'hex');

const openModule = (bytes: Uint8Array<ArrayBuffer>): Arena =>
  wasmArena(new WebAssembly.Instance(new WebAssembly.Module(bytes)));

function openAddon(file: string, backend: BackendName, set: number): Arena {
  const loaded = { exports: {} };
  process.dlopen(loaded, file);
  return addonArena(loaded.exports, backend, set);
}

function openShipped(backend: BackendName, set: number): Arena {
  return backend.startsWith('native')
    ? openAddon(`${stemOf(process.platform, process.arch)}.node`, backend, set)
    : openModule(readFileSync(inProject(`wasm/p${set}${backend.slice('wasm'.length)}.wasm`)));
}

let kernelAddon: string | undefined;

async function openKernels(backend: BackendName, set: number): Promise<Arena> {
  const [compiler, emscripten] = [findCompiler(), findEmscripten()];
  if (!compiler || !emscripten) throw new Error('--leakage needs a C compiler and Emscripten');
  if (!backend.startsWith('native')) {
    const flags = BACKEND_FLAGS[backend === 'wasm' ? 'portable' : 'simd128'];
    const kernels = [KERNEL_SOURCE, `-DQTESLA_SET=${set}`, '-Wno-unused-function', ...flags];
    return openModule(await buildModule(emscripten, [kernels, ['csrc/shake.c', ...flags]]));
  }
  if (!kernelAddon) {
    kernelAddon = inProject(`bench/.out/leakage-${process.pid}.node`);
    const { platform, arch } = process;
    writeFileSync(kernelAddon, await compileAddon(compiler, platform, arch, KERNEL_SOURCE));
  }
  return openAddon(kernelAddon, backend, set);
}

/** Zeros against random bytes. */
function kernelExperiment({ memory, call }: Arena, kernel: number): Experiment {
  const noise = randomFillSync(new Uint8Array(1 << 22));
  const random = (): Uint8Array =>
    noise.subarray(randomInt(noise.length - KERNEL_INPUT_BYTES)).subarray(0, KERNEL_INPUT_BYTES);
  const input = memory.subarray(0, KERNEL_INPUT_BYTES);
  input.set(random());
  if (call(kernel, 1) !== 0) throw new Error(`leakage.c has no kernel ${kernel}`);
  return { input, fixed: new Uint8Array(input.length), random, run: () => call(kernel, 0) };
}

/**
 * One key's s and e against other keys', with the rest held equal. Only those are used with which the
 * first attempt is accepted, so every public verdict is the same.
 */
async function signingExperiment({ memory, call }: Arena, scheme: Scheme): Promise<Experiment> {
  const stored = JSON.parse(readFileSync(inProject('test/vectors/boundary.json'), 'utf8'));
  const { keySeed, sign } = stored[scheme.name] as Vectors;
  const vector = sign.find(({ attempts }) => attempts === 1) as Vectors['sign'][number];
  const field = (name: number): Uint8Array => memory.subarray(call(Operation.fieldOffset, name));

  const { secretKey } = await scheme.generateKeyPair({ seed: fromHex(keySeed) });
  field(Field.secretKey).set(secretKey);
  call(Operation.prepareSigner, 0);
  field(Field.seeds).set(fromHex(vector.random));
  field(Field.digests).set(await scheme.digest(fromHex(vector.message)));

  const fixed = secretKey.subarray(0, -KEY_TAIL_BYTES);
  const input = field(Field.secretKey).subarray(0, fixed.length);
  const run = (): number => call(Operation.sign, 1);
  const challengeWith = (secrets: Uint8Array): string => {
    input.set(secrets);
    if (run() !== 0) throw new Error('signing failed');
    return field(Field.signatures).subarray(0, scheme.lengths.signature).subarray(-32).join();
  };
  const firstChallenge = challengeWith(fixed);
  const others: Uint8Array[] = [];
  while (others.length < 500) {
    const secrets = (await scheme.generateKeyPair()).secretKey.subarray(0, fixed.length);
    if (challengeWith(secrets) === firstChallenge) others.push(secrets);
  }
  return { input, fixed, run, random: () => others[randomInt(others.length)] as Uint8Array };
}

/** Prints each |t|, and throws if one shows a leak or misses the planted one. */
export async function measureLeakage(measurements: number, only: string): Promise<void> {
  const rows: string[][] = [];
  let passed = true;
  for (const [backend, scheme] of await availableSchemes()) {
    if (!new RegExp(only, 'i').test(`${scheme.name} ${backend}`)) continue;
    console.error(`Timing ${scheme.name} on ${backend}...`);
    const kernels = await openKernels(backend, setOf(scheme));
    const ts = [
      largestT(await signingExperiment(openShipped(backend, setOf(scheme)), scheme), measurements),
      ...KERNELS.map((_, kernel) => largestT(kernelExperiment(kernels, kernel), measurements)),
    ];
    passed &&= ts.every((t, i) => (i < KERNELS.length ? t < THRESHOLD : t >= THRESHOLD));
    rows.push([scheme.name, backend, ...ts.map((t) => t.toFixed(1))]);
  }
  if (rows.length === 0) throw new Error('--only matches no back end');
  console.log(table(['Largest t', '', 'signing', ...KERNELS], rows));
  if (!passed)
    throw new Error(`Each should be under ${THRESHOLD}, and the planted leak's over it.`);
}
