// Verifying under keys that the package has not seen, as a server with many users does.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type BackendName, qteslaP1, qteslaP3, type Scheme } from 'qtesla';
import { availableSchemes, MESSAGE } from './contenders.js';
import { type Estimate, estimate, shuffled } from './measure.js';

interface Item {
  signature: Uint8Array;
  message: Uint8Array;
  publicKey: Uint8Array;
}

export interface ManyKeys {
  /** Microseconds a signature. `other` is the loop of the commit that `--against` names. */
  speeds: { scheme: string; implementation: string; ways: Record<string, Estimate> }[];
  /** For qTESLA-p-I on the best back end. */
  growth: { way: string; items: number; tenfold: number; megabytes: number }[];
}

const KEYS = 1000;
const MOST_KEYS = 20_000;
const ROUNDS = 20;

type Way = (scheme: Scheme, items: Item[]) => Promise<boolean[]>;

const verify = (scheme: Scheme, { signature, message, publicKey }: Item): Promise<boolean> =>
  scheme.verify(signature, message, publicKey);

const loop: Way = async (scheme, items) => {
  const verdicts = [];
  for (const item of items) verdicts.push(await verify(scheme, item));
  return verdicts;
};
const burst: Way = (scheme, items) => Promise.all(items.map((item) => verify(scheme, item)));
const batch: Way = (scheme, items) => scheme.verifyBatch(items);

/** Each with its number of items to a key. */
const WAYS: [string, Way, number][] = [
  ['burst', burst, 1],
  ['batch', batch, 1],
  ['batch, 5 to a key', batch, 5],
];

async function makeItems(scheme: Scheme, count: number): Promise<Item[]> {
  const items = [];
  while (items.length < count) {
    const { publicKey, secretKey } = await scheme.generateKeyPair();
    items.push({ signature: await scheme.sign(MESSAGE, secretKey), message: MESSAGE, publicKey });
  }
  return items;
}

const repeated = (items: Item[], times: number): Item[] =>
  shuffled(Array.from({ length: times }, () => items).flat());

async function time(way: Way, scheme: Scheme, items: Item[]): Promise<number> {
  const start = performance.now();
  if ((await way(scheme, items)).includes(false))
    throw new Error('a good signature did not verify');
  return performance.now() - start;
}

async function speedsOf(scheme: Scheme, items: Item[], other?: Scheme) {
  const cases = [['loop', loop, 1] as const, ...WAYS].map(([name, way, times]) => ({
    name,
    run: time.bind(undefined, way, scheme, repeated(items, times)),
    calls: items.length * times,
  }));
  if (other) cases.push({ name: 'other', run: () => time(loop, other, items), calls: KEYS });
  const samples = new Map(cases.map((each) => [each, [] as { cost: number; calls: number }[]]));
  for (const { run } of cases) await run();
  for (let round = 0; round < ROUNDS; round++) {
    for (const each of shuffled(cases)) {
      samples.get(each)?.push({ cost: 1000 * (await each.run()), calls: each.calls });
    }
  }
  return Object.fromEntries([...samples].map(([{ name }, turns]) => [name, estimate(turns)]));
}

/** The most that the heap and the buffers grow by meanwhile, with their garbage. */
async function addedMegabytes(task: () => Promise<unknown>): Promise<number> {
  const used = (): number => {
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  };
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  collect();
  collect(); // the first leaves buffers to be freed in the background
  const before = used();
  let most = before;
  const timer = setInterval(() => {
    most = Math.max(most, used());
  }, 5);
  await task().finally(() => clearInterval(timer));
  return (most - before) / 1e6;
}

async function measureGrowth(): Promise<ManyKeys['growth']> {
  const scheme = qteslaP1.with({ threads: 1 });
  const all = await makeItems(scheme, MOST_KEYS);
  const rows = [];
  for (const [name, way, times] of WAYS) {
    const [few, many] = [repeated(all.slice(0, MOST_KEYS / 10), times), repeated(all, times)];
    let [short, long] = [0, 0];
    for (let round = 0; round < 3; round++) {
      short += await time(way, scheme, few);
      long += await time(way, scheme, many);
    }
    const megabytes = await addedMegabytes(() => way(scheme, many));
    rows.push({ way: name, items: many.length, tenfold: long / short, megabytes });
  }
  return rows;
}

export async function measureManyKeys(others: [BackendName, Scheme][] = []): Promise<ManyKeys> {
  const speeds = [];
  for (const set of [qteslaP1, qteslaP3]) {
    const items = await makeItems(set, KEYS);
    for (const [implementation, scheme] of await availableSchemes([set])) {
      if (implementation === 'wasm') continue; // it has no lanes
      const other = others.find(([on, { name }]) => on === implementation && name === set.name);
      const ways = await speedsOf(scheme, items, other?.[1]);
      speeds.push({ scheme: set.name, implementation, ways });
    }
  }
  return { speeds, growth: await measureGrowth() };
}
