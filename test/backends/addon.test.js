// Whatever is wrong with the addon or with a call to it, the process lives. Each case runs in a
// process of its own, so a crash fails the test.
import { cpSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sourceOfAddon } from '../../scripts/lib/addon.mjs';
import { readManifest, stemOf, writeAddon } from '../../scripts/lib/manifest.mjs';
import { inProject, ROOT, run } from '../../scripts/lib/project.mjs';
import { Field, Operation } from '../../src/backends/arena.ts';
import { checksum } from '../../src/backends/native-checksum.ts';
import { expectOutcomes, WRONG_CALLS } from '../assurance/memory/wrong-calls.js';
import { BACKENDS, obstacles } from '../support/backends.js';
import { thinned } from '../support/full.js';
import { copySources, scratchFolder, signedOn, signIn } from '../support/projects.js';
import { describeUnless } from '../support/skip.js';

const scratch = scratchFolder();
const STEM = `native/qtesla-${process.platform}-${process.arch}`;
const MAIN_ENTRY = ['dist/node/index.cjs', 'dist/node/core.cjs'];
const native = BACKENDS.find((name) => name.startsWith('native') && !obstacles[name]);
const withoutAddon = !native && 'no native back end';

let copies = 0;
function copyOfPackage() {
  const folder = join(scratch, `package-${copies++}`);
  for (const name of ['package.json', ...MAIN_ENTRY, `${STEM}.node`, `${STEM}.json`])
    cpSync(inProject(name), join(folder, name));
  return folder;
}

const fellBack = (reason) => ({
  ...signedOn('wasm-simd'),
  skipped: expect.arrayContaining([{ name: native, reason: expect.stringMatching(reason) }]),
});

describeUnless(withoutAddon, 'WebAssembly takes over, with a reason, from an addon', () => {
  const edit = (change) => (stem) =>
    writeFileSync(`${stem}.node`, change(readFileSync(`${stem}.node`)));

  test('but not from a whole one', async () => {
    expect(await signIn(copyOfPackage())).toMatchObject(signedOn(native));
  });

  test.each(
    thinned([
      ['that is missing', (stem) => rmSync(`${stem}.node`), /missing or damaged/],
      ['that is empty', (stem) => truncateSync(`${stem}.node`), /damaged/],
      ['that is cut short', (stem) => truncateSync(`${stem}.node`, 5000), /damaged/],
      ['that ends in zeros', edit((bytes) => bytes.fill(0, 5000)), /damaged/],
      ['with one bit changed', edit((bytes) => bytes.with(20_000, bytes[20_000] ^ 1)), /damaged/],
      ['without a manifest', (stem) => rmSync(`${stem}.json`), /no addon for/],
      ['whose manifest is cut short', (stem) => truncateSync(`${stem}.json`, 20), /damaged/],
      ['whose manifest is null', (stem) => writeFileSync(`${stem}.json`, 'null'), /damaged/],
      [
        // Bytes 4 to 19 name the processor in both ELF and Mach-O. test/hosts/release/ has the real thing.
        'that is whole, but for another processor',
        (stem) => writeAddon(stem, readFileSync(`${stem}.node`).fill(2, 4, 20)),
        /did not load/,
      ],
      [
        'that is whole, but no library',
        (stem) => writeAddon(stem, Buffer.alloc(4096, 'MZ')),
        /did not load/,
      ],
    ]),
  )('%s', async (_, spoil, reason) => {
    const folder = copyOfPackage();
    spoil(join(folder, STEM));
    expect(await signIn(folder)).toMatchObject(fellBack(reason));
  });

  /** Flags that make the real addon run `fault` after each call of one operation. */
  function faulty(operation, fault) {
    const file = join(scratch, `fault-${copies++}.cjs`);
    writeFileSync(
      file,
      `const { dlopen } = process;
      process.dlopen = (loaded, file) => {
        dlopen(loaded, file);
        const { open } = loaded.exports;
        loaded.exports.open = (...args) => {
          const { memory, call } = open(...args);
          const flip = (field) => { memory[call(memory, ${Operation.fieldOffset}, field)] ^= 1; };
          return { memory, call(_, operation, argument) {
            let status = call(memory, operation, argument);
            if (operation === ${operation}) ${fault};
            return status;
          } };
        };
      };`,
    );
    return ['--require', file];
  }

  test.each([
    ['makes a wrong public key', Operation.generateKeyPair, `flip(${Field.publicKey})`],
    ['makes a wrong secret key', Operation.generateKeyPair, `flip(${Field.secretKey})`],
    ['makes a wrong signature', Operation.sign, `flip(${Field.signatures})`],
    ['makes a wrong digest', Operation.digest, `flip(${Field.digests})`],
    ['accepts every signature', Operation.verify, 'status = 0xffff'],
    ['accepts no signature', Operation.verify, 'status = 0'],
    ['accepts none with a raw key', Operation.verifyWithKeys, 'status = 0'],
  ])('that %s', async (_, operation, fault) => {
    const flags = faulty(operation, fault);
    expect(await signIn(ROOT, { flags })).toMatchObject(fellBack(/known-answer/));
  });

  test('unless the addon was asked for, which is an error', async () => {
    const flags = faulty(Operation.verify, 'status = 0');
    expect(await signIn(ROOT, { flags, backend: 'native' })).toEqual({
      code: 'ERR_BACKEND_UNAVAILABLE',
      message: expect.stringContaining('known-answer'),
    });
  });
});

