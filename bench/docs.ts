// Redraws the tables and the chart of docs/performance.md, and the README's table, from stored runs.
import { readFileSync } from 'node:fs';
import { emit, inProject } from '../scripts/lib/project.mjs';
import type { Row } from './measure.js';
import {
  bestTime,
  caption,
  costTable,
  delayTable,
  featureTable,
  headlineTable,
  manyKeysTables,
  type Run,
  throughputTable,
  timingTable,
} from './tables.js';

const COMMAND = 'npm run bench -- --docs';

const LABEL_WIDTH = 250;
const PANEL_WIDTH = 300;
const ROW_HEIGHT = 20;
const TOP = 56;

const escaped = (text: string): string => text.replace(/[<&]/g, (c) => `&#${c.charCodeAt(0)};`);

function colour({ scheme, implementation }: Row): string {
  if (/^(native|wasm)/.test(implementation)) return '#0b6e99';
  return scheme.startsWith('qTESLA') ? '#c9701a' : '#8a939b';
}

function panel(rows: Row[], operation: 'sign' | 'verify', left: number): string[] {
  const best = (row: Row): number => bestTime(row, operation);
  const scale = (PANEL_WIDTH - 70) / Math.max(...rows.map(best));
  return [
    `<text x="${left}" y="${TOP - 10}" font-weight="bold">${operation}, µs (shorter is faster)</text>`,
    ...rows.map((row, i) => {
      const [y, width] = [TOP + i * ROW_HEIGHT, Math.round(best(row) * scale) + 1];
      const bar = `<rect x="${left}" y="${y}" width="${width}" height="14" fill="${colour(row)}"/>`;
      return `${bar}<text x="${left + width + 5}" y="${y + 11}">${Math.round(best(row))}</text>`;
    }),
  ];
}

function chart(run: Run): string {
  const { rows } = run;
  const [width, height] = [LABEL_WIDTH + 2 * PANEL_WIDTH, TOP + rows.length * ROW_HEIGHT + 10];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#1c2730">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<text x="10" y="20">${escaped(caption(run))} Prepared keys where a library has them. This package is in blue.</text>`,
    ...rows.map(
      (row, i) =>
        `<text x="${LABEL_WIDTH - 10}" y="${TOP + i * ROW_HEIGHT + 11}" text-anchor="end">${escaped(`${row.scheme}, ${row.implementation}`)}</text>`,
    ),
    ...panel(rows, 'sign', LABEL_WIDTH),
    ...panel(rows, 'verify', LABEL_WIDTH + PANEL_WIDTH),
    '</svg>\n',
  ].join('\n');
}

const read = (path: string): string => readFileSync(inProject(path), 'utf8');

/** Puts each section between the page's `<!-- name -->` and the next `<!-- end -->`. */
function redrawPage(path: string, sections: Record<string, string>): void {
  let page = read(path);
  for (const [name, text] of Object.entries(sections)) {
    const place = new RegExp(`(<!-- ${name} -->\n).*?(<!-- end -->)`, 's');
    if (!place.test(page)) throw new Error(`${path} has no place for ${name}.`);
    page = page.replace(place, (_, start: string, end: string) => `${start}\n${text}\n\n${end}`);
  }
  emit(path, page, COMMAND);
}

/** The first run is Node's, and any others are browsers'. */
export function redrawDocs(): void {
  const [all, ...browsers] = JSON.parse(read('docs/performance.json')) as [Run, ...Run[]];
  const [{ load, features, keys }] = JSON.parse(read('docs/performance-load.json')) as [
    Required<Run>,
  ];
  const inC = (row: Row): boolean => row.implementation.startsWith('C;');
  const node = { ...all, rows: all.rows.filter((row) => !inC(row)) };
  const captioned = (run: Run): string =>
    `${caption(run)}\n\n${timingTable(run.rows, 'microseconds')}`;
  redrawPage('README.md', { headline: `${caption(node)}\n\n${headlineTable(node.rows)}` });
  redrawPage('docs/performance.md', {
    node: captioned(node),
    browsers: browsers.map(captioned).join('\n\n'),
    keys: manyKeysTables(keys),
    features: featureTable(features),
    costs: costTable(node.costs ?? []),
    throughput: throughputTable(load),
    delays: delayTable(load),
    openmp: timingTable(all.rows.filter(inC), 'microseconds'),
  });
  emit('docs/performance.svg', chart(node), COMMAND);
}
