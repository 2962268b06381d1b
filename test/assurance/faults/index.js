// Every planted fault and mutant, by the suite that must catch it. notation.js says how to write one.
// The timing test needs no entry: its control is a kernel of its own, in ../timing/leakage.c.
import kernelMutants from './kernel-mutants.js';
import lengthMutants from './length-mutants.js';
import schemeMutants from './scheme-mutants.js';

export * as arithmetic from './arithmetic.js';
export * as ct from './ct.js';
export * as fuzz from './fuzz.js';
export * as memory from './memory.js';
export * as mutationControls from './mutation-controls.js';
export * as proof from './proof.js';
export * as soak from './soak.js';
export * as wiping from './wiping.js';

export const MUTANTS = [...lengthMutants, ...schemeMutants, ...kernelMutants];
