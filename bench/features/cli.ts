// The command's manifests, as whole processes: many small files, and a large one beside sha512sum.
// The large file is sparse, so no disk is measured.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Figure } from './figure.js';

/** npm runs the benchmark in the project's root. */
const CLI = resolve('dist/node/cli.js');
const ROUNDS = 2;
/** Linux only. Node's own maxRSS would count the memory of the parent that started the process. */
const REPORT_PEAK = `process.on('exit', () => console.error(
  require('node:fs').readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\\s*(\\d+)/)[1]));`;

interface Cost {
  seconds: number;
  mebibytes: number;
}

function run(cwd: string, program: string, args: string[]): Cost {
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw error ?? new Error(`${args.join(' ')} failed: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, mebibytes: Number(stderr) / 1024 };
}

/** The least time and most memory of each job, over rounds in which they take turns. */
function compare<Name extends string>(jobs: Record<Name, () => Cost>): Record<Name, Cost> {
  const costs = {} as Record<Name, Cost>;
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of Object.keys(jobs) as Name[]) {
      const cost = jobs[name]();
      const { seconds, mebibytes } = costs[name] ?? cost;
      costs[name] = {
        seconds: Math.min(seconds, cost.seconds),
        mebibytes: Math.max(mebibytes, cost.mebibytes),
      };
    }
  }
  return costs;
}

function fill(folder: string, count: number, size: number): void {
  mkdirSync(folder);
  for (let i = 0; i < count; i++) {
    writeFileSync(join(folder, `${i}`), `${i}`);
    truncateSync(join(folder, `${i}`), size);
  }
}

function measureIn(cwd: string): Figure[] {
  const qtesla = (line: string): Cost =>
    run(cwd, process.execPath, ['--require', './peak.cjs', CLI, ...line.split(' ')]);
  const sign = (folder: string) => () =>
    qtesla(`sign --key k.key --manifest ${folder}/M ${folder}`);
  writeFileSync(join(cwd, 'peak.cjs'), REPORT_PEAK);
  qtesla('keygen --out k');
  fill(join(cwd, 'many'), 10_000, 1024);
  fill(join(cwd, 'large'), 1, 1e9);

  const { many, large, sha512sum } = compare({
    many: sign('many'),
    large: sign('large'),
    sha512sum: () => run(cwd, 'sha512sum', ['large/0']),
  });
  return [
    { what: 'Signing a manifest of 10,000 files of 1 KiB', value: many.seconds, unit: 's' },
    { what: 'Peak memory for a manifest of a 1 GB file', value: large.mebibytes, unit: 'MiB' },
    {
      what: "Speed of a 1 GB file's manifest over that of sha512sum",
      value: sha512sum.seconds / large.seconds,
      unit: '×',
    },
  ];
}

export async function measure(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'qtesla-bench-'));
  try {
    return measureIn(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
