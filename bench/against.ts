// Builds another commit in a worktree, so that one run can alternate between it and this one.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inProject, ROOT, run } from '../scripts/lib/project.mjs';
import { availableSchemes, ours } from './contenders.js';
import { type Contender, type Estimate, estimate, type Operation, type Row } from './measure.js';

/** How many times as fast this code is as the other commit's. */
export interface Comparison {
  commit: string;
  rows: {
    scheme: string;
    implementation: string;
    speedUps: Partial<Record<Operation, Estimate>>;
  }[];
  /** Milliseconds from `import` to a first qTESLA-p-I key pair and signature, in a new process. */
  firstSignature: { ours: Estimate; theirs: Estimate };
}

export interface OtherCommit {
  readonly schemes: Awaited<ReturnType<typeof availableSchemes>>;
  readonly contenders: Contender[];
  /** Takes the other commit's rows out of `rows`. */
  compare(rows: Row[], rounds: number): Promise<{ rows: Row[]; against: Comparison }>;
  remove(): Promise<void>;
}

const FIRST_SIGNATURE = `
  const start = performance.now();
  const { qteslaP1 } = await import('qtesla');
  await qteslaP1.sign('hello', (await qteslaP1.generateKeyPair()).secretKey);
  console.log(String(performance.now() - start));`;

async function firstSignature(
  folder: string,
  rounds: number,
): Promise<Comparison['firstSignature']> {
  // A file, as under `node -e` Node has other modules loaded already.
  const program = '.cache/first-signature.mjs';
  for (const root of [ROOT, folder]) {
    mkdirSync(join(root, '.cache'), { recursive: true });
    writeFileSync(join(root, program), FIRST_SIGNATURE);
  }
  const sample = async (cwd: string): Promise<{ cost: number; calls: number }> => ({
    cost: Number(await run(process.execPath, [program], { cwd })),
    calls: 1,
  });
  const own = [];
  const theirs = [];
  for (let round = 0; round < rounds; round++) {
    own.push(await sample(ROOT));
    theirs.push(await sample(folder));
  }
  return { ours: estimate(own), theirs: estimate(theirs) };
}

function speedUps(own: Row, theirs: Row): Comparison['rows'][number]['speedUps'] {
  return Object.fromEntries(
    Object.entries(own.timings).map(([operation, { microseconds: now }]) => {
      const then = theirs.timings[operation as Operation]?.microseconds as Estimate;
      const spread = Math.hypot(now.spread ?? 0, then.spread ?? 0);
      return [operation, { mean: then.mean / now.mean, spread }];
    }),
  );
}

export async function buildCommit(name: string): Promise<OtherCommit> {
  const revision = ['rev-parse', '--short', '--verify', '--end-of-options', `${name}^{commit}`];
  const commit = await run('git', revision).then(
    (output) => output.trim(),
    () => Promise.reject(new Error('--against takes a commit of this repository')),
  );
  const folder = mkdtempSync(join(tmpdir(), 'qtesla-against-'));
  const remove = async (): Promise<void> => {
    rmSync(folder, { recursive: true, force: true });
    await run('git', ['worktree', 'prune']);
  };
  const suffix = ` at ${commit}`;
  try {
    console.error(`Building ${commit}...`);
    await run('git', ['worktree', 'add', '--detach', folder, commit]);
    symlinkSync(inProject('node_modules'), join(folder, 'node_modules'), 'junction');
    await run(process.execPath, ['scripts/build.mjs'], { cwd: folder });
    const entry = pathToFileURL(join(folder, 'dist/node/index.js')).href;
    const { qteslaP1, qteslaP3 } = (await import(entry)) as typeof import('qtesla');
    const schemes = await availableSchemes([qteslaP1, qteslaP3]);
    return {
      schemes,
      contenders: await Promise.all(
        schemes.map(([backend, scheme]) => ours([backend + suffix, scheme])),
      ),
      remove,
      async compare(all, rounds) {
        const own = all.filter(({ implementation }) => !implementation.endsWith(suffix));
        const rows = own.flatMap((row) => {
          const { scheme, implementation } = row;
          const theirs = all.find(
            (other) => other.scheme === scheme && other.implementation === implementation + suffix,
          );
          return theirs ? [{ scheme, implementation, speedUps: speedUps(row, theirs) }] : [];
        });
        return {
          rows: own,
          against: { commit, rows, firstSignature: await firstSignature(folder, rounds) },
        };
      },
    };
  } catch (error) {
    await remove();
    throw error;
  }
}
