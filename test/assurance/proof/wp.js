// WP proves each function from its contract and its loops' invariants, with an SMT solver.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../../scripts/lib/project.mjs';
import { WP_HINTS } from './wp-hints.js';

// `cast` lets append_to_a take its polynomials as bytes, the only way in which it uses them. The time
// limit only ends the search for a false goal.
const OPTIONS = [
  ...['-wp', '-wp-rte', '-wp-model', 'typed+cast'],
  ...['-wp-prover', 'cvc4', '-wp-par', '1', '-wp-timeout', '30'],
];

const BLOCK_BODIES = /^(INLINE void (?:absorb|squeeze)_block[^{]*)(\{.*?^\})/gms;

/** Frama-C has no vectors, so a function that computes with them keeps only its contract. */
function removeVectors(root) {
  const inSimd = (name) => join(root, 'csrc/simd', name);
  writeFileSync(inSimd('vector.h'), '#pragma once\ntypedef uint64_t vec_u64;\n');
  const lanes = readFileSync(inSimd('shake_lanes.h'), 'utf8');
  const declared = (_, head, body) => `${head};${body.replace(/.+/g, '')}`;
  writeFileSync(inSimd('shake_lanes.h'), lanes.replace(BLOCK_BODIES, declared));
}

export const wp = (functions) => ({
  hints: WP_HINTS,
  // As in WebAssembly. WP then knows by their types that no word of a state is a job's length.
  machine: { clang: 'i386', framaC: 'gcc_x86_32' },
  prepare(root, env) {
    removeVectors(root);
    return run('why3', ['config', 'detect'], { env });
  },
  options: [...OPTIONS, '-wp-fct', functions.join()],
  read(rows) {
    // A `\from` is for Eva, and says only that no pointer is stored.
    const owed = rows.filter((row) => functions.includes(row.within) && row.kind !== 'from clause');
    return { covered: owed.map(({ within }) => within), owed };
  },
});
