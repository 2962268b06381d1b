// The invariants that WP needs, as edits to a copy of the C. WP proves each of them.
import { edit } from '../faults/notation.js';

const loop = (place, pattern, assigns, ...invariants) =>
  edit(
    `csrc/${place}`,
    pattern,
    `/*@ ${invariants.map((text) => `loop invariant ${text};`).join(' ')} ${assigns && `loop assigns ${assigns};`} */ $`,
  );

const JOBS_STAY = ['jobs == \\at(jobs, Pre) && count == \\at(count, Pre)', 'ARE_JOBS(jobs, count)'];
const ALL_SOUND = 'EACH_LANE(IS_SOUND(sponges[l]))';
const RUNNING = [...JOBS_STAY, ALL_SOUND, 'last_busy < LANES'];
const [IN_STEP, IN_LANES] = ['run_in_step', 'run_in_lanes'].map((f) => `simd/shake_lanes.h ${f}`);
const LANE_LOOP = '«for» (size_t lane = 0; lane < LANES; lane++)';
const HAS_LENGTH =
  '(absorbing ? sponges[l].phase == ABSORBING && length <= sponges[l].job.in_length' +
  ' : sponges[l].phase == SQUEEZING && length <= sponges[l].job.out_length)';

const LANES = [
  loop(
    IN_STEP,
    `${LANE_LOOP} { const`,
    'lane, length, in[0 .. LANES - 1], out[0 .. LANES - 1]',
    'lane <= LANES',
    `EACH_LANE(l < lane ==> ${HAS_LENGTH} && sponges[l].job.rate == rate)`,
    'EACH_LANE(l < lane ==> in[l] == sponges[l].job.in && out[l] == sponges[l].job.out)',
  ),
  loop(IN_STEP, '«for» (;', 'done, states[0 .. 24], out[0 .. LANES - 1][..]', 'done <= length'),
  loop(
    IN_STEP,
    `${LANE_LOOP} { shake_job`,
    'lane, sponges[0 .. LANES - 1]',
    ALL_SOUND,
    `EACH_LANE(l >= lane ==> ${HAS_LENGTH})`,
  ),
  edit(
    `csrc/${IN_STEP}`,
    'job->out_length -= done; «}»',
    '/*@ assert IS_SOUND(sponges[lane]); */ /*@ assert EACH_LANE(l != lane ==> IS_SOUND(sponges[l])); */; $',
  ),
  loop(
    IN_LANES,
    `${LANE_LOOP} sponges`,
    'lane, sponges[0 .. LANES - 1].phase',
    'EACH_LANE(l < lane ==> sponges[l].phase == IDLE)',
  ),
  loop(IN_LANES, '«for» (;;)', '', ...RUNNING),
  loop(IN_LANES, `${LANE_LOOP} { if`, '', ...RUNNING),
  loop(IN_LANES, `${LANE_LOOP} { before_permuting`, '', ...RUNNING),
  loop(IN_LANES, `${LANE_LOOP} { after_permuting`, '', ...RUNNING),
  loop(IN_LANES, '«for» (size_t i', 'i, state[0 .. 24]'),
];

export const WP_HINTS = [
  ...LANES,
  loop(
    'portable/sampling.c keep_below_q',
    'for',
    'i, kept, *BYTES(out, 4 * count)',
    'kept <= i <= count',
  ),
  loop(
    'sample/gen_a.h append_to_a',
    'for',
    'words, filled, stream, *BYTES(a, 4 * K * N)',
    'filled <= K * N && words <= length / 4',
    'stream == \\at(stream, Pre) + 4 * (length / 4 - words)',
  ),
  loop('sponge.h xor_bytes', 'for (size_t i = 0', 'i, *WORDS(state, stride, length)'),
  loop('sponge.h xor_bytes', 'for (size_t i = length', 'i, *WORDS(state, stride, length)'),
  loop('sponge.h read_bytes', 'for (size_t i = 0', 'i, *BYTES(out, length)'),
  loop('sponge.h read_bytes', 'for (size_t i = length', 'i, *BYTES(out, length)'),
  loop('sponge.h start_job', '{ «for»', 'i, *STATE(state, stride)'),
  loop('sponge.h start_job', '} «for»', 'i, *STATE(state, stride)'),
  loop(
    'sponge.h after_permuting',
    'for',
    'i, \\at(s->job.saved, Pre)[0 .. 24]',
    'job->saved == \\at(s->job.saved, Pre)',
  ),
  loop(
    'sponge.h run_alone',
    'while',
    's->phase, s->job.in, s->job.in_length, s->job.out, s->job.out_length, *STATE(state, 1), \\at(s->job.out, Pre)[0 .. \\at(s->job.out_length, Pre) - 1], \\at(s->job.saved, Pre)[0 .. 24]',
    'IS_SOUND(*s)',
    'HAS_ADVANCED(s->job, Pre)',
  ),
  loop('shake.c shake_run', 'for', '', ...JOBS_STAY),
  loop(
    'shake.c shake_absorb',
    'while',
    'in, length, position, stream->words[0 .. 24]',
    'position < rate && length <= \\at(length, Pre)',
    'in == \\at(in, Pre) + (\\at(length, Pre) - length)',
  ),
];
