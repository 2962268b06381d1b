// Wrong calls to the addon, as expressions for caller.cjs, with what each must give. They run in a
// process of their own, so a crash fails the test.
import { expect } from 'vitest';
import { run } from '../../../scripts/lib/project.mjs';
import { Field, Operation, PER_KEY } from '../../../src/backends/arena.ts';

export async function expectOutcomes({ file, backend, env }, [outcome, expressions]) {
  const args = ['test/assurance/memory/caller.cjs', file, backend, JSON.stringify(expressions)];
  const outcomes = JSON.parse(await run(process.execPath, args, { env }));
  expect(expressions.map((code, i) => [code, outcomes[i]])).toEqual(
    expressions.map((code) => [code, expect.stringMatching(outcome)]),
  );
}

const { generateKeyPair, fieldOffset, absorb, digestEach, sign, verify, verifyWithKeys } =
  Operation;
const using = (arena) => `call(${arena}, ${generateKeyPair}, 0)`;

/** Converting the last three would run JavaScript, which could take the arena away mid-call. */
const NOT_NUMBERS = [
  ...['undefined', 'null', 'true', '"1"', '1n', 'Symbol()', '[]', 'call'],
  ...[
    'Object(1)',
    '{ valueOf: () => (detach(memory), 1) }',
    'new Proxy({}, { get: process.abort })',
  ],
];

const NOT_TYPED_ARRAYS = [
  ...[...NOT_NUMBERS, '1', 'memory.buffer', 'new DataView(memory.buffer)'],
  ...['new Proxy(memory, {})', 'Object.create(memory)', 'Object.create(Uint8Array.prototype)'],
];

const RUBBISH = [
  ...[0x00, 0x7f, 0x80, 0xff].map((byte) => `memory.fill(${byte})`),
  'require("node:crypto").randomFillSync(memory)',
];

export const WRONG_CALLS = {
  'refuses to open with wrong types': [
    /open takes/,
    [
      ...['open()', 'open(name)', 'open(1, 1)', 'open(Object(name), 1)', 'open(Symbol(), 1)'],
      'open({ toString: process.abort }, 1)',
      ...[...NOT_NUMBERS, '2', '-1', 'NaN', 'Infinity'].map((set) => `open(name, ${set})`),
    ],
  ],
  'refuses to open an unknown back end': [
    /no such back end/,
    ['""', '"native"', 'name + "x"', 'name.repeat(1e6)', '"\\ud800".repeat(99)'].map(
      (name) => `open(${name}, 1)`,
    ),
  ],
  'refuses a call with wrong types': [
    /an arena and two numbers/,
    [
      ...['call()', 'call(memory)', 'call(memory, 0)', 'new call()'],
      ...NOT_TYPED_ARRAYS.map(using),
      ...NOT_NUMBERS.flatMap((value) => [`call(memory, ${value}, 0)`, `call(memory, 0, ${value})`]),
    ],
  ],
  'refuses an arena that is cut short': [
    /the arena that came with it/,
    [
      // The first starts so late that the message field would end just past the buffer.
      `call(memory.subarray((memory.length - call(memory, ${fieldOffset}, ${Field.message}) - 16128) & -64), ${absorb}, 16384)`,
      using('memory.subarray(0, 64)'),
    ],
  ],
  'refuses memory of another type, length or alignment': [
    /the arena that came with it/,
    [
      'new Uint8Array(0)',
      'Buffer.alloc(8)',
      'open(name, 3).memory',
      'new Uint16Array(memory.length)',
      'new Int8Array(memory.buffer, memory.byteOffset, memory.length)',
      'new (globalThis.Float16Array ?? Int16Array)(new WebAssembly.Memory({ initial: 64 }).buffer, 0, memory.length)',
      'new Uint8Array(memory.buffer, memory.byteOffset + 1, memory.length)',
      'Object.defineProperty(open(name, 1).memory.subarray(0, 64), "length", { value: memory.length })',
    ].map(using),
  ],
  'refuses memory that has gone': [
    /the arena that came with it/,
    [
      '(detach(memory), memory)',
      '(onSetting("memory", (view) => detach((memory = view)), () => open(name, 1)), memory)',
      '((pages) => [viewOf(pages.buffer, memory), pages.grow(1)][0])(new WebAssembly.Memory({ initial: 32 }))',
      ...['viewOf(buffer, memory)', 'new Uint8Array(buffer)'].map(
        (view) =>
          `((buffer) => [${view}, buffer.resize(64)][0])(new ArrayBuffer(memory.length, { maxByteLength: 2 ** 24 }))`,
      ),
    ].map(using),
  ],
  // The core keeps pointers in its workspace while it runs, and another thread could change them.
  'refuses shared memory': [
    /the arena that came with it/,
    [
      'new SharedArrayBuffer(memory.length, { maxByteLength: 2 ** 24 })',
      'new WebAssembly.Memory({ initial: 32, maximum: 32, shared: true }).buffer',
    ].map((buffer) => using(`viewOf(${buffer}, memory)`)),
  ],
  'works in any other memory that is as good as its own': [
    /^0$/,
    [
      'open(name, 1).memory',
      'viewOf(new WebAssembly.Memory({ initial: 32 }).buffer, memory)',
      'viewOf(new ArrayBuffer(memory.length, { maxByteLength: 2 ** 24 }), memory)',
      'Object.setPrototypeOf(memory, new Proxy({}, { get: process.abort }))',
    ].map(using),
  ],
  'passes on what a setter throws': [
    /^thrown$/,
    ['memory', 'call'].map(
      (property) =>
        `onSetting("${property}", () => { throw new Error("thrown"); }, () => open(name, 1))`,
    ),
  ],
  'refuses an operation or argument out of range': [
    /^-1$/,
    [
      [99, 0],
      [-1, 0],
      [fieldOffset, 99],
      [absorb, 2 ** 31],
      [digestEach, 2 ** 16],
      [sign, 17],
      [verify, -1],
      [verifyWithKeys, PER_KEY + 17],
      [verifyWithKeys, 9 * PER_KEY + 1],
    ].map((numbers) => `call(memory, ${numbers})`),
  ],
  'gives a status for every operation on an arena full of rubbish': [
    /^-?\d+(,-?\d+){9}$/,
    RUBBISH.flatMap((rubbish) =>
      Object.values(Operation).map(
        (operation) =>
          `[1, 3].map((set) => open(name, set)).flatMap(({ memory, call }) =>
            [NaN, 2.5, 16, ${2 * PER_KEY + 16}, 2 ** 32 - 1].map((argument) => call(${rubbish}, ${operation}, argument)))`,
      ),
    ),
  ],
  'outlives workers that are stopped in the middle of a call': [
    /^1,1,1,1$/,
    [
      `Promise.all([0, 1, 2, 3].map(async () => {
        const worker = inWorker('(() => { require("node:worker_threads").parentPort.postMessage(0); for (;;) ${using('memory')}; })()');
        await reply(worker);
        return worker.terminate();
      }))`,
    ],
  ],
};
