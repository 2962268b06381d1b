import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { withoutChromium } from '../../support/browser.js';
import { describeUnless } from '../../support/skip.js';
import { html, PUBLISH, serve, visit } from './support/browsers.js';
import {
  expectNoWarning,
  folderWith,
  IMPORT,
  IMPORT_APART,
  node,
  PRINT,
  project,
  REQUIRE,
  start,
  tool,
} from './support/project.js';
import { BEST, expectPassed } from './support/report.js';

const vite = () => tool('javascript', 'vite/bin/vite.js');

async function webpack(cwd, ...flags) {
  const program = await tool('javascript', 'webpack/bin/webpack.js');
  await node(cwd, program, '--mode=production', ...flags);
}

async function esbuild(cwd, entry, options) {
  const { warnings } = await build({
    absWorkingDir: cwd,
    entryPoints: { main: entry },
    outdir: 'dist',
    bundle: true,
    minify: true,
    ...options,
  });
  expect(warnings).toEqual([]);
}

/** Runs a bundle as it is deployed: by itself, with the project gone. */
function runAway(cwd, file) {
  const away = folderWith();
  cpSync(join(cwd, 'dist'), away, { recursive: true });
  rmSync(join(cwd, 'node_modules'), { recursive: true });
  return node(away, file);
}

describeUnless(withoutChromium, 'for a browser,', () => {
  const site = (page) => project({ [page]: html('main.js'), 'main.js': IMPORT_APART + PUBLISH });
  const expectBuilt = async (cwd) =>
    expectPassed(await visit(await serve(join(cwd, 'dist'))), 'wasm-simd');

  test('Vite dev', async () => {
    const command = [process.execPath, await vite(), '--host=127.0.0.1', '--port=0'];
    const { sees, output } = start(await site('index.html'), command);
    const [url] = await sees(/http:\/\/127\.0\.0\.1:\d+\//);
    expectPassed(await visit(url), 'wasm-simd');
    expectNoWarning(output);
  });

  test('Vite build', async () => {
    const cwd = await site('index.html');
    await node(cwd, await vite(), 'build');
    await expectBuilt(cwd);
  });

  test('webpack', async () => {
    const cwd = await site('dist/index.html');
    // The suite's vectors alone would pass the size at which webpack gives a hint.
    await webpack(cwd, '--entry=./main.js', '--no-performance');
    await expectBuilt(cwd);
  });

  test.each([
    'qtesla qtesla/keys qtesla/webcrypto qtesla/hybrid qtesla/legacy qtesla/jwt',
    'qtesla qtesla/keys qtesla/hybrid qtesla/manifest',
  ])('webpack gives no hint about size for all of %s', async (fitting) => {
    const source = fitting
      .split(' ')
      .map((entry, i) => `import * as e${i} from '${entry}'; console.log(e${i});`);
    await webpack(await project({ 'src/index.js': source.join('\n') }));
  });

  test('esbuild', async () => {
    const cwd = await site('dist/index.html');
    await esbuild(cwd, 'main.js', { format: 'esm', splitting: true });
    await expectBuilt(cwd);
  });
});

const SOURCES = { 'import.mjs': IMPORT + PRINT, 'require.cjs': REQUIRE + PRINT };

test.each(
  Object.keys(SOURCES).flatMap((entry) => [
    [entry, 'esm', '.mjs'],
    [entry, 'cjs', '.cjs'],
  ]),
)('for Node, esbuild from %s to %s', async (entry, format, extension) => {
  const cwd = await project(SOURCES);
  await esbuild(cwd, entry, { platform: 'node', format, outExtension: { '.js': extension } });
  expectPassed(await runAway(cwd, `main${extension}`), 'wasm-simd', { because: /as external/ });
});

test.each(Object.keys(SOURCES))('for Node, webpack from %s', async (entry) => {
  const cwd = await project(SOURCES);
  await webpack(cwd, `--entry=./${entry}`, '--target=node');
  expectPassed(await runAway(cwd, 'main.js'), 'wasm-simd');
});

test("qtesla/research gives the same bytes after Babel's preset-env", async () => {
  const babel = createRequire(import.meta.url)(await tool('javascript', '@babel/core'));
  const presets = [await tool('javascript', '@babel/preset-env')];
  const cwd = await project({
    'main.mjs': `import { createQtesla, parameterSets, teslaSharp1 } from 'qtesla/research';
      const seed = new Uint8Array(32).fill(1);
      Promise.all([createQtesla(parameterSets['qTESLA-p-I']), teslaSharp1].map(async (scheme) => {
        const { publicKey, secretKey } = await scheme.generateKeyPair({ seed });
        return [await scheme.verify(await scheme.sign('m', secretKey), 'm', publicKey), publicKey];
      })).then((results) => console.log(results.join('\\n')));`,
  });
  await esbuild(cwd, 'main.mjs', { format: 'iife' });
  const bundle = join(cwd, 'dist/main.js');
  const { code } = babel.transformFileSync(bundle, { presets, configFile: false, compact: true });
  expect(code).toContain('Math.pow(2,');
  writeFileSync(bundle, code);
  const expected = await node(cwd, 'main.mjs');
  expect(expected).toMatch(/^true,.*\ntrue,/);
  expect(await runAway(cwd, 'main.js')).toBe(expected);
});

test.each(Object.keys(SOURCES))(
  'for Node, the files that @vercel/nft traces from %s',
  async (entry) => {
    const { nodeFileTrace } = createRequire(import.meta.url)(
      await tool('javascript', '@vercel/nft'),
    );
    const [cwd, away] = [await project(SOURCES), folderWith()];
    const { fileList, warnings } = await nodeFileTrace([join(cwd, entry)], { base: cwd });
    expect([...warnings]).toEqual([]);
    for (const file of fileList) cpSync(join(cwd, file), join(away, file));
    expectPassed(await node(away, entry), BEST);
  },
);
