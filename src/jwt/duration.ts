// Durations, in the words that jose takes.
import { describe, invalidArgument, type QteslaError, quote } from '../errors.js';

/** By a unit's first letter. A year has 365.25 days. */
const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800, y: 31_557_600 };

const DURATION =
  /^([+-])? ?(\d+(?:\.\d+)?) ?(seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|years?|yrs?|[smhdwy])(?: (ago|from now))?$/;

/** A whole number of seconds, or of that many parts of one; or NaN. */
function parse(text: string, parts = 1): number {
  const [, sign, count, unit, direction] = DURATION.exec(text.toLowerCase()) ?? [];
  if (!unit || (sign && direction)) return Number.NaN;
  const length = Math.round(Number(count) * SECONDS[unit[0] as keyof typeof SECONDS] * parts);
  return sign === '-' || direction === 'ago' ? -length : length;
}

function notADuration(value: unknown, name: string, expected: string): QteslaError {
  const got = typeof value === 'number' ? value : (quote(value) ?? describe(value));
  return invalidArgument(
    `${name} must be ${expected}, or text with a unit such as '15m'; got ${got}.`,
  );
}

/** In seconds. */
export function readDuration(value: unknown, name: string, least = 0): number | undefined {
  if (value === undefined) return undefined;
  const seconds = typeof value === 'string' ? parse(value) : value;
  if (typeof seconds !== 'number' || !Number.isFinite(seconds)) {
    throw notADuration(value, name, 'a number of seconds');
  }
  if (seconds < least) throw invalidArgument(`${name} must be at least ${least}; got ${seconds}.`);
  return seconds;
}

/** From 0 to Infinity. */
export function readMilliseconds(value: unknown, name: string): number | undefined {
  if (value === undefined) return undefined;
  const milliseconds = typeof value === 'string' ? parse(value, 1000) : value;
  if (typeof milliseconds === 'number' && milliseconds >= 0) return milliseconds;
  throw notADuration(value, name, 'a number of milliseconds from 0 up');
}
