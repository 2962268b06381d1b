// The schemes that every command takes.
import {
  allSchemes,
  type HybridScheme,
  qteslaP1Ed25519,
  qteslaP3Ed25519,
} from '../hybrid/index.js';
import { qteslaP1, qteslaP3, type Scheme } from '../index.js';

export type AnyScheme = Scheme | HybridScheme;

export const SETS = [
  { plain: qteslaP1, hybrid: qteslaP1Ed25519 },
  { plain: qteslaP3, hybrid: qteslaP3Ed25519 },
] as const;

export const SCHEMES = allSchemes;

/** A hybrid's qTESLA half, or a plain scheme itself. */
export function plainOf(scheme: AnyScheme): Scheme {
  return SETS.find(({ hybrid }) => hybrid === scheme)?.plain ?? (scheme as Scheme);
}

export function isPlain(scheme: AnyScheme): scheme is Scheme {
  return plainOf(scheme) === scheme;
}
