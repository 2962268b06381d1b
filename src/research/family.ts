// The algorithms behind each export. A pair is a scheme with its option off, and on.
import { qtesla } from './qtesla/algorithms.js';
import { completeSet, SETS } from './qtesla/parameters.js';
import { RING_TESLA_1, RING_TESLA_2, ringTesla } from './ring-tesla/ring-tesla.js';
import { TESLA_416, TESLA_768 } from './tesla/parameters.js';
import { tesla } from './tesla/tesla.js';
import { teslaQ } from './tesla/tesla-q.js';
import { TESLA_SHARP_1, TESLA_SHARP_2, teslaSharp } from './tesla-sharp/tesla-sharp.js';

export const FAMILY = {
  tesla416: tesla(TESLA_416),
  tesla768: tesla(TESLA_768),
  teslaQ416: teslaQ('TESLAQ-416', TESLA_416),
  ringTesla1: [ringTesla(RING_TESLA_1, false), ringTesla(RING_TESLA_1, true)],
  ringTesla2: [ringTesla(RING_TESLA_2, false), ringTesla(RING_TESLA_2, true)],
  teslaSharp1: [teslaSharp(TESLA_SHARP_1, false), teslaSharp(TESLA_SHARP_1, true)],
  teslaSharp2: [teslaSharp(TESLA_SHARP_2, false), teslaSharp(TESLA_SHARP_2, true)],
  qteslaP3Tuned: qtesla(completeSet('qTESLA-p-III-tuned', { ...SETS['qTESLA-p-III'], L: 929 })),
} as const;
