// The errors of tokens. Whoever sends a token chooses its text, so messages show that with care.
import { describe, QteslaError } from '../errors.js';

export const malformed = (message: string): QteslaError =>
  new QteslaError('ERR_TOKEN_MALFORMED', message);

export const noKeyFits = (message: string): QteslaError =>
  new QteslaError('ERR_TOKEN_KEY', message);

export const invalidKey = (message: string): QteslaError =>
  new QteslaError('ERR_INVALID_KEY', message);

/** Enough for a thumbprint, a UUID or a SHA-256 in hex. */
const SHOWN_CHARACTERS = 64;

/** A value from a token, cut short and escaped, so that it is harmless in a log, terminal or page. */
export function shown(value: unknown): string {
  if (typeof value !== 'string') return describe(value);
  const escaped = value
    .slice(0, SHOWN_CHARACTERS)
    .replace(/[^\w .:/@#+=-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const isCut = Math.max(value.length, escaped.length) > SHOWN_CHARACTERS;
  return `"${escaped.slice(0, SHOWN_CHARACTERS)}"${isCut ? '...' : ''}`;
}
