// What the sections share: seeds, intervals and tables.
import { derive } from '../../src/research/streams.js';

/** Gives a sample's size, from that of a full run. */
export type Scale = (count: number) => number;

export interface Report {
  text: string;
  /** An SVG image. */
  plot?: string;
}

export interface Interval {
  estimate: number;
  least: number;
  most: number;
}

/** Every figure but a time comes from these, and so is the same on every machine. */
export const seedFor = (...label: (string | number)[]): Uint8Array => derive(label.join(' '));

/** A rate with its 95% Wilson interval. */
export function rate(hits: number, trials: number): Interval {
  const z = 1.96;
  const middle = (hits + (z * z) / 2) / (trials + z * z);
  const half = (z * Math.sqrt((hits * (trials - hits)) / trials + (z * z) / 4)) / (trials + z * z);
  return { estimate: hits / trials, least: Math.max(middle - half, 0), most: middle + half };
}

/** The interval of f(x), for an f that only rises or only falls. */
export function transform({ estimate, least, most }: Interval, f: (x: number) => number): Interval {
  const ends = [f(least), f(most)];
  return { estimate: f(estimate), least: Math.min(...ends), most: Math.max(...ends) };
}

export const show = ({ estimate, least, most }: Interval, digits: number): string =>
  `${estimate.toFixed(digits)} (${least.toFixed(digits)}–${most.toFixed(digits)})`;

export const whole = (count: number): string => Math.round(count).toLocaleString('en');

/** Markdown that lines up in a terminal too. The first row is the heading. */
export function table(...rows: [string[], ...string[][]]): string {
  const widths = rows[0].map((_, i) => Math.max(3, ...rows.map((row) => row[i]?.length ?? 0)));
  const lines = rows.map((row) =>
    widths.map((width, i) => (row[i] ?? '')[i === 0 ? 'padEnd' : 'padStart'](width)),
  );
  lines.splice(
    1,
    0,
    widths.map((width, i) => (i === 0 ? '-' : ':').padStart(width, '-')),
  );
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
