// Writes the static site. Every address in it is relative, so it works from any path.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import subsetFont from 'subset-font';
import { HOST_PLUGINS } from '../../scripts/lib/bundle-plugins.mjs';
import { inProject, ROOT } from '../../scripts/lib/project.mjs';
import { licences } from './licences.mjs';
import { OUTPUT, POLICY } from './site.mjs';

/** Resolves the package by name, through its `exports`. @type {import('esbuild').Plugin} */
const builtPackage = {
  name: 'built-package',
  setup(bundler) {
    bundler.onResolve({ filter: /^qtesla(\/|$)/ }, ({ path, kind, resolveDir }) =>
      resolveDir === inProject() ? undefined : bundler.resolve(path, { kind, resolveDir: ROOT }),
    );
    // What the demo takes from src/ must share the built main entry, not bundle its source.
    bundler.onResolve({ filter: /\/index\.js$/ }, ({ path, kind, resolveDir }) =>
      join(resolveDir, path) === inProject('src/index.js')
        ? bundler.resolve('qtesla', { kind, resolveDir: ROOT })
        : undefined,
    );
  },
};

/** Cuts the heading font down to what headings use. @type {import('esbuild').Plugin} */
const smallFont = {
  name: 'small-font',
  setup(bundler) {
    const letters = 'abcdefghijklmnopqrstuvwxyz';
    const characters = `${letters}${letters.toUpperCase()} ,.?-’…`;
    const options = {
      targetFormat: /** @type {const} */ ('woff2'),
      noHinting: true,
      keepFeatures: ['kern'],
    };
    bundler.onLoad({ filter: /\.woff2$/ }, async ({ path }) => ({
      contents: await subsetFont(readFileSync(path), characters, options),
      loader: 'file',
    }));
  },
};

export async function buildDemo() {
  rmSync(OUTPUT, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      main: 'demo/src/main.tsx',
      style: 'demo/src/styles/index.css',
      'how-worker': 'demo/src/how/worker.ts',
      'race-worker': 'demo/src/race/worker.ts',
    },
    outdir: OUTPUT,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    plugins: [builtPackage, ...HOST_PLUGINS.web, smallFont],
    metafile: true,
    logLevel: 'warning',
  });
  const page = readFileSync(inProject('demo/src/index.html'), 'utf8');
  writeFileSync(join(OUTPUT, 'index.html'), page.replace('%POLICY%', POLICY));
  writeFileSync(join(OUTPUT, 'licences.txt'), licences(metafile));
  copyFileSync(inProject('demo/src/icon.svg'), join(OUTPUT, 'icon.svg'));
}
