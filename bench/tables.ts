// A run's figures, and their tables in Markdown that lines up in a terminal too.
import type { Comparison } from './against.js';
import type { Costs } from './costs.js';
import type { Figure } from './features/figure.js';
import type { Load } from './load.js';
import type { ManyKeys } from './many-keys.js';
import { type Estimate, OPERATIONS, type Row, type Timing } from './measure.js';

export interface Run {
  engine: string;
  cpu: string;
  rounds: number;
  rows: Row[];
  costs?: Costs[];
  load?: Load;
  keys?: ManyKeys;
  against?: Comparison;
  features?: Figure[];
}

const number = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

function cell(value: Estimate | undefined): string {
  if (!value) return '';
  const spread = value.spread === undefined ? '' : ` ±${Math.ceil(value.spread * 100)}%`;
  return number(value.mean) + spread;
}

/** The first `names` columns are aligned left, and the figures after them right. */
export function table(heading: string[], rows: string[][], names = 2): string {
  const widths = heading.map((title, i) =>
    Math.max(title.length, ...rows.map((row) => row[i]?.length ?? 0)),
  );
  const line = (cells: string[]): string => {
    const padded = cells.map((text, i) => text[i < names ? 'padEnd' : 'padStart'](widths[i] ?? 0));
    return `| ${padded.join(' | ')} |`;
  };
  const rule = widths.map((width, i) => '-'.repeat(width - 1) + (i < names ? '-' : ':'));
  return [heading, rule, ...rows].map(line).join('\n');
}

export function timingTable(rows: Row[], unit: keyof Timing): string {
  const withSizes = unit === 'microseconds' && rows.some((row) => row.signatureBytes);
  const operations = OPERATIONS.filter((operation) => rows.some((row) => row.timings[operation]));
  const sizes = (row: Row): string[] =>
    [row.publicKeyBytes, row.signatureBytes].map((bytes) => bytes?.toLocaleString('en') ?? '');
  return table(
    [
      unit === 'blocks' ? 'Blocks' : 'Microseconds',
      '',
      ...operations,
      ...(withSizes ? ['public key', 'signature'] : []),
    ],
    rows.map((row) => [
      row.scheme,
      row.implementation,
      ...operations.map((operation) => cell(row.timings[operation]?.[unit])),
      ...(withSizes ? sizes(row) : []),
    ]),
  );
}

const HEADLINE_SETS = ['qTESLA-p-I', 'qTESLA-p-III'];
const HEADLINE_ROWS = [
  ['This package, native AVX-512', 'native-avx512', HEADLINE_SETS],
  ['This package, native AVX2', 'native-avx2', HEADLINE_SETS],
  ['This package, WebAssembly SIMD', 'wasm-simd', HEADLINE_SETS],
  ["The authors' AVX2 assembly", "authors' AVX2", HEADLINE_SETS],
  ['ML-DSA-44 and -65, AVX2 in C', 'pq-crystals AVX2', ['ML-DSA-44', 'ML-DSA-65']],
  ['ML-DSA-44 and -65, WebAssembly', 'liboqs-js', ['ML-DSA-44', 'ML-DSA-65']],
] as const;

/** A contender's mean in microseconds: with a prepared key, if it has those. */
export function bestTime(row: Row, operation: 'sign' | 'verify'): number {
  const timing = row.timings[`prepared ${operation}`] ?? row.timings[operation];
  return timing?.microseconds.mean ?? 0;
}

/** The README's summary of the main table: `sign` and `verify`, with a raw key that was used before. */
export function headlineTable(rows: Row[]): string {
  const times = (implementation: string, scheme: string): string => {
    const row = rows.find((r) => r.implementation === implementation && r.scheme === scheme);
    if (!row) throw new Error(`The README needs ${scheme} on ${implementation} in the stored run.`);
    const { sign, verify } = row.timings;
    return [sign, verify].map((timing) => Math.round(timing?.microseconds.mean ?? 0)).join(' / ');
  };
  return table(
    ['Sign / verify, in µs', ...HEADLINE_SETS],
    HEADLINE_ROWS.map(([label, implementation, schemes]) => [
      label,
      ...schemes.map((scheme) => times(implementation, scheme)),
    ]),
    1,
  );
}

