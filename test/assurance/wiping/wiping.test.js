// After each kind of work, a scan of a real process finds no secret: not in WebAssembly memory, the
// addon's arena, a stack that the addon ran on, or a buffer that JavaScript made, live or freed.

import { fork } from 'node:child_process';
import { hkdfSync } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { qteslaP1, qteslaP3 } from 'qtesla';
import { qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { expect, onTestFinished, test } from 'vitest';
import { inProject, ROOT, run } from '../../../scripts/lib/project.mjs';
import { BACKENDS, obstacles } from '../../support/backends.js';
import { pattern } from '../../support/fixtures.js';
import { describeUnless } from '../../support/skip.js';
import { withFaults, withFaultyPackage } from '../faults/plant.js';
import { IN_ADDON, IN_TYPESCRIPT } from '../faults/wiping.js';
import { scanner } from './scan.js';
import { needles } from './secrets.js';

const STEPS = [
  'key generation',
  'signing',
  'a refused key',
  'an abort',
  'destroy()',
  'a key file',
  'a short key',
];

/** What a scan finds after each step. */
async function leftovers(root, name, backend, threads, steps) {
  const scheme = { qteslaP1, qteslaP3, qteslaP1Ed25519, qteslaP3Ed25519 }[name];
  const [seed, random] = [pattern(32, 'secret seed'), pattern(32, 'secret randomness')];
  const key = (await scheme.generateKeyPair({ seed })).secretKey;
  const seeds = new Uint8Array(hkdfSync('sha256', seed, '', scheme.name, 64));
  const secrets = { seed, seeds, random, key };
  const scan = scanner(needles(scheme.name, secrets));

  const folder = mkdtempSync(join(tmpdir(), 'qtesla-'));
  for (const [file, bytes] of Object.entries(secrets)) writeFileSync(join(folder, file), bytes);
  const args = [root, folder, name, backend, threads];
  if (name.endsWith('Ed25519')) args.push(Buffer.from(key.subarray(-32)).toString('base64url'));
  const child = fork(inProject('test/assurance/wiping/subject.mjs'), args, { execArgv: [] });
  onTestFinished(() => {
    child.kill('SIGKILL');
    rmSync(folder, { recursive: true });
  });

  const found = [];
  for (const step of steps) {
    await new Promise((done, fail) => child.once('message', done).once('exit', fail).send(step));
    found.push(...(await scan(child.pid)).map((what) => `${step}: ${what}`));
  }
  return found;
}

const notLinux = process.platform !== 'linux' && 'no /proc';

/** An engine spills a module's locals to a stack of its own, which no module can reach. */
const beyondReach = (backend, what) => backend.startsWith('wasm') && what.endsWith('on a stack');

for (const backend of BACKENDS) {
  describeUnless(notLinux || obstacles[backend], `wiping on ${backend}`, () => {
    test.each(['qteslaP1', 'qteslaP3'])('%s leaves no secret', async (name) => {
      const found = await leftovers(ROOT, name, backend, 2, STEPS);
      expect(found.filter((what) => !beyondReach(backend, what))).toEqual([]);
    });
  });
}

describeUnless(notLinux, 'wiping by the layers above the core', async () => {
  const { name: best } = await qteslaP1.backend();
  const after = async (step) =>
    (await leftovers(ROOT, 'qteslaP1', best, 1, [step])).filter((what) => !beyondReach(best, what));

  test.each(['a stopped batch', 'a key that Web Crypto refuses'])(
    '%s leaves no secret',
    async (step) => {
      expect(await after(step)).toEqual([]);
    },
  );

  test.each(['qteslaP1Ed25519', 'qteslaP3Ed25519'])('%s leaves no secret', async (name) => {
    const found = await leftovers(ROOT, name, best, 2, [...STEPS, 'a stopped batch']);
    expect(found.filter((what) => !beyondReach(best, what))).toEqual([]);
  });

  // Web Crypto has no way to destroy a key.
  test('Web Crypto keeps only the prepared key', async () => {
    expect(await after('Web Crypto')).toEqual([
      'Web Crypto: s or e in memory',
      'Web Crypto: seed_y in memory',
    ]);
  });
});

describeUnless(notLinux, 'a planted fault in the JavaScript', () => {
  test.each(IN_TYPESCRIPT.map(({ wipe, step, secret, edit }) => [wipe, step, secret, edit]))(
    'without %j, %s leaves %s',
    async (_, step, secret, edit) => {
      const scheme = edit.file.startsWith('src/hybrid/') ? 'qteslaP1Ed25519' : 'qteslaP1';
      const found = await withFaultyPackage([edit], (root) =>
        leftovers(root, scheme, 'wasm-simd', 1, [step]),
      );
      expect(found).toContain(`${step}: ${secret} in memory`);
    },
  );
});

const native = BACKENDS.find((name) => name.startsWith('native') && !obstacles[name]);

describeUnless(notLinux || (!native && 'no addon'), 'planted faults in the addon', () => {
  test('without its wipes, signing leaves secrets in each width, and on the stack', async () => {
    const folders = ['csrc', 'scripts', 'src', 'dist/node', 'package.json'];
    const found = await withFaults(folders, IN_ADDON, async (root) => {
      const build = "import('./scripts/lib/addon.mjs').then((addon) => addon.buildAddon())";
      await run(process.execPath, ['-e', build], { cwd: root });
      return leftovers(root, 'qteslaP1', native, 1, ['key generation', 'signing']);
    });
    expect(found).toEqual(
      expect.arrayContaining([
        'key generation: seed of s or e in memory',
        'signing: s or e in 16 bits in memory',
        'signing: -s or -e in 16 bits in memory',
        'signing: rand in memory',
        'signing: y in memory',
        "signing: y's stream in memory",
        'signing: rand on a stack',
      ]),
    );
  });
});