describeUnless(withoutAddon, 'a back end whose load failed for a passing cause', () => {
  test.each([
    [
      'no file descriptors',
      `const held = [];
      try { for (;;) held.push(fs.openSync('/dev/null')); } catch {}
      const mend = () => held.forEach((file) => fs.closeSync(file));`,
      /could not be read: EMFILE/,
    ],
    [
      'a folder that could not be searched',
      `fs.renameSync('native', 'moved');
      fs.symlinkSync('native', 'native');
      const mend = () => { fs.unlinkSync('native'); fs.renameSync('moved', 'native'); };`,
      /could not be read: ELOOP/,
    ],
  ])('gives the cause, and works later: %s', async (_, spoil, reason) => {
    const program = `const fs = require('node:fs');
      const scheme = require('qtesla').qteslaP1.with({ backend: '${native}' });
      ${spoil}
      scheme.backend().catch(async ({ message }) => {
        mend();
        console.log(JSON.stringify([message, (await scheme.backend()).name]));
      });`;
    const command = ['-c', 'ulimit -n 128; exec "$0" -e "$1"', process.execPath, program];
    const output = await run('sh', command, { cwd: copyOfPackage() });
    expect(JSON.parse(output)).toEqual([expect.stringMatching(reason), native]);
  });
});

test("the checksum is CRC-32, with or without Node's own function for it", () => {
  for (const library of [zlib, { gzipSync: zlib.gzipSync }]) {
    expect(checksum(library, Buffer.from('0123456789').subarray(1))).toBe(0xcbf43926);
  }
});

describeUnless(withoutAddon, 'the addon, called directly', () => {
  const addon = { file: `${stemOf(process.platform, process.arch)}.node`, backend: native };

  test.each(Object.keys(WRONG_CALLS))('%s', (name) => expectOutcomes(addon, WRONG_CALLS[name]));

  // The core's frames must fit in what Node keeps back below the limit of JavaScript's stack.
  test('works from the very end of the stack, in a worker too', () => {
    const dive = `(function dive() {
      try { return dive(); } catch { return call(memory, ${Operation.generateKeyPair}, 0) + call(memory, ${Operation.sign}, 16); }
    })()`;
    const inWorker = `inWorker(${JSON.stringify(dive)}, { resourceLimits: { stackSizeMb: 0.5 } })`;
    return expectOutcomes(addon, [/^0$/, [dive, `reply(${inWorker})`]]);
  });
});

describe('the build that `prepare` runs', () => {
  test('keeps a release addon, and has it used only while its sources are unchanged', async () => {
    const clone = copySources(join(scratch, 'clone'), ...MAIN_ENTRY);
    symlinkSync(inProject('node_modules'), join(clone, 'node_modules'), 'junction');
    const stems = [STEM, 'native/qtesla-other-x64'].map((stem) => join(clone, stem));
    const addon = Buffer.from('a release addon');
    for (const stem of stems) writeAddon(stem, addon, { source: sourceOfAddon(), release: true });

    async function failuresAfterBuild() {
      const program = "import('./scripts/lib/addon.mjs').then(({ buildAddon }) => buildAddon())";
      await run(process.execPath, ['-e', program], { cwd: clone });
      for (const stem of stems) expect(readFileSync(`${stem}.node`)).toEqual(addon);
      return stems.map((stem) => readManifest(stem).failure);
    }
    const stale = expect.stringContaining('sources have changed');
    expect(await failuresAfterBuild()).toEqual([undefined, undefined]);
    writeFileSync(join(clone, 'csrc/new.h'), '#pragma once\n');
    expect(await failuresAfterBuild()).toEqual([stale, stale]);
    expect((await signIn(clone)).skipped.map(({ reason }) => reason)).toContainEqual(stale);
    rmSync(join(clone, 'csrc/new.h'));
    expect(await failuresAfterBuild()).toEqual([undefined, undefined]);
  });
});
