// The property of test/runtime/sources on the other hosts, with files that are really on the disk.
import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inProject } from '../../../scripts/lib/project.mjs';
import { describeUnless } from '../../support/skip.js';
import { ENGINES, html, serve } from './support/browsers.js';
import { project, quietly, runtime, tool } from './support/project.js';

const SETTINGS = JSON.stringify({ seed: Number(process.env.QTESLA_SEED ?? 1), rounds: 6 });

/** A project whose main.mjs is this code, with the test's own imports bundled. */
async function projectOf(contents, options) {
  const cwd = await project({ 'index.html': `${html('main.mjs')}<input type="file">` });
  buildSync({
    stdin: { contents, resolveDir: inProject('test/runtime/sources') },
    absWorkingDir: cwd,
    outfile: 'main.mjs',
    bundle: true,
    format: 'esm',
    ...options,
  });
  return cwd;
}

function expectHeld({ faults, hashed, refused }) {
  expect(faults).toEqual([]);
  expect(hashed).toBeGreaterThan(30);
  expect(refused).toBeGreaterThan(0);
}

describe('sources:', () => {
  test.each([
    ['Node 24', async () => [await tool('runtimes', 'node24/bin/node')]],
    ['Bun', async () => [await runtime('bun')]],
    ['Deno', async () => [await runtime('deno'), 'run', '--allow-read', '--allow-write']],
  ])('%s', async (_, command) => {
    const main = `import { qteslaP1 } from 'qtesla';
      import { nodeHost } from './node-host.js';
      import { checkSources } from './property.js';
      console.log(JSON.stringify(await checkSources(qteslaP1, nodeHost('.'), ${SETTINGS})));`;
    const cwd = await projectOf(main, { platform: 'node', external: ['qtesla'] });
    expectHeld(JSON.parse(await quietly(cwd, [...(await command()), 'main.mjs'])));
  });

  test("Bun's missing file is refused, and its piped input is read once", async () => {
    const cwd = await project({
      'main.mjs': `import { qteslaP1 } from 'qtesla';
        const hash = (message) => qteslaP1.digest(message).then(String, (error) => error.code);
        console.log(await hash(Bun.file('missing')));
        console.log((await hash(Bun.stdin)) === (await hash('hello')), await hash(Bun.stdin));`,
    });
    const command = ['sh', '-c', 'printf hello | "$0" main.mjs', await runtime('bun')];
    expect(await quietly(cwd, command)).toBe('ENOENT\ntrue ERR_INVALID_ARGUMENT\n');
  });

  for (const [name, obstacle, launch] of ENGINES) {
    describeUnless(obstacle, name, () => {
      test('with chosen files', async () => {
        const main = `import { qteslaP1 } from 'qtesla';
          import { checkSources } from './property.js';
          // WebKit lets no script make a byte stream, so there a Response makes one.
          const sources = globalThis.ReadableByteStreamController
            ? {}
            : { 'byte stream': (bytes) => ({ kind: 'web', message: new Response(bytes).body }) };
          // The page runs until it needs the disk or is done. Each proceed() gives what it then says.
          let say;
          let resume = () => checkSources(qteslaP1, { files: { open }, sources }, ${SETTINGS})
            .then((report) => say({ report }), (error) => say({ report: { faults: [String(error)] } }));
          globalThis.proceed = () => new Promise((said) => { say = said; resume(); });
          const ask = (hook, ...args) => new Promise((done) => { resume = done; say({ hook, args }); });
          const save = (name, bytes) => ask('save', name, bytes.toBase64());
          let count = 0;
          async function open(bytes) {
            const name = 'source-' + count++;
            await save(name, bytes);
            await ask('choose', name);
            const [blob] = document.querySelector('input').files;
            return { blob, rewrite: (next) => save(name, next), remove: () => ask('remove', name) };
          }
          globalThis.largestChunk = () => {
            let largest = 0;
            const readers = [ReadableStreamDefaultReader, globalThis.ReadableStreamBYOBReader];
            for (const { prototype } of readers.filter(Boolean)) {
              const { read } = prototype;
              prototype.read = async function (view) {
                const result = await read.call(this, view);
                largest = Math.max(largest, result.value?.buffer.byteLength ?? 0);
                return result;
              };
            }
            const { arrayBuffer } = Blob.prototype;
            Blob.prototype.arrayBuffer = function () {
              largest = Math.max(largest, this.size);
              return arrayBuffer.call(this);
            };
            return qteslaP1.digest(new Blob([new Uint8Array(3e7)])).then(() => largest);
          };`;
        const cwd = await projectOf(main, {
          alias: { qtesla: './node_modules/qtesla/dist/web/index.js' },
        });
        const browser = await launch();
        onTestFinished(() => browser.close());
        const page = await browser.newPage();
        let second = 1e9;
        const hooks = {
          save(file, base64) {
            writeFileSync(join(cwd, file), base64, 'base64');
            // WebKit hides from every script a change within one second, as docs/api.md says.
            if (name === 'WebKit') utimesSync(join(cwd, file), ++second, second);
          },
          remove: (file) => rmSync(join(cwd, file)),
          async choose(file) {
            const input = await page.$('input');
            await (input.uploadFile ?? input.setInputFiles).call(input, join(cwd, file));
          },
        };
        await page.goto(await serve(cwd), { timeout: 0 });
        let said = await page.evaluate('proceed()');
        while (said.hook) {
          await hooks[said.hook](...said.args);
          said = await page.evaluate('proceed()');
        }
        expectHeld(said.report);
        expect(await page.evaluate('largestChunk()')).toSatisfy(
          (bytes) => bytes > 0 && bytes < 1e7,
        );
      });
    });
  }
});
