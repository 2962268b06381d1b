// Draws the sweep of L as an SVG: two panels, each with measured intervals on a predicted curve.
import type { Interval } from './report.js';

type AtL<T> = { L: number; keygen: T; sign: T };

const [WIDTH, HEIGHT] = [440, 340];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 424, 56, 296];
const [FIRST_L, LAST_L] = [875, 990];
const [BLUE, ORANGE, GREY] = ['#0b6e99', '#c9701a', '#8a939b'];

const PANELS = [
  {
    key: 'keygen',
    title: 'Gaussian polynomials drawn for a key',
    ticks: [0, 10, 20, 30, 40, 50, 60],
  },
  { key: 'sign', title: 'Attempts for a signature', ticks: [0, 2, 4, 6, 8, 10, 12] },
] as const;

const x = (L: number): number =>
  Math.round(LEFT + ((L - FIRST_L) / (LAST_L - FIRST_L)) * (RIGHT - LEFT));

const label = (atX: number, atY: number, anchor: string, text: string | number): string =>
  `<text x="${atX}" y="${atY}" text-anchor="${anchor}">${text}</text>`;

export function plot(points: AtL<Interval>[], curve: AtL<number>[], marks: number[]): string {
  const panels = PANELS.flatMap(({ key, title, ticks }, i) => {
    const y = (value: number): number =>
      Number((BOTTOM - (value / Math.max(...ticks)) * (BOTTOM - TOP)).toFixed(1));
    return [
      `<g transform="translate(${i * WIDTH})">`,
      `<text x="${LEFT}" y="${TOP - 12}" font-weight="bold">${title}</text>`,
      ...ticks.map(
        (tick) =>
          `<path d="M${LEFT} ${y(tick)}H${RIGHT}" stroke="#e3e6e9"/>${label(LEFT - 6, y(tick) + 4, 'end', tick)}`,
      ),
      ...[880, 900, 920, 940, 960, 980].map((L) => label(x(L), BOTTOM + 16, 'middle', L)),
      label((LEFT + RIGHT) / 2, BOTTOM + 34, 'middle', 'L'),
      ...marks.map(
        (L) =>
          `<path d="M${x(L)} ${TOP}V${BOTTOM}" stroke="${GREY}" stroke-dasharray="4 3"/>${label(x(L) + 4, TOP + 14, 'start', L)}`,
      ),
      `<polyline points="${curve.map((at) => `${x(at.L)},${y(at[key])}`).join(' ')}" fill="none" stroke="${ORANGE}" stroke-width="2"/>`,
      ...points.map(
        ({ L, [key]: { estimate, least, most } }) =>
          `<path d="M${x(L)} ${y(least)}V${y(most)}" stroke="${BLUE}"/><circle cx="${x(L)}" cy="${y(estimate)}" r="2.5" fill="${BLUE}"/>`,
      ),
      '</g>',
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="12" fill="#1c2730">`,
    `<rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${LEFT}" y="20">qTESLA-p-III as L varies: <tspan fill="${BLUE}">measured, with 95% intervals</tspan>, and <tspan fill="${ORANGE}">predicted</tspan>.</text>`,
    ...panels,
    '</svg>\n',
  ].join('\n');
}
