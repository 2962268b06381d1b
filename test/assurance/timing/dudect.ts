// Whether time tells a fixed secret from random ones, by the method of Reparaz, Balasch and
// Verbauwhede, "Dude, is my code constant time?", DATE 2017.

export interface Experiment {
  /** Where `run` reads its secret from. */
  readonly input: Uint8Array;
  readonly fixed: Uint8Array;
  random(): Uint8Array;
  run(): unknown;
}

/** Slow runs are mostly interruptions, so the test is repeated without them. */
const KEPT_SHARES = [0.25, 0.5, 0.75, 0.9, 0.99, 1];

const BATCH = 250;
const WARM_UP = 5000;

/** Inputs are laid out beforehand, so nothing between two timings depends on the class. */
function collect(experiment: Experiment, count: number): [Float64Array, Uint8Array] {
  const { input, fixed, random, run } = experiment;
  const times = new Float64Array(count);
  const classes = Uint8Array.from({ length: count }, () => Math.round(Math.random()));
  const inputs = Array.from({ length: BATCH }, () => new Uint8Array(input.length));
  for (let first = 0; first < count; first += BATCH) {
    for (const [i, bytes] of inputs.entries()) bytes.set(classes[first + i] ? random() : fixed);
    for (let i = first; i < Math.min(count, first + BATCH); i++) {
      input.set(inputs[i - first] as Uint8Array);
      const start = performance.now();
      run();
      times[i] = performance.now() - start;
    }
  }
  return [times, classes];
}

/** Welch's t for the times up to `limit`. */
function welch(times: Float64Array, classes: Uint8Array, limit: number): number {
  const [a, b] = [0, 1].map((wanted) => {
    const kept = times.filter((time, i) => classes[i] === wanted && time <= limit);
    const mean = kept.reduce((sum, time) => sum + time, 0) / kept.length;
    const squares = kept.reduce((sum, time) => sum + (time - mean) ** 2, 0);
    return { mean, variance: squares / (kept.length - 1) / kept.length };
  }) as [Summary, Summary];
  return (a.mean - b.mean) / Math.sqrt(a.variance + b.variance);
}

interface Summary {
  mean: number;
  /** Of the mean. */
  variance: number;
}

/** The largest |t| of the repeated tests. */
export function largestT(experiment: Experiment, measurements: number): number {
  collect(experiment, WARM_UP);
  const [times, classes] = collect(experiment, measurements);
  const sorted = times.slice().sort();
  const limits = KEPT_SHARES.map((share) => sorted[Math.ceil(share * measurements) - 1] as number);
  return Math.max(...limits.map((limit) => Math.abs(welch(times, classes, limit))));
}
