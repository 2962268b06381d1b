// Throughput with batches and threads, and what heavy work does to the event loop and to memory.
import { createHash } from 'node:crypto';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { qteslaP3, type Scheme } from 'qtesla';
import { availableSchemes, MESSAGE } from './contenders.js';
import { type Estimate, estimate, shuffled } from './measure.js';

export const WAYS = ['loop', 'batch', 'batch, 2 threads', 'burst', 'burst, 2 threads'] as const;

/** Microseconds an item, for 1,000 items with a prepared key. */
export interface Throughput {
  scheme: string;
  implementation: string;
  operation: 'sign' | 'verify';
  ways: Record<string, Estimate>;
}

/** The 99th percentile of the event loop's delay, in milliseconds, by kind of work. */
export interface Delays {
  scheme: string;
  implementation: string;
  delays: Record<string, number>;
}

export interface Load {
  throughput: Throughput[];
  delays: Delays[];
  /** Megabytes of resident memory added while signing a 5 GiB stream. */
  streamMemory: number;
  /** The time of a batch of 20,000 signatures over that of 2,000. */
  tenfold: number;
}

const ITEMS = 1000;
const messages = (length: number): Uint8Array[] => new Array<Uint8Array>(length).fill(MESSAGE);

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The three ways to do `count` operations. */
async function workloads(scheme: Scheme, operation: 'sign' | 'verify', count: number) {
  const signer = await scheme.signer((await scheme.generateKeyPair()).secretKey);
  const verifier = await scheme.verifier(signer.publicKey);
  const signature = await signer.sign(MESSAGE);
  const all = messages(count);
  const items = all.map((message) => ({ signature, message }));
  const one = (message: Uint8Array): Promise<unknown> =>
    operation === 'sign' ? signer.sign(message) : verifier.verify(signature, message);
  return {
    async loop(): Promise<void> {
      for (const message of all) await one(message);
    },
    batch: (): Promise<unknown> =>
      operation === 'sign' ? signer.signBatch(all) : verifier.verifyBatch(items),
    burst: (): Promise<unknown> => Promise.all(all.map(one)),
  };
}

async function throughput(
  scheme: Scheme,
  operation: 'sign' | 'verify',
): Promise<Record<string, Estimate>> {
  const one = await workloads(scheme, operation, ITEMS);
  const two = await workloads(scheme.with({ threads: 2 }), operation, ITEMS);
  const works = [one.loop, one.batch, two.batch, one.burst, two.burst];
  const samples = works.map((): { cost: number; calls: number }[] => []);
  for (const warm = performance.now() + 1500; performance.now() < warm; ) {
    await two.batch();
    await two.burst();
  }
  for (let round = 0; round <= (operation === 'sign' ? 12 : 60); round++) {
    for (const [i, work] of shuffled([...works.entries()])) {
      const cost = (await time(work)) * 1000;
      if (round > 0) samples[i]?.push({ cost, calls: ITEMS });
    }
  }
  return Object.fromEntries(WAYS.map((way, i) => [way, estimate(samples[i] ?? [])]));
}

async function delayDuring(work: () => Promise<unknown>): Promise<number> {
  const histogram = monitorEventLoopDelay({ resolution: 1 });
  histogram.enable();
  await sleep(5);
  for (const end = performance.now() + 1500; performance.now() < end; ) await work();
  histogram.disable();
  return histogram.percentile(99) / 1e6;
}

async function delays(scheme: Scheme, gigabyte: Uint8Array): Promise<Record<string, number>> {
  const { loop, batch } = await workloads(scheme, 'sign', ITEMS);
  const shared = await workloads(scheme.with({ threads: 2 }), 'sign', ITEMS);
  return {
    loop: await delayDuring(loop),
    batch: await delayDuring(batch),
    'batch, 2 threads': await delayDuring(shared.batch),
    '1 GB message': await delayDuring(() => scheme.digest(gigabyte)),
  };
}

async function streamMemory(): Promise<number> {
  const signer = await qteslaP3.signer((await qteslaP3.generateKeyPair()).secretKey);
  const verifier = await qteslaP3.verifier(signer.publicKey);
  const theirs = createHash('shake256', { outputLength: 40 });
  const chunk = Buffer.alloc(1 << 20, 1);
  const before = process.memoryUsage.rss();
  let most = before;
  async function* stream(): AsyncGenerator<Uint8Array> {
    for (let i = 0; i < 5 * 1024; i++) {
      chunk.writeUInt32LE(i);
      theirs.update(chunk);
      most = Math.max(most, process.memoryUsage.rss());
      yield chunk;
    }
  }
  const signature = await signer.sign(stream());
  if (!(await verifier.verifyDigest(signature, theirs.digest())))
    throw new Error("the digest is not node:crypto's");
  return (most - before) / 1e6;
}

async function tenfold(): Promise<number> {
  const { batch: short } = await workloads(qteslaP3, 'sign', 2000);
  const { batch: long } = await workloads(qteslaP3, 'sign', 20_000);
  await short();
  let [shortTime, longTime] = [0, 0];
  for (let round = 0; round < 3; round++) {
    shortTime += await time(short);
    longTime += await time(long);
  }
  return longTime / shortTime;
}

export async function measureLoad(only: string): Promise<Load> {
  const load: Load = {
    streamMemory: await streamMemory(),
    tenfold: await tenfold(),
    throughput: [],
    delays: [],
  };
  const gigabyte = new Uint8Array(1e9).fill(1);
  for (const [implementation, scheme] of await availableSchemes()) {
    if (
      implementation === 'wasm' ||
      !new RegExp(only, 'i').test(`${scheme.name} ${implementation}`)
    )
      continue;
    const identity = { scheme: scheme.name, implementation };
    for (const operation of ['sign', 'verify'] as const) {
      load.throughput.push({ ...identity, operation, ways: await throughput(scheme, operation) });
    }
    load.delays.push({ ...identity, delays: await delays(scheme, gigabyte) });
  }
  return load;
}
