// Where the package can't run it says why, and where it can it leaves no trace.
import { describe, expect, test } from 'vitest';
import { IMPORT, node, PRINT, project, start } from './support/project.js';
import { BEST, expectPassed, WITHOUT_CRYPTO } from './support/report.js';

describe('limits:', () => {
  /** V8 warns on stderr that this flag turns WebAssembly off. */
  async function jitless(...flags) {
    const cwd = await project({ 'main.mjs': IMPORT + PRINT });
    const { ended, output } = start(cwd, [process.execPath, '--jitless', ...flags, 'main.mjs']);
    expect(await ended, output.stderr).toBe(0);
    return output.stdout;
  }

  test('--jitless runs on the addon', async () => expectPassed(await jitless(), BEST));

  test('--jitless without the addon', async () => {
    const [{ name }] = JSON.parse(await jitless('--no-addons'));
    expect(name).toMatch(/Enable WebAssembly, or use Node with the addon.*--jitless/s);
  });

  test('no random source', async () => {
    const cwd = await project({ 'main.mjs': `${IMPORT} delete globalThis.crypto; ${PRINT}` });
    expectPassed(await node(cwd, 'main.mjs'), BEST, { refused: WITHOUT_CRYPTO });
  });

  test('importing any build changes no global and adds no process handler', async () => {
    const main = `
      import { createRequire } from 'node:module';
      const require = createRequire(import.meta.url);
      function snapshot() {
        const owners = { globalThis, crypto, subtle: crypto.subtle, WebAssembly, Symbol, Error };
        for (const type of [Object, Array, String, Promise, Uint8Array, SubtleCrypto])
          owners[type.name + '.prototype'] = type.prototype;
        const state = new Map();
        for (const [name, owner] of Object.entries(owners)) {
          for (const key of Reflect.ownKeys(owner)) {
            const { value, get } = Object.getOwnPropertyDescriptor(owner, key);
            state.set(name + '.' + String(key), owner === globalThis ? owner[key] : (get ?? value));
          }
        }
        for (const event of process.eventNames())
          state.set('on ' + String(event), process.listenerCount(event));
        return state;
      }
      snapshot(); // Node defines some globals when others are first read
      const before = snapshot();
      for (const host of ['node', 'web']) {
        for (const entry of ['index', 'keys', 'webcrypto', 'jwt', 'research', 'hybrid', 'legacy', 'manifest']) {
          const stem = './node_modules/qtesla/dist/' + host + '/' + entry;
          await import(stem + '.js');
          require(stem + '.cjs');
        }
      }
      const after = snapshot();
      const names = new Set([...before.keys(), ...after.keys()]);
      console.log(JSON.stringify([...names].filter((name) => !Object.is(before.get(name), after.get(name)))));`;
    expect(JSON.parse(await node(await project({ 'main.mjs': main }), 'main.mjs'))).toEqual([]);
  });
});
