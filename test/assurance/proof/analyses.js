// The analyses that make up the proof. What one takes by its contract, another covers.
import { SETS } from '../../../scripts/lib/toolchain.mjs';
import { eva } from './eva.js';
import { wp } from './wp.js';

/** Their contracts are in contracts.h. */
const KERNELS = [
  ...['ntt', 'reorder', 'to_multiplier', 'multiply', 'multiply_add', 'high_bits'],
  ...['sparse_multiply', 'add_and_check_z', 'check_w', 'unpack_y', 'unpack_z', 'tally_at_least'],
  ...['gauss_chunk', 'pack', 'unpack', 'choose_terms', 'refill_y'],
];

const KERNEL_OPTIONS = [
  '-eva-no-results', // faster here, where no call is repeated
  ...['-eva-domains-function', 'equality:unpack_y,gauges:multiply,gauges:multiply_add'],
];

const SPONGE = [
  ...['xor_byte', 'xor_bytes', 'read_bytes', 'pad', 'cached_state', 'checked_position'],
  ...['start_job', 'before_permuting', 'after_permuting', 'run_alone'],
  ...['absorb', 'customise', 'finish'].map((name) => `shake_${name}_portable`),
];

const schedulerOf = (lanes) => [
  'shake_run_portable',
  ...(lanes > 1 ? ['run_in_lanes', 'run_in_step'] : []),
];

/** The set or the lanes are left out where they make no difference. */
const analysis = (part, { set, lanes }, harness, tool, { macros, options } = {}) => ({
  name: [part, set && `set ${set}`, lanes && `lanes ${lanes}`].filter(Boolean).join(', '),
  ...{ set, lanes, harness, tool, options },
  macros: { QTESLA_SET: set ?? 1, PROOF_LANES: lanes ?? 1, ...macros },
});

const operations = (part, build, FIRST, LAST, options) =>
  analysis(part, build, 'operations.c', eva([...KERNELS, 'append_to_a']), {
    macros: { FIRST, LAST },
    options,
  });

/** Between them, these three take every number as the operation. */
const operationsOf = (build) => [
  // Keeps apart the counts that assign_attempts returns.
  operations('signing', build, 'OP_SIGN', 'OP_SIGN', ['-eva-interprocedural-splits']),
  // Lets a contract give the range of each coefficient.
  operations('verifying', build, 'OP_SIGN+1', 'UINT32_MAX', ['-eva-plevel', '2048']),
  operations('secret keys', build, '0', 'OP_SIGN-1'),
];

/** For these numbers of lanes, the longest first. */
export const analysesFor = (laneCounts) => [
  analysis('sponge', {}, 'streams.c', wp(SPONGE)),
  ...laneCounts.flatMap((lanes) => [
    analysis('hash jobs', { lanes }, 'streams.c', wp(schedulerOf(lanes))),
    ...SETS.flatMap((set) => operationsOf({ set, lanes })),
  ]),
  ...SETS.flatMap((set) => [
    analysis('kernels', { set }, 'kernels.c', eva(), { options: KERNEL_OPTIONS }),
    analysis('GenA', { set }, 'streams.c', wp(['keep_below_q', 'append_to_a'])),
  ]),
  analysis('Keccak', {}, 'keccak.c', eva()),
];
