// Wraps keygen, sign and verify with the main entry's argument checks, aborts, progress and errors.

import { checkBytes, copyOf, isBytes, lengthOf } from '../encoding/bytes.js';
import { wrongType } from '../errors.js';
import {
  Call,
  checkMessage,
  checkOptions,
  checkSeed,
  freshKeySeed,
  freshSeed,
  type LongSource,
  readCallOptions,
  type Source,
} from '../internal/index.js';
import type { Algorithms, Steps } from './algorithms.js';
import { FAMILY } from './family.js';
import type { Hash } from './hashes.js';
import { checkKeyLength } from './key-checks.js';
import type { ResearchScheme } from './types.js';

async function runSteps<T>(call: Call, steps: Steps<T>, onKept?: () => void): Promise<T> {
  for (;;) {
    const step = await call.work(() => steps.next());
    call.check();
    if (step.done) return step.value;
    if (step.value === 'kept') onKept?.();
  }
}

const oneSlice = (bytes: Uint8Array): LongSource => ({ slices: () => [() => bytes] });

/** Reads the key and then the message, so that a bad key does not use up a stream. */
async function prepare<Key>(call: Call, readKey: () => Key, message: Source, hash: Hash) {
  const source = isBytes(message) ? oneSlice(copyOf(message)) : message;
  const release = source.hold?.();
  try {
    const key = await call.work(readKey);
    let done = 0;
    for await (const slice of source.slices(call)) {
      await call.work(() => {
        const bytes = slice();
        hash.update(bytes);
        done += bytes.length;
      });
      call.report(done);
    }
    return [key, hash.digest()] as const;
  } finally {
    release?.(call.stopped);
  }
}

/** Their keys are named in errors, should one be given by mistake. */
const RELATIVES = Object.values(FAMILY).flat();

export function createScheme(algorithms: Algorithms): ResearchScheme {
  const { name, lengths, secrets, deterministic, startDigest, signer, verifier } = algorithms;
  const copyKey = (value: unknown, part: 'publicKey' | 'secretKey'): Uint8Array =>
    copyOf(checkKeyLength(value, part, algorithms, RELATIVES));

  return {
    name,
    lengths: Object.freeze({ ...lengths }),

    async generateKeyPair(options) {
      const members = checkOptions(options, ['seed', 'signal', 'onProgress']);
      const { signal, onProgress } = members;
      const long = readCallOptions({ signal, onProgress }, 'signal', 'onProgress');
      const report: ((done: number, total: number) => void) | undefined = long.onProgress;
      const call = new Call({ ...long, onProgress: (done) => report?.(done, secrets) });
      // A seed that is present but unset must not quietly give a random key.
      const seed =
        'seed' in members ? copyOf(checkSeed(members.seed, 'options.seed')) : freshKeySeed();
      let done = 0;
      const keys = await runSteps(call, algorithms.generateKeyPair(seed), () =>
        call.report(++done),
      );
      return { publicKey: copyOf(keys.publicKey), secretKey: copyOf(keys.secretKey) };
    },

    async sign(message, secretKey, options) {
      const source = checkMessage(message, 'message');
      const signing = readCallOptions(options, 'signal', 'onProgress', 'random');
      const bytes = copyKey(secretKey, 'secretKey');
      const random = deterministic ? new Uint8Array() : copyOf(signing.random ?? freshSeed());
      const call = new Call(signing);
      const [sign, digest] = await prepare(call, () => signer(bytes), source, startDigest());
      return copyOf(await runSteps(call, sign(digest, random)));
    },

    async verify(signature, message, publicKey, options) {
      const source = checkMessage(message, 'message');
      const call = new Call(readCallOptions(options, 'signal', 'onProgress'));
      const bytes = copyKey(publicKey, 'publicKey');
      const given = checkBytes(signature, 'signature');
      const claimed = lengthOf(given) === lengths.signature ? copyOf(given) : undefined;
      const [verify, digest] = await prepare(call, () => verifier(bytes), source, startDigest());
      return call.work(() => claimed !== undefined && verify(claimed, digest));
    },
  };
}

export interface Switchable extends ResearchScheme {
  with(options: Record<string, boolean | undefined>): Switchable;
}

/** A scheme with two variants. `option` starts off, and `with({ [option]: true })` turns it on. */
export function createSwitchable(
  option: string,
  variants: readonly [off: Algorithms, on: Algorithms],
): Switchable {
  function variant(algorithms: Algorithms): Switchable {
    const scheme: Switchable = {
      ...createScheme(algorithms),
      with(options) {
        const value = checkOptions(options, [option])[option];
        if (value === undefined) return scheme;
        if (typeof value !== 'boolean')
          throw wrongType(`options.${option}`, 'true or false', value);
        return value ? on : off;
      },
    };
    return scheme;
  }
  const [off, on] = [variant(variants[0]), variant(variants[1])];
  return off;
}
