import type { Secret } from '../backends/request.js';
import { freshKeySeed, freshSeed } from '../host/random.js';

/** Lends `use` the caller's bytes, or else fresh random ones that are wiped when it returns. */
export function withRandom<T>(
  given: Secret | undefined,
  use: (random: Secret) => T,
  draw = freshSeed,
): T {
  if (given) return use(given);
  const fresh = draw();
  try {
    return use(fresh);
  } finally {
    fresh.fill(0);
  }
}

/** The same for a key's seed. */
export function withSeed<T>(given: Secret | undefined, use: (seed: Secret) => T): T {
  return withRandom(given, use, freshKeySeed);
}
