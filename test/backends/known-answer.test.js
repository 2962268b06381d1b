// WebAssembly that computes wrongly, from the start or later, on the calling thread or a worker.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inProject, ROOT, run } from '../../scripts/lib/project.mjs';
import { Operation, wasmArena } from '../../src/backends/arena.ts';
import { Engine } from '../../src/backends/engine.ts';
import { pattern } from '../support/fixtures.js';

/** Changes one of Keccak's constants. Programs below get this function as text. */
function spoil(instance) {
  const memory = Buffer.from(instance.exports.memory.buffer);
  memory[memory.indexOf(Buffer.from('8a80000000000080', 'hex'))] ^= 1;
}

describe.each(['p1-simd', 'p1', 'p3-simd', 'p3'])('an engine on %s', (name) => {
  const module = new WebAssembly.Module(readFileSync(inProject(`wasm/${name}.wasm`)));
  const RETIRED = expect.objectContaining({ code: 'ERR_BACKEND_UNAVAILABLE' });

  /** The only key pairs made after the first are the checks'. */
  function open() {
    const instance = new WebAssembly.Instance(module);
    const { memory, call } = wasmArena(instance);
    const made = { checks: -1 };
    const engine = new Engine({
      memory,
      call(operation, argument) {
        if (operation === Operation.generateKeyPair) made.checks++;
        return call(operation, argument);
      },
    });
    const { publicKey, secretKey } = engine.generateKeyPair(pattern(32));
    const { prepared } = engine.prepareSigner(secretKey);
    const signing = {
      secretKey: prepared,
      prepared: true,
      random: pattern(32),
      message: pattern(9),
    };
    return { instance, engine, made, publicKey, secretKey, signing };
  }

  test("repeats the check after 16 and 256 secret operations, and a prepared key's verdicts stay", () => {
    const { engine, made, publicKey, secretKey, signing } = open();
    const [signature] = engine.sign([signing]);
    const verifier = engine.prepareVerifier(publicKey);
    const altered = signature.with(-1, signature.at(-1) ^ 1);
    const requests = [signature, altered, new Uint8Array(signature.length)].map((signature) => ({
      publicKey: verifier,
      prepared: true,
      signature,
      message: signing.message,
    }));
    const checkedAt = [];
    for (let done = 4; done <= 260; done++) {
      engine.getPublicKey(secretKey);
      if (made.checks > checkedAt.length) checkedAt.push(done);
      expect(engine.verify(requests)).toEqual([true, false, false]);
    }
    expect(checkedAt).toEqual([16, 256]);
  });

  test('withholds the signatures after which a check fails, and then does nothing', () => {
    const { instance, engine, publicKey, signing } = open();
    spoil(instance);
    expect(() => engine.sign(Array(14).fill(signing))).toThrow(RETIRED);
    spoil(instance); // right again
    expect(() => engine.sign([signing])).toThrow(RETIRED);
    expect(() => engine.prepareVerifier(publicKey)).toThrow(RETIRED);
    expect(() => engine.digest([pattern(1)])).toThrow(RETIRED);
  });

  test('does not go on calling a good key damaged', () => {
    const { instance, engine } = open();
    const { secretKey } = open().engine.generateKeyPair(pattern(32, 'other'));
    spoil(instance);
    for (let i = 0; i < 14; i++) expect(() => engine.getPublicKey(secretKey)).toThrow(/damaged/);
    expect(() => engine.getPublicKey(secretKey)).toThrow(RETIRED);
  });
});

describe('a scheme', () => {
  /** `onInstance` gets the calling thread's first instance, and `inWorker` each of a worker's. */
  async function outputOf(body, { onInstance = '', inWorker = '' }) {
    const workerPrelude = `${spoil}
      WebAssembly.Instance = class extends WebAssembly.Instance {
        constructor(module) { super(module); const instance = this; ${inWorker} }
      };`;
    const program = `${spoil}
      let first;
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...args) => {
        const made = await instantiate(...args);
        if (!first) { const instance = (first = made.instance); ${onInstance} }
        return made;
      };
      const threads = require('node:worker_threads');
      threads.Worker = class extends threads.Worker {
        constructor(source, options) { super(${JSON.stringify(workerPrelude)} + source, options); }
      };
      const scheme = require('qtesla').qteslaP1.with({ threads: 2 });
      const codeOf = (promise) => promise.then(() => 'done', (error) => error.code);
      const burst = () => Promise.all(Array.from({ length: 200 }, () => codeOf(scheme.generateKeyPair())));
      (async () => { ${body} })().then((result) => console.log(JSON.stringify(result)));`;
    return JSON.parse(await run(process.execPath, ['--no-addons', '-e', program], { cwd: ROOT }));
  }

  test('passes over a module that is wrong as it loads', async () => {
    const info = await outputOf('return scheme.backend();', { onInstance: 'spoil(instance);' });
    expect(info.name).toBe('wasm');
    expect(info.skipped.at(-1)).toEqual({
      name: 'wasm-simd',
      reason: expect.stringContaining('known-answer'),
    });
  });

  const AFTERWARDS = `
    const later = [scheme.digest('m'), scheme.backend(), scheme.with({ backend: 'wasm-simd' }).backend()];
    return [...new Set([...(await Promise.all(later.map(codeOf))), ...(await burst())])];`;

  test.each([
    ['as it loads', 'spoil(instance);'],
    ['later', 'queueMicrotask(() => spoil(instance));'],
  ])('is stopped on every thread by a worker whose module is wrong %s', async (_, inWorker) => {
    const body = `for (let i = 0; i < 500 && (await burst()).every((code) => code === 'done'); i++);`;
    expect(await outputOf(body + AFTERWARDS, { inWorker })).toEqual(['ERR_BACKEND_UNAVAILABLE']);
  });

  test("takes no worker's result once its own module has gone wrong", async () => {
    const body = `await scheme.backend(); spoil(first); for (let i = 0; i < 16; i++) await codeOf(scheme.generateKeyPair());`;
    expect(await outputOf(body + AFTERWARDS, {})).toEqual(['ERR_BACKEND_UNAVAILABLE']);
  });
});
