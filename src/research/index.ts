// qTESLA's ancestors and a parameter explorer, for study only. No other entry loads any of this.
import { FAMILY } from './family.js';
import { buildQtesla, explore } from './qtesla/explorer.js';
import { SETS } from './qtesla/parameters.js';
import { createScheme, createSwitchable } from './scheme.js';
import type {
  Exploration,
  QteslaParameters,
  ResearchScheme,
  RingTeslaScheme,
  TeslaSharpScheme,
} from './types.js';

export type * from './types.js';

/**
 * TESLA-416, on plain LWE. Signing is deterministic, and ignores `random`.
 * **For study only**: not constant time, and its security proof is flawed.
 *
 * @example
 * const { secretKey } = await tesla416.generateKeyPair();
 * const signature = await tesla416.sign('hello', secretKey);
 */
export const tesla416: ResearchScheme = createScheme(FAMILY.tesla416);

/**
 * TESLA-768, on plain LWE. Signing is deterministic, and ignores `random`. A key takes seconds.
 * **For study only**: not constant time, and its security proof is flawed.
 *
 * @example
 * const keys = await tesla768.generateKeyPair({ onProgress: console.log });
 */
export const tesla768: ResearchScheme = createScheme(FAMILY.tesla768);

/**
 * TESLA-416 with a chameleon hash, whose parameters are this package's and carry no security claim.
 * **For study only**: not constant time, and its security proof is flawed.
 *
 * @example
 * const { publicKey, secretKey } = await teslaQ416.generateKeyPair();
 */
export const teslaQ416: ResearchScheme = createScheme(FAMILY.teslaQ416);

/**
 * ring-TESLA-I. **For study only**: not constant time, and its security proof is flawed.
 *
 * @example
 * const signature = await ringTesla1.with({ asPrinted: true }).sign('hello', secretKey);
 */
export const ringTesla1: RingTeslaScheme = createSwitchable('asPrinted', FAMILY.ringTesla1);

/**
 * ring-TESLA-II. **For study only**: not constant time, and its security proof is flawed.
 *
 * @example
 * await ringTesla2.verify(signature, 'hello', publicKey);
 */
export const ringTesla2: RingTeslaScheme = createSwitchable('asPrinted', FAMILY.ringTesla2);

/**
 * TESLA#-I. **For study only**: not constant time, and its security proof is flawed.
 *
 * @example
 * const keys = await teslaSharp1.with({ freshLattice: true }).generateKeyPair();
 */
export const teslaSharp1: TeslaSharpScheme = createSwitchable('freshLattice', FAMILY.teslaSharp1);

/**
 * TESLA#-II. **For study only**: not constant time, and its security proof is flawed.
 *
 * @example
 * const signature = await teslaSharp2.sign('hello', secretKey);
 */
export const teslaSharp2: TeslaSharpScheme = createSwitchable('freshLattice', FAMILY.teslaSharp2);

/**
 * qTESLA-p-III with L = 929. Its signatures verify under `qteslaP3`, but it refuses some of that
 * scheme's, and `qteslaP3` refuses most of its secret keys. **For study only**: not constant time.
 *
 * @example
 * const { publicKey, secretKey } = await qteslaP3Tuned.generateKeyPair();
 * await qteslaP3.verify(await qteslaP3Tuned.sign('hello', secretKey), 'hello', publicKey); // true
 */
export const qteslaP3Tuned: ResearchScheme = createScheme(FAMILY.qteslaP3Tuned);

/**
 * The paper's two sets, to start from.
 * **For study only**: a changed set has no security claim.
 *
 * @example
 * const tuned = { ...parameterSets['qTESLA-p-III'], L: 929 };
 */
export const parameterSets: Readonly<Record<'qTESLA-p-I' | 'qTESLA-p-III', QteslaParameters>> =
  SETS;

/**
 * Checks a set against each condition of the qTESLA paper's Table 1, and predicts its sizes and
 * acceptance rates. **For study only**: a set that passes may still be easy to break.
 *
 * @throws `ERR_INVALID_ARGUMENT` for a parameter that is missing, unknown or out of range.
 *
 * @example
 * const { valid, attempts } = exploreParameters(parameterSets['qTESLA-p-I']);
 */
export function exploreParameters(parameters: QteslaParameters): Exploration {
  return explore(parameters);
}

/**
 * A runnable qTESLA with these parameters.
 * **For study only**: not constant time, and a valid set may still be easy to break.
 *
 * @throws `ERR_INVALID_ARGUMENT` for a parameter that is missing, unknown or out of range, or if
 * the set fails a condition.
 *
 * @example
 * const scheme = createQtesla({ ...parameterSets['qTESLA-p-III'], L: 929 });
 */
export function createQtesla(parameters: QteslaParameters): ResearchScheme {
  return createScheme(buildQtesla(parameters));
}
