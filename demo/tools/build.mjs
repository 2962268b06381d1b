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
  },
};

/**
 * esbuild splits a bundle by whole files, and `qtesla/keys` reads and writes keys in the same ones.
 * So key-writer.ts is first bundled alone, which shakes the readers out. It shares the main entry.
 * @type {import('esbuild').Plugin}
 */
const writerApart = {
  name: 'writer-apart',
  setup(bundler) {
    bundler.onLoad({ filter: /key-writer\.ts$/ }, async ({ path }) => {
      const { outputFiles } = await build({
        entryPoints: [path],
        bundle: true,
        format: 'esm',
        external: ['*/core.js', '*/index.js'],
        plugins: [builtPackage],
        write: false,
      });
      return { contents: outputFiles[0]?.text ?? '', resolveDir: inProject('dist/web') };
    });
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
    plugins: [writerApart, builtPackage, ...HOST_PLUGINS.web, smallFont],
    metafile: true,
    logLevel: 'warning',
  });
  const page = readFileSync(inProject('demo/src/index.html'), 'utf8');
  writeFileSync(join(OUTPUT, 'index.html'), page.replace('%POLICY%', POLICY));
  // The byte-order mark tells the encoding where a host does not.
  writeFileSync(join(OUTPUT, 'licences.txt'), `\ufeff${licences(metafile)}`);
  copyFileSync(inProject('demo/src/icon.svg'), join(OUTPUT, 'icon.svg'));
}
