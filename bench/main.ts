import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { measureLeakage } from '../test/assurance/timing/leakage.js';
import { buildCommit, type OtherCommit } from './against.js';
import { matching, portableContenders } from './contenders.js';
import { measureCosts } from './costs.js';
import { redrawDocs } from './docs.js';
import { measureKernels } from './kernels.js';
import { measureLoad } from './load.js';
import { measureManyKeys } from './many-keys.js';
import { measure } from './measure.js';
import { modelArm } from './model.js';
import { blockTime, nodeContenders } from './node-crypto.js';
import { buildOpenMp } from './openmp.js';
import { Peers } from './peers.js';
import { type Run, report } from './tables.js';

const HELP = `npm run bench -- [options]

  --rounds N       turns of 4 ms that each case gets (default 60)
  --only PATTERN   the contenders whose scheme and implementation match, such as "p-I wasm"
  --peer COMMAND   alternate with a program that prints its own timings; may be repeated
  --against COMMIT build that commit too, alternate with it, and give the ratios
  --features       also time hybrids, tokens, manifests and the command
  --keys           also time verifying under many keys
  --kernels        only time each kernel of the C core
  --model          only model Keccak and the NTT on Arm's server cores, with llvm-mca
  --costs          also time start-up and a 100 MB message
  --load           also time batches, threads, the event loop and a 5 GiB stream (minutes)
  --openmp         also time threads inside one operation, in C
  --browser        also run in Chromium and Firefox
  --leakage N      only look for timing leaks, with N measurements of each case
  --json [FILE]    write the figures to a file, or to standard output in place of the tables
  --docs           redraw docs/performance.md, its chart and the README's table from the stored
                   runs; with --check, fail if they would change`;

/** A peer's turn is a whole process, so it comes less often. */
const PEER_EVERY = 4;

function readOptions() {
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      rounds: { type: 'string', default: '60' },
      only: { type: 'string', default: '' },
      against: { type: 'string' },
      leakage: { type: 'string' },
      peer: { type: 'string', multiple: true, default: [] },
      ...{
        costs: flag,
        features: flag,
        keys: flag,
        kernels: flag,
        load: flag,
        model: flag,
        openmp: flag,
        browser: flag,
        json: flag,
        docs: flag,
        check: flag,
        help: flag,
      },
    },
  });
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 2)
    throw new Error('--rounds takes a whole number from 2 up');
  if (values.leakage !== undefined && !/^[1-9]\d{3,}$/.test(values.leakage))
    throw new Error('--leakage takes a whole number from 1000 up');
  if (positionals.length > (values.json ? 1 : 0))
    throw new Error(`Unexpected argument.\n\n${HELP}`);
  return { ...values, rounds, file: positionals[0] };
}

async function* runs(
  options: ReturnType<typeof readOptions>,
  other?: OtherCommit,
): AsyncGenerator<Run> {
  const { rounds, only } = options;
  const cpu = cpus()[0]?.model.trim() ?? process.arch;
  const contenders = matching(
    [...(await portableContenders()), ...nodeContenders(), ...(other?.contenders ?? [])],
    only,
  );
  if (contenders.length === 0) throw new Error('--only matches no contender');
  console.error(`Timing ${contenders.length} contenders over ${rounds} rounds...`);

  const peers = new Peers([...options.peer, ...(options.openmp ? await buildOpenMp() : [])]);
  const afterRound = async (round: number): Promise<void> => {
    if (round % PEER_EVERY === 0) await peers.takeTurns();
  };
  const rows = [
    ...(await measure(contenders, { rounds, yardstick: blockTime, afterRound })),
    ...peers.rows(),
  ];
  // Peers' rows go beside the others of their scheme.
  const schemes = [...new Set(rows.map((row) => row.scheme))];
  rows.sort((a, b) => schemes.indexOf(a.scheme) - schemes.indexOf(b.scheme));
  const compared = await other?.compare(rows, rounds);
  const features = options.features && {
    features: await (await import('./features.js')).measureFeatures(),
  };
  const keys = options.keys && { keys: await measureManyKeys(other?.schemes) };
  const costs = options.costs && { costs: await measureCosts() };
  const load = options.load && { load: await measureLoad(only) };
  yield {
    engine: `Node ${process.versions.node}`,
    cpu,
    rounds,
    rows,
    ...compared,
    ...features,
    ...keys,
    ...costs,
    ...load,
  };

  if (!options.browser) return;
  const { inBrowsers } = await import('./browsers.js');
  for await (const result of inBrowsers(rounds, only)) yield { ...result, cpu, rounds };
}

export async function main(): Promise<void> {
  const options = readOptions();
  if (options.help) return console.log(HELP);
  if (options.docs) return redrawDocs();
  if (options.kernels) return measureKernels(options.only);
  if (options.model) return modelArm();
  if (options.leakage) return measureLeakage(Number(options.leakage), options.only);

  const results: Run[] = [];
  const other = options.against === undefined ? undefined : await buildCommit(options.against);
  try {
    for await (const run of runs(options, other)) {
      if (!options.json || options.file) console.log(report(run));
      results.push(run);
    }
  } finally {
    await other?.remove();
  }
  if (!options.json) return;
  const shorten = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  const json = `${JSON.stringify(results, shorten)}\n`;
  if (options.file) writeFileSync(resolve(process.env.INIT_CWD ?? '.', options.file), json);
  else process.stdout.write(json);
}
