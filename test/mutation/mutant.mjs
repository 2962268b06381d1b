// The notation of the lists of mutants. A pattern is source text with the part to change in «».
// It must stand exactly once in its function, or in its file if no function is named.
import { readFileSync } from 'node:fs';
import { inProject } from '../../scripts/lib/project.mjs';

/** One mutant. Each change is [pattern, replacement], where $ stands for the part in «». */
export const changed = (name, ...changes) => [{ name, changes }];

/** The bound moved up and down by one, and, given text that lets everything by, dropped. */
export const moved = (name, pattern, boundless) => [
  ...changed(`${name} + 1`, [pattern, '($ + 1)']),
  ...changed(`${name} - 1`, [pattern, '($ - 1)']),
  ...(boundless ? changed(`${name} dropped`, [pattern, boundless]) : []),
];

/** A loop `for (… = 0; … < end; …)` without its first turn, and without its last. */
export const shortened = (name, index, end, step = '1') => [
  ...changed(`first ${name} skipped`, [`${index} = «0»; ${index} < ${end}`, step]),
  ...changed(`last ${name} skipped`, [`${index} = 0; ${index} < «${end}»`, `$ - ${step}`]),
];

/** Gives mutants more members: see `at`. */
export const having = (members, mutants) => mutants.map((mutant) => ({ ...mutant, ...members }));

/**
 * Places mutants in 'file' or 'file function', and names the tests of suites.mjs that must catch
 * them. A mutant may have its own `suite`, `sets` or `backend`. One that changes no behaviour has
 * `equivalent`, the reason, and `counterexample`: SMT that z3 must find unsatisfiable.
 */
export function at(place, suite, ...mutants) {
  const [file, scope] = place.split(' ');
  return mutants
    .flat()
    .map(({ name, ...rest }) => ({ name: `${place}: ${name}`, file, scope, suite, ...rest }));
}

/** A C function from its name to its closing brace. */
function bodyOf(source, name) {
  const bodies = source.match(new RegExp(`^\\w.*\\b${name}\\([^;{]*\\{\\n[^]*?^\\}`, 'gm')) ?? [];
  if (bodies.length !== 1) throw new Error(`${name} is defined ${bodies.length} times`);
  return bodies[0];
}

/** The mutant as an edit for `withFaults`. */
export function editOf({ file, scope, changes }) {
  const source = readFileSync(inProject(file), 'utf8');
  const original = scope ? bodyOf(source, scope) : source;
  let mutated = original;
  for (const [pattern, replacement] of changes) {
    const [before, part, after] = pattern.split(/[«»]/);
    const pieces = mutated.split(before + part + after);
    if (pieces.length !== 2) throw new Error(`"${pattern}" matches ${pieces.length - 1} times`);
    mutated = pieces.join(before + replacement.split('$').join(part) + after);
  }
  return [file, original, mutated];
}