export function costTable(costs: Costs[]): string {
  return table(
    ['Scheme', 'Back end', 'import to first verify, ms', '100 MB hash, × node:crypto'],
    costs.map((cost) => [cost.scheme, cost.implementation, cell(cost.startUp), cell(cost.hashing)]),
  );
}

export function throughputTable({ throughput }: Load): string {
  return table(
    ['Microseconds an item', '', ...Object.keys(throughput[0]?.ways ?? {})],
    throughput.map((row) => [
      `${row.scheme} ${row.operation}`,
      row.implementation,
      ...Object.values(row.ways).map(cell),
    ]),
  );
}

export function delayTable({ delays, streamMemory, tenfold }: Load): string {
  const rows = delays.map((row) => [
    row.scheme,
    row.implementation,
    ...Object.values(row.delays).map((ms) => ms.toFixed(1)),
  ]);
  return `${table(['Event-loop delay, p99 ms', '', ...Object.keys(delays[0]?.delays ?? {})], rows)}

Signing a 5 GiB stream added ${streamMemory.toFixed(0)} MB of resident memory, and its digest equalled \`node:crypto\`'s.
A batch of 20,000 signatures took ${tenfold.toFixed(1)} times as long as one of 2,000.`;
}

export function comparisonTable({ commit, rows, firstSignature }: Comparison): string {
  const { ours, theirs } = firstSignature;
  const speedUps = table(
    [`× the speed of ${commit}`, '', ...OPERATIONS],
    rows.map((row) => [
      row.scheme,
      row.implementation,
      ...OPERATIONS.map((operation) => cell(row.speedUps[operation])),
    ]),
  );
  return `${speedUps}

From \`import\` to a first qTESLA-p-I key pair and signature, a new process takes ${cell(ours)} ms, against ${cell(theirs)}.`;
}

/** The peers have no batches and remember no keys, so their `verify` stands in the loop's column. */
export function manyKeysTables({ speeds, growth }: ManyKeys, run?: Run): string {
  const ways = Object.keys(speeds[0]?.ways ?? {});
  const peers = (run?.rows ?? []).filter(
    ({ timings }) => timings.verify && !timings['new-key verify'],
  );
  const titles = ways.map((way) => (way === 'other' ? `loop at ${run?.against?.commit}` : way));
  const times = table(
    ['Microseconds a signature', '', ...titles],
    [
      ...speeds.map((row) => [
        row.scheme,
        row.implementation,
        ...Object.values(row.ways).map(cell),
      ]),
      ...peers.map(({ scheme, implementation, timings }) => [
        scheme,
        implementation,
        ...ways.map((way) => (way === 'loop' ? cell(timings.verify?.microseconds) : '')),
      ]),
    ],
  );
  const sizes = table(
    ['qTESLA-p-I, 20,000 keys', 'Items', 'Time, × that of a tenth', 'Added memory, MB'],
    growth.map((row) => [row.way, ...[row.items, row.tenfold, row.megabytes].map(number)]),
    1,
  );
  return `${times}\n\n${sizes}`;
}

export function featureTable(figures: Figure[]): string {
  return table(
    ['', 'Measured'],
    figures.map(({ what, value, unit }) => [what, `${number(value)} ${unit}`]),
  );
}

export const caption = ({ engine, cpu, rounds }: Run): string =>
  `${engine} on ${cpu}, ${rounds} rounds.`;

export function report(run: Run): string {
  const inBlocks = run.rows.some((row) => Object.values(row.timings)[0]?.blocks);
  const parts = [
    `${caption(run)} Means with 95% intervals; sizes in bytes.`,
    timingTable(run.rows, 'microseconds'),
    inBlocks && "A block is node:crypto's time for one SHAKE128 block.",
    inBlocks && timingTable(run.rows, 'blocks'),
    run.against && comparisonTable(run.against),
    run.features && featureTable(run.features),
    run.keys && manyKeysTables(run.keys, run),
    run.costs && costTable(run.costs),
    run.load && throughputTable(run.load),
    run.load && delayTable(run.load),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
