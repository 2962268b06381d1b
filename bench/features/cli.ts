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

function run(cwd: string, program: string, args: string[]): number {
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw error ?? new Error(`${args.join(' ')} failed: ${stderr}`);
  return (performance.now() - start) / 1000;
}

/** The least seconds of each job, over rounds in which they take turns. */
function compare<Name extends string>(jobs: Record<Name, () => number>): Record<Name, number> {
  const seconds = {} as Record<Name, number>;
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of Object.keys(jobs) as Name[]) {
      seconds[name] = Math.min(seconds[name] ?? Infinity, jobs[name]());
    }
  }
  return seconds;
}

function fill(folder: string, count: number, size: number): void {
  mkdirSync(folder);
  for (let i = 0; i < count; i++) {
    writeFileSync(join(folder, `${i}`), `${i}`);
    truncateSync(join(folder, `${i}`), size);
  }
}

function measureIn(cwd: string): Figure[] {
  const qtesla = (line: string): number => run(cwd, process.execPath, [CLI, ...line.split(' ')]);
  const sign = (folder: string) => () =>
    qtesla(`sign --key k.key --manifest ${folder}/M ${folder}`);
  qtesla('keygen --out k');
  fill(join(cwd, 'many'), 10_000, 1024);
  fill(join(cwd, 'large'), 1, 1e9);

  const { many, large, sha512sum } = compare({
    many: sign('many'),
    large: sign('large'),
    sha512sum: () => run(cwd, 'sha512sum', ['large/0']),
  });
  return [
    { what: 'Signing a manifest of 10,000 files of 1 KiB', value: many, unit: 's' },
    {
      what: "Speed of a 1 GB file's manifest over that of sha512sum",
      value: sha512sum / large,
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
