// Models the Linux arm64 addon's Keccak and NTT on Arm's server cores. qemu lists the instructions
// that one call runs, and llvm-mca counts the cycles that they would take.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMPILE_FLAGS } from '../scripts/lib/addon.mjs';
import { releaseCompiler } from '../scripts/lib/prebuilds.mjs';
import { findProgram, run } from '../scripts/lib/project.mjs';
import { BACKEND_FLAGS, withObjects } from '../scripts/lib/toolchain.mjs';
import { table } from './tables.js';

const TOOLS = ['aarch64-linux-gnu-gcc', 'qemu-aarch64', 'llvm-objdump-19', 'llvm-mca-19'] as const;
const [LINKER, QEMU, OBJDUMP, MCA] = TOOLS;
const PACKAGES = 'gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user llvm-19';

const CORES = ['N1', 'V1', 'V2'];

/** The functions that model.c calls, with how many inputs each deals with. */
const KERNELS = [
  { symbol: 'permute', title: 'Keccak, one state', inputs: 1 },
  { symbol: 'permute_lanes', title: 'Keccak in lanes, for each state', inputs: 2 },
  { symbol: 'ntt', title: 'p-I NTT', inputs: 1 },
  { symbol: 'multiply', title: 'p-I product and inverse NTT', inputs: 1 },
];

interface Instruction {
  inFunction: string;
  text: string;
}

/** The program's instructions, in the order in which they run. */
async function trace(program: string): Promise<Instruction[]> {
  const listing = await run(OBJDUMP, ['-d', '--no-show-raw-insn', program]);
  const instructions = new Map<number, Instruction>();
  let inFunction = '';
  for (const [, name, address, text = ''] of listing.matchAll(/^\w+ <(.+)>:$|^ +(\w+):\s+(.+)/gm)) {
    if (name) inFunction = name;
    // llvm-mca follows no branch, so any target will do.
    else
      instructions.set(Number(`0x${address}`), {
        inFunction,
        text: text.replace(/0x\w+ <.*/, '0'),
      });
  }
  const log = `${program}.log`;
  await run(QEMU, ['-singlestep', '-d', 'exec,nochain', '-D', log, program]);
  return [...readFileSync(log, 'utf8').matchAll(/^Trace .*?\[\w+\/(\w+)/gm)].map(([, address]) => {
    const instruction = instructions.get(Number(`0x${address}`));
    if (!instruction) throw new Error(`${OBJDUMP} shows no instruction at ${address}`);
    return instruction;
  });
}

/** All that runs from the function's entry until it returns to `main`. */
function callOf(symbol: string, instructions: Instruction[]): string[] {
  const start = instructions.findIndex(({ inFunction }) => inFunction === symbol);
  if (start < 0) throw new Error(`model.c never calls ${symbol}`);
  const end = instructions.findIndex(({ inFunction }, i) => i > start && inFunction === 'main');
  return instructions.slice(start, end).map(({ text }) => text);
}

async function cycles(file: string, core: string): Promise<number> {
  const report = await run(MCA, [
    ...['-mtriple=aarch64', `-mcpu=neoverse-${core.toLowerCase()}`, '-iterations=1'],
    ...['-all-views=false', '-summary-view', file],
  ]);
  return Number(report.match(/^Total Cycles: +(\d+)/m)?.[1]);
}

export async function modelArm(): Promise<void> {
  const absent = TOOLS.find((name) => !findProgram(name));
  if (absent) throw new Error(`--model needs ${absent}. On Debian: apt-get install ${PACKAGES}`);
  const compiler = await releaseCompiler({
    platform: 'linux',
    arch: 'arm64',
    triple: 'aarch64-linux-gnu',
  });
  const unit = ['bench/model.c', '-DQTESLA_SET=1', '-Wno-unused-function', ...BACKEND_FLAGS.neon];
  const rows = await withObjects(
    [...compiler, ...COMPILE_FLAGS],
    [unit],
    async (objects, folder) => {
      const [program, file] = [join(folder, 'model'), join(folder, 'call.s')];
      await run(LINKER, ['-static', ...objects, '-o', program]);
      const instructions = await trace(program);
      const lines: string[][] = [];
      for (const { symbol, title, inputs } of KERNELS) {
        const call = callOf(symbol, instructions);
        writeFileSync(file, call.join('\n'));
        const counts = [
          call.length,
          ...(await Promise.all(CORES.map((core) => cycles(file, core)))),
        ];
        lines.push([
          title,
          ...counts.map((count) => Math.round(count / inputs).toLocaleString('en')),
        ]);
      }
      return lines;
    },
  );
  const heading = [
    'Modelled, not measured',
    'Instructions',
    ...CORES.map((core) => `Cycles, Neoverse ${core}`),
  ];
  console.log(table(heading, rows, 1));
}
