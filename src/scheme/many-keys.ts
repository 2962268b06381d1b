// A scheme's `verifyBatch`. It brings the items of each key together, so that the key is prepared once.
import type { VerifyRequest } from '../backends/request.js';
import { copyOf, isArrayBuffer, isBytes, lengthOf } from '../encoding/bytes.js';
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

/** Checks an item. `keep` gets its signature and a short message. */
function read({ index, item }: Entry, keyLength: number, keep: typeof capture) {
  const name = `items[${index}]`;
  const { signature, message, publicKey } = readItem(item, name);
  const key = checkKeyBytes(publicKey, `${name}.publicKey`);
  // A key of the wrong length gives false, as an empty signature does under any key.
  const fits = lengthOf(key) === keyLength;
  return {
    key: fits ? key : new Uint8Array(keyLength),
    signature: fits ? keep(signature) : new Uint8Array(),
    message: isBytes(message) ? keep(message) : message,
  };
}

/** Our copy of a key, and its items that are yet to be yielded. */
interface Group {
  readonly jobFor: ReturnType<JobMaker>;
  readonly jobs: [index: number, job: VerifyJob][];
  /** Its unfinished jobs, and one more while a later item may find it. */
  users: number;
  readonly release: () => void;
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
  // A small batch is captured before the wait for the back end.
  const isEarly = !backend.ready && isArray && items.length <= UNPAUSED_ITEMS;
  // Otherwise an array's item goes straight to the batch, which copies it.
  const keep = isArray && !isEarly ? (bytes: Uint8Array) => bytes : capture;
  /** Copies of keys that have no users left. Writing over one is faster than new memory. */
  const spare: Uint8Array[] = [];

  function newGroup(given: Uint8Array): { key: Uint8Array; value: Group } {
    const old = spare.pop();
    old?.set(given);
    const key = old ?? copyOf(given);
    const release = (): void => {
      if (--value.users === 0) spare.push(key);
    };
    const value: Group = { jobFor: jobMaker(key, batching.context), jobs: [], users: 1, release };
    return { key, value };
  }

  /** Copies the items a window at a time, and yields each window's jobs key by key. */
  function* plan(): Generator<VerifyJob | undefined> {
    let known = new KeyIndex<Group>();
    const groups: Group[] = [];
    let bytes = 0;
    function* flush(): Generator<VerifyJob> {
      for (const { jobs } of groups) {
        for (const [index, job] of jobs.splice(0)) {
          indices.push(index);
          yield job;
        }
      }
    }

    for (const entry of isArray ? byKey(items, keyLength) : inOrder(items)) {
      if (!entry) {
        yield undefined;
        continue;
      }
      if (entry.isNewKey || bytes >= WINDOW_BYTES) {
        for (const { release } of groups.splice(0)) release();
        [known, bytes] = [new KeyIndex(), 0];
      }
      const { key, signature, message } = read(entry, keyLength, keep);
      const group = known.find(key, () => {
        const leaf = newGroup(key);
        groups.push(leaf.value);
        bytes += keyLength;
        return leaf;
      });
      const { request, stage } = group.jobFor(signature, message);
      group.jobs.push([entry.index, { request, stage, onFinish: group.release }]);
      group.users++;
      const isShort = isBytes(message);
      bytes += ITEM_BYTES + signature.length + (isShort ? message.length : 0);
      // A long message is not copied, so it is hashed before the next item is read.
      if (isArray || !isShort || bytes >= WINDOW_BYTES) yield* flush();
      else yield undefined;
    }
    yield* flush();
  }

  const jobs = isEarly ? [...plan()] : plan();
  const results = await performJobs(backend, new Call(batching), items, jobs);
  const verdicts = results.slice();
  indices.forEach((index, i) => {
    verdicts[index] = results[i] as boolean;
  });
  return verdicts;
}
