// Faults that the proof must report, each with the analysis that must.
import { edit } from './notation.js';

// The proof's hints are edits too, and must keep up with the code in the same way.
export { EVA_HINTS } from '../proof/eva-hints.js';
export { WP_HINTS } from '../proof/wp-hints.js';

export const PLANTED = [
  {
    name: 'an index one too far, inside the workspace',
    analysis: 'verifying, set 1, lanes 1',
    edit: edit('csrc/legacy.c', 'hash_inputs[«0»]', 'LANES'),
    report: /valid|object_pointer/,
  },
  {
    name: 'a write from one member of the workspace into the next',
    analysis: 'secret keys, set 1, lanes 1',
    edit: edit('csrc/scheme.c', '&work->seeds, «sizeof work->seeds»', '$ + 1'),
    report: /jobs\.h.*valid/,
  },
  {
    name: 'a dropped check of a count',
    analysis: 'secret keys, set 1, lanes 1',
    edit: edit('csrc/bindings/arena.c', 'argument > sizeof a->message', 'false'),
    report: /arena\.c.*valid/,
  },
  {
    name: "a dropped check of a key's number",
    analysis: 'verifying, set 1, lanes 1',
    edit: edit('csrc/bindings/arena.c', '«choice < key_count» ? recalled', 'choice <= key_count'),
    report: /arena\.c.*choice/,
  },
  {
    name: 'a signed overflow that only a forged prepared key reaches',
    analysis: 'secret keys, set 1, lanes 1',
    edit: edit('csrc/support.h', '(int32_t)((uint32_t)a + (uint32_t)b)', 'a + b'),
    report: /support\.h.*a \+ b/,
  },
  {
    name: "a hash state's position taken on trust",
    analysis: 'sponge',
    edit: edit('csrc/shake.c', 'stream->position «<» rate ?', '<='),
    report: /result < /,
  },
  {
    name: 'lanes that run in step beyond the shortest job',
    analysis: 'hash jobs, lanes 4',
    edit: edit('csrc/simd/shake_lanes.h', 'length = «MIN»(length', 'MAX'),
    report: /shake_lanes\.h/,
  },
  {
    name: 'a word of GenA that has no room',
    analysis: 'GenA, set 1',
    edit: edit('csrc/sample/gen_a.h', 'MIN(words, «K * N - filled»)', '$ + 1'),
    report: /gen_a\.h/,
  },
  {
    name: 'a loop that never ends, and hides what follows it',
    analysis: 'secret keys, set 1, lanes 1',
    edit: edit('csrc/weight.h', '«bit > 0»; bit /= 2', 'true'),
    report: /^derive_public_key is never reached/,
  },
];
