// Each reader checks an options object, reads every member once, and returns its own copy.
import { backendNames } from '../backends/select.js';
import { classOf, describe, invalidArgument, quote, wrongType } from '../errors.js';
import type { Long, SchemeOptions } from '../types.js';
import { checkContext, refuseContext } from './context.js';
import { checkSeed } from './lengths.js';

type Members = Record<string, unknown>;

export function checkOptions(options: unknown, known: readonly string[]): Members {
  if (options === undefined) return {};
  if (classOf(options) !== 'Object')
    throw wrongType('options', `an object: { ${known.join(', ')} }`, options);
  for (const name of Object.keys(options as Members)) {
    if (!known.includes(name)) {
      throw invalidArgument(
        `options has an unknown member, ${quote(name) ?? 'another string'}; this call takes ${known.join(', ')}.`,
      );
    }
  }
  return options as Members;
}

function signalAndProgress({ signal, onProgress }: Members): Long {
  const candidate = signal as Partial<AbortSignal> | null | undefined;
  const isSignal =
    typeof candidate?.aborted === 'boolean' && typeof candidate.addEventListener === 'function';
  if (signal !== undefined && !isSignal)
    throw wrongType('options.signal', 'an AbortSignal', signal);
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw wrongType('options.onProgress', 'a function', onProgress);
  }
  return { signal, onProgress } as Long;
}

function random({ random }: Members): Uint8Array | undefined {
  return random === undefined ? undefined : checkSeed(random, 'options.random');
}

/** All that a call to sign, verify or hash can be given. */
export interface CallOptions extends Long {
  readonly random: Uint8Array | undefined;
  readonly context: Uint8Array | undefined;
}

/** `known` has the members that this call takes. The others come back undefined. */
export function readCallOptions(options: unknown, ...known: (keyof CallOptions)[]): CallOptions {
  const members = checkOptions(options, known);
  // Such as a member that is inherited, or a getter's.
  if (!known.includes('context')) refuseContext(members, 'options', 'This call takes none.');
  const { signal, onProgress } = known.includes('signal') ? signalAndProgress(members) : {};
  return {
    signal,
    onProgress,
    random: known.includes('random') ? random(members) : undefined,
    context: checkContext(members.context),
  };
}

export const readMessageOptions = (options: unknown): CallOptions =>
  readCallOptions(options, 'signal', 'onProgress', 'context');

export const readSigning = (options: unknown): CallOptions =>
  readCallOptions(options, 'signal', 'onProgress', 'random', 'context');

/** Returns the seed. One that is present but unset must not quietly give a random key. */
export function readKeyPairOptions(options: unknown): Uint8Array | undefined {
  const members = checkOptions(options, ['seed']);
  return 'seed' in members ? checkSeed(members.seed, 'options.seed') : undefined;
}

export function readSchemeOptions(options: unknown): SchemeOptions {
  const { backend, threads } = checkOptions(options, ['backend', 'threads']);
  const choices: unknown[] = ['auto', 'native', ...backendNames()];
  if (backend !== undefined && !choices.includes(backend)) {
    const got =
      typeof backend === 'string' ? (quote(backend) ?? 'another string') : describe(backend);
    throw invalidArgument(`options.backend must be one of ${choices.join(', ')}; got ${got}.`);
  }
  if (threads !== undefined && !(Number.isInteger(threads) && (threads as number) >= 1)) {
    const got = typeof threads === 'number' ? threads : describe(threads);
    throw invalidArgument(`options.threads must be a whole number from 1 up; got ${got}.`);
  }
  return { backend, threads } as SchemeOptions;
}
