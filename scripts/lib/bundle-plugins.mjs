// What the bundler does differently for each host.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import * as moduleText from './module-text.mjs';
import { inProject, ROOT } from './project.mjs';

/**
 * Makes x.<suffix>.ts take the place of x.ts, where there is one. It may itself import x.ts.
 * @param {string} suffix @returns {import('esbuild').Plugin}
 */
export const variants = (suffix) => ({
  name: `${suffix}-variants`,
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.js$/ }, ({ resolveDir, path, importer }) => {
      const variant = resolve(resolveDir, path.replace(/js$/, `${suffix}.ts`));
      return variant !== importer && existsSync(variant) ? { path: variant } : undefined;
    });
  },
});

/** Importing 'x.js?source' gives x.ts, bundled, as a string. @type {import('esbuild').Plugin} */
const inlineSource = {
  name: 'inline-source',
  setup(bundler) {
    bundler.onResolve({ filter: /\?source$/ }, ({ resolveDir, path }) => ({
      path: relative(ROOT, resolve(resolveDir, path.replace(/js\?source$/, 'ts'))),
      namespace: 'source',
    }));
    bundler.onLoad({ filter: /./, namespace: 'source' }, async ({ path }) => {
      const { outputFiles } = await build({
        entryPoints: [inProject(path)],
        bundle: true,
        minify: true,
        target: 'es2022',
        write: false,
      });
      return { contents: outputFiles[0]?.text ?? '', loader: 'text' };
    });
  },
};

/**
 * Importing a module gives its bytes as text, which src/host/module-code.ts decodes.
 * @param {(bytes: Buffer) => string} encode @returns {import('esbuild').Plugin}
 */
const inlineWasm = (encode) => ({
  name: 'inline-wasm',
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: encode(readFileSync(path)),
      loader: 'text',
    }));
  },
});

/**
 * workerd compiles no bytes at run time, so its build imports each module from a file beside it.
 * The stub in between turns a dynamic import into a static one.
 * @type {import('esbuild').Plugin}
 */
const importWasm = {
  name: 'import-wasm',
  setup(bundler) {
    bundler.onResolve({ filter: /\.wasm$/ }, ({ path, namespace }) =>
      namespace === 'stub' ? { path, external: true } : { path: basename(path), namespace: 'stub' },
    );
    bundler.onLoad({ filter: /./, namespace: 'stub' }, ({ path }) => {
      cpSync(inProject('wasm', path), inProject('dist/workerd', path));
      return { contents: `import compiled from './${path}'; export default compiled;` };
    });
  },
};

/**
 * Where Node's Buffer exists, as in Jest, @exodus/bytes trusts any TextDecoder, and throws at import
 * beside some polyfills. So it is told that there is none.
 * @type {import('esbuild').Plugin}
 */
const hideBuffer = {
  name: 'hide-buffer',
  setup(bundler) {
    bundler.onLoad({ filter: /@exodus.bytes.fallback.platform\.native\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace('{ Buffer } = globalThis', 'Buffer = null'),
    }));
  },
};

export const HOST_PLUGINS = {
  node: [inlineSource, inlineWasm(moduleText.forNode)],
  web: [inlineSource, inlineWasm(moduleText.forWeb), hideBuffer, variants('web')],
  workerd: [inlineSource, importWasm, hideBuffer, variants('workerd'), variants('web')],
};
