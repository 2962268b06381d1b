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

/** Our copy of a key, and its items that are yet to be yielded. */
interface Group {
  readonly jobFor: ReturnType<JobMaker>;
  readonly jobs: [index: number, job: VerifyJob][];
  /** Its unfinished jobs, and one more while a later item may find it. */
  users: number;
  readonly release: () => void;
}

/** Makes the jobs of one batch. Its generators are methods, as V8 compiles a nested one for each call. */
class Planner {
  /** The index of each job's item. */
  readonly indices: number[] = [];
  readonly #keyLength: number;
  readonly #makerFor: (key: Uint8Array) => Group['jobFor'];
  /** Copies of keys that have no users left. Writing over one is faster than new memory. */
  readonly #spare: Uint8Array[] = [];
  /** The window: the keys that an item may find, and the bytes of its copies. */
  #known = new KeyIndex<Group>();
  #groups: Group[] = [];
  #bytes = 0;

  constructor(keyLength: number, makerFor: (key: Uint8Array) => Group['jobFor']) {
    this.#keyLength = keyLength;
    this.#makerFor = makerFor;
  }

  /** `keep` copies a signature or a short message, if the jobs are not used one by one as they come. */
  *ofArray(
    items: unknown[],
    keep = (bytes: Uint8Array) => bytes,
  ): Generator<VerifyJob | undefined> {
    for (const entry of byKey(items, this.#keyLength)) {
      if (entry?.isNewKey) this.#newWindow();
      if (entry) this.indices.push(entry.index);
      yield entry && this.#read(entry, keep).job;
    }
  }

  /** Copies the items a window at a time, and yields each window's jobs key by key. */
  *ofIterable(items: Iterable<unknown>): Generator<VerifyJob | undefined> {
    let index = 0;
    for (const item of items) {
      const { job, group } = this.#read({ index, item }, capture);
      group.jobs.push([index++, job]);
      // A long message is not copied, so it is hashed before the next item is read.
      if (!isBytes(job.request.message) || this.#bytes >= WINDOW_BYTES) yield* this.#flush();
      else yield undefined;
    }
    yield* this.#flush();
  }

  *#flush(): Generator<VerifyJob> {
    for (const { jobs } of this.#groups) {
      for (const [index, job] of jobs.splice(0)) {
        this.indices.push(index);
        yield job;
      }
    }
  }

  #newWindow(): void {
    for (const { release } of this.#groups) release();
    this.#known = new KeyIndex();
    this.#groups = [];
    this.#bytes = 0;
  }

  #newGroup(given: Uint8Array): { key: Uint8Array; value: Group } {
    const old = this.#spare.pop();
    old?.set(given);
    const key = old ?? copyOf(given);
    const release = (): void => {
      if (--value.users === 0) this.#spare.push(key);
    };
    const value: Group = { jobFor: this.#makerFor(key), jobs: [], users: 1, release };
    this.#groups.push(value);
    this.#bytes += key.length;
    return { key, value };
  }

  #read({ index, item }: Entry, keep: typeof capture): { job: VerifyJob; group: Group } {
    if (this.#bytes >= WINDOW_BYTES) this.#newWindow();
    const name = `items[${index}]`;
    const given = readItem(item, name);
    const publicKey = checkKeyBytes(given.publicKey, `${name}.publicKey`);
    // A key of the wrong length gives false, as an empty signature does under any key.
    const fits = lengthOf(publicKey) === this.#keyLength;
    const key = fits ? publicKey : new Uint8Array(this.#keyLength);
    const signature = fits ? keep(given.signature) : new Uint8Array();
    const message = isBytes(given.message) ? keep(given.message) : given.message;
    this.#bytes += ITEM_BYTES + lengthOf(signature) + (isBytes(message) ? lengthOf(message) : 0);

    const group = this.#known.find(key, () => this.#newGroup(key));
    const { request, stage } = group.jobFor(signature, message);
    group.users++;
    return { job: { request, stage, onFinish: group.release }, group };
  }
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
  const planner = new Planner(keyLength, (key) => jobMaker(key, batching.context));
  let jobs: Iterable<VerifyJob | undefined>;
  if (!Array.isArray(items)) jobs = planner.ofIterable(items);
  else if (backend.ready || items.length > UNPAUSED_ITEMS) jobs = planner.ofArray(items);
  else jobs = [...planner.ofArray(items, capture)]; // before the wait for the back end

  const results = await performJobs(backend, new Call(batching), items, jobs);
  const verdicts = results.slice();
  planner.indices.forEach((index, i) => {
    verdicts[index] = results[i] as boolean;
  });
  return verdicts;
}
