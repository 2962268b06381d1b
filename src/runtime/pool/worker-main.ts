// What a worker runs. The build inlines it as a string. It keeps no key between deliveries.
import { type Arena, type ArenaSource, addonArena, wasmArena } from '../../backends/arena.js';
import { Engine } from '../../backends/engine.js';
import { runAll } from '../../backends/run.js';
import { type Delivery, packOutcomes, type Reply, unpackRequests } from './wire.js';

/** host/spawn.ts defines it, in front of this code. */
declare const port: {
  onmessage: (event: { data: Delivery }) => void;
  postMessage(reply: Reply, transfers: ArrayBuffer[]): void;
};

const engines: Engine[] = [];

function open(source: ArenaSource): Arena {
  if ('module' in source) return wasmArena(new WebAssembly.Instance(source.module));
  const loaded = { exports: {} };
  process.dlopen(loaded, source.addon);
  return addonArena(loaded.exports, source.backend, source.set);
}

function answer(delivery: Delivery): [Reply, ArrayBuffer[]] {
  try {
    if (delivery.source) {
      const engine = new Engine(open(delivery.source));
      engine.checkKnownAnswer();
      engines[delivery.engine] = engine;
    }
    return packOutcomes(runAll(engines[delivery.engine] as Engine, unpackRequests(delivery)));
  } finally {
    delivery.bytes.fill(0);
  }
}

port.onmessage = ({ data }) => port.postMessage(...answer(data));
port.postMessage([], []);
