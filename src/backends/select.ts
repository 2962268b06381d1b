// Chooses a back end and opens it, once, however many calls race.
import { QteslaError, reasonOf } from '../errors.js';
import type { BackendInfo, BackendName } from '../types.js';
import type { ArenaSource } from './arena.js';
import { Engine } from './engine.js';
import { openNative } from './native.js';
import type { ParameterSet } from './parameter-set.js';
import { openWasm } from './wasm.js';

/** Best first, each with the `process.arch` that it is for, or with whether its module has SIMD. */
const BACKENDS: Readonly<Record<BackendName, { arch: string } | { simd: boolean }>> = {
  'native-avx512': { arch: 'x64' },
  'native-avx2': { arch: 'x64' },
  'native-neon': { arch: 'arm64' },
  'wasm-simd': { simd: true },
  wasm: { simd: false },
};

export type BackendChoice = BackendName | 'native' | 'auto';

export const backendNames = (): BackendName[] => Object.keys(BACKENDS) as BackendName[];

export interface OpenBackend {
  readonly engine: Engine;
  /** Lets a worker open the same back end. */
  readonly source: ArenaSource;
}

export type Selection = OpenBackend & Omit<BackendInfo, 'threads'>;

/** Shared by every scheme that `with` makes. */
const opened = /* @__PURE__ */ new Map<string, Promise<OpenBackend>>();

async function open(set: ParameterSet, name: BackendName): Promise<OpenBackend> {
  const needs = BACKENDS[name];
  const [arena, source] =
    'arch' in needs ? openNative(set, name, needs.arch) : await openWasm(set, needs.simd);
  const engine = new Engine(arena);
  engine.checkKnownAnswer();
  return { engine, source };
}

function openOnce(set: ParameterSet, name: BackendName): Promise<OpenBackend> {
  const key = `${set.name} ${name}`;
  let backend = opened.get(key);
  if (!backend) {
    backend = open(set, name);
    opened.set(key, backend);
    // A failure may pass, as when the module without SIMD could not be downloaded.
    backend.catch(() => opened.delete(key));
  }
  return backend;
}

function candidates(choice: BackendChoice): BackendName[] {
  if (choice === 'auto') return backendNames();
  return choice === 'native' ? backendNames().filter((name) => 'arch' in BACKENDS[name]) : [choice];
}

/** The best back end that the choice allows and that runs here. */
export async function selectBackend(set: ParameterSet, choice: BackendChoice): Promise<Selection> {
  const skipped: BackendInfo['skipped'] = [];
  for (const name of candidates(choice)) {
    try {
      const backend = await openOnce(set, name);
      if (backend.engine.fault) throw backend.engine.fault;
      return { name, skipped, ...backend };
    } catch (error) {
      skipped.push({ name, reason: reasonOf(error) });
    }
  }
  const summary =
    choice === 'auto'
      ? 'No back end can run here. Enable WebAssembly, or use Node with the addon.'
      : `The back end '${choice}' can't run here. Use 'auto' to get the best one that can.`;
  const reasons = skipped.map(({ name, reason }) => `\n  ${name}: ${reason}`);
  throw new QteslaError('ERR_BACKEND_UNAVAILABLE', summary + reasons.join(''));
}
