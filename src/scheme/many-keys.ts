// A scheme's `verifyBatch`. It brings the items of each key together, so that the key is prepared once.
import type { VerifyRequest } from '../backends/request.js';
import { isArrayBuffer, isBytes, lengthOf } from '../encoding/bytes.js';
import type { Backend } from '../runtime/backend.js';
import { checkItems, type Job, performJobs, UNPAUSED_ITEMS } from '../runtime/batch.js';
import { Call } from '../runtime/call.js';
import { capture } from '../runtime/capture.js';
import type { Source } from '../runtime/messages/message.js';
import { KeyIndex } from './key-index.js';
import { checkKeyBytes } from './lengths.js';
import { readMessageOptions } from './options.js';
import { readItem } from './verifier.js';

/** How far the reading looks ahead, in bytes of copies: some 450 p-I items if each has its own key. */
const WINDOW_BYTES = 8 << 20;

/** Counted for each item besides its bytes, so that empty ones fill a window too. */
const ITEM_BYTES = 256;

type VerifyJob = Job<VerifyRequest<Source>>;

/** Given our own copy of a key, gives what makes a job of each of its items. */
export type JobMaker = (
  key: Uint8Array,
  context: Uint8Array | undefined,
) => (signature: Uint8Array, message: Source) => VerifyJob;

/** An item, and whether its key is known to be none of those before it. */
type Entry = { index: number; item: unknown; isNewKey?: boolean };

/**
 * An array's items, with equal keys together. This only saves work: each item is read afresh in its
 * turn. While it sorts, it yields nothing after each item, so that the batch can pause.
 */
function* byKey(items: unknown[], keyLength: number): Generator<Entry | undefined> {
  const known = new KeyIndex<number[]>();
  const withoutKey: number[] = [];
  const groups = new Set([withoutKey]);
  for (let index = 0; index < items.length; index++) {
    const given = (items[index] as { publicKey?: unknown } | undefined)?.publicKey;
    const isKey = isBytes(given) || isArrayBuffer(given);
    const key = isKey && checkKeyBytes(given, `items[${index}].publicKey`);
    const fits = key && lengthOf(key) === keyLength;
    const group = fits ? known.find(key, () => ({ key, value: [] })) : withoutKey;
    group.push(index);
    groups.add(group);
    yield undefined;
  }
  for (const group of groups) {
    for (const index of group) yield { index, item: items[index], isNewKey: index === group[0] };
  }
}

function* inOrder(items: Iterable<unknown>): Generator<Entry> {
  let index = 0;
  for (const item of items) yield { index: index++, item };
}

/** Checks an item, and copies its signature and a short message. */
function read({ index, item }: Entry, keyLength: number) {
  const name = `items[${index}]`;
  const { signature, message, publicKey } = readItem(item, name);
  const key = checkKeyBytes(publicKey, `${name}.publicKey`);
  // A key of the wrong length gives false, as an empty signature does under any key.
  const fits = lengthOf(key) === keyLength;
  return {
    key: fits ? key : new Uint8Array(keyLength),
    signature: fits ? capture(signature) : new Uint8Array(),
    message: isBytes(message) ? capture(message) : message,
  };
}

export async function verifyUnderManyKeys(
  backend: Backend,
  keyLength: number,
  given: unknown,
  options: unknown,
  jobMaker: JobMaker,
): Promise<boolean[]> {
  const batching = readMessageOptions(options);
  const items = checkItems(given, 'items');
  const isArray = Array.isArray(items);
  /** The index of each job's item. */
  const indices: number[] = [];

  /** Copies the items a window at a time, and yields each window's jobs key by key. */
  function* plan(): Generator<VerifyJob | undefined> {
    type Group = { jobFor: ReturnType<JobMaker>; jobs: [number, VerifyJob][] };
    let known = new KeyIndex<Group>();
    const groups = new Set<Group>();
    let bytes = 0;
    function* flush(): Generator<VerifyJob> {
      for (const { jobs } of groups) {
        for (const [index, job] of jobs.splice(0)) {
          indices.push(index);
          yield job;
        }
      }
      groups.clear();
    }

    for (const entry of isArray ? byKey(items, keyLength) : inOrder(items)) {
      if (!entry) {
        yield undefined;
        continue;
      }
      if (entry.isNewKey || bytes >= WINDOW_BYTES) [known, bytes] = [new KeyIndex(), 0];
      const { key, signature, message } = read(entry, keyLength);
      const group = known.find(key, () => {
        const copy = capture(key);
        bytes += keyLength;
        return { key: copy, value: { jobFor: jobMaker(copy, batching.context), jobs: [] } };
      });
      group.jobs.push([entry.index, group.jobFor(signature, message)]);
      groups.add(group);
      const isShort = isBytes(message);
      bytes += ITEM_BYTES + signature.length + (isShort ? message.length : 0);
      // A long message is not copied, so it is hashed before the next item is read.
      if (isArray || !isShort || bytes >= WINDOW_BYTES) yield* flush();
      else yield undefined;
    }
    yield* flush();
  }

  // A small batch is captured before the wait for the back end.
  const jobs = !backend.ready && isArray && items.length <= UNPAUSED_ITEMS ? [...plan()] : plan();
  const results = await performJobs(backend, new Call(batching), items, jobs);
  const verdicts = results.slice();
  indices.forEach((index, i) => {
    verdicts[index] = results[i] as boolean;
  });
  return verdicts;
}
