// How the checks of the C source build each back end so that it runs on this machine. Where the
// processor lacks AVX-512, SIMDe stands in for its instructions.
import { existsSync } from 'node:fs';
import { inProject } from '../../scripts/lib/project.mjs';
import { BACKEND_FLAGS } from '../../scripts/lib/toolchain.mjs';
import { obstacles } from './backends.js';

const simulated =
  obstacles['native-avx512'] && !obstacles['native-avx2'] && existsSync('/usr/include/simde');

const SIMULATED_AVX512 = [
  ...BACKEND_FLAGS.avx512.filter((flag) => !flag.startsWith('-mavx512')),
  ...['-Wno-psabi', '-isystem', inProject('test/support/simde')],
];

export const flagsHere = (backend) =>
  backend === 'avx512' && simulated ? SIMULATED_AVX512 : BACKEND_FLAGS[backend];

/** Why the back end's source can't run here, if it can't. */
export const obstacleToSource = (backend) =>
  backend === 'avx512' && simulated ? undefined : obstacles[`native-${backend}`];

/** For reports, which must not pass a simulation off as the real thing. */
export const nameHere = (backend) =>
  backend === 'avx512' && simulated ? 'avx512 through SIMDe' : backend;
