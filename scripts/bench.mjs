// Installs the benchmark's rivals, compiles bench/ and runs it against the built package.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { installIfNeeded } from './lib/install.mjs';
import { finish, inProject } from './lib/project.mjs';

/** Loads the package and the scripts from where they are. @type {import('esbuild').Plugin} */
const inPlace = {
  name: 'in-place',
  setup(bundler) {
    bundler.onResolve(
      { filter: /^qtesla(\/\w+)?$|^(\.\.\/)+scripts\// },
      ({ path, resolveDir }) => {
        const entry = path.startsWith('qtesla') && (path.split('/')[1] ?? 'index');
        const file = entry ? inProject('dist/node', `${entry}.js`) : resolve(resolveDir, path);
        return { path: pathToFileURL(file).href, external: true };
      },
    );
  },
};

await finish(async () => {
  await installIfNeeded('bench');
  await build({
    entryPoints: [inProject('bench/main.ts')],
    outdir: inProject('bench/.out'),
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: [inPlace],
  });
  const { main } = await import(pathToFileURL(inProject('bench/.out/main.js')).href);
  await main();
});
