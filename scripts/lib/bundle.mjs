// Builds dist/: the package for Node, the web and workerd, and its types.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import * as moduleText from './module-text.mjs';
import { filesUnder, fingerprint, inProject, ROOT, run } from './project.mjs';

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

const HOST_PLUGINS = {
  node: [inlineWasm(moduleText.forNode)],
  web: [inlineWasm(moduleText.forWeb), hideBuffer, variants('web')],
  workerd: [importWasm, hideBuffer, variants('workerd'), variants('web')],
};

/** Each entry's name in dist/, and its source. package.json names them too. */
const ENTRIES = [
  { name: 'index', path: 'src/index.ts' },
  { name: 'keys', path: 'src/keys/index.ts' },
  { name: 'webcrypto', path: 'src/webcrypto/index.ts' },
  { name: 'hybrid', path: 'src/hybrid/index.ts' },
  { name: 'legacy', path: 'src/legacy/index.ts' },
  { name: 'jwt', path: 'src/jwt/index.ts' },
  { name: 'research', path: 'src/research/index.ts' },
  { name: 'cli', path: 'src/cli/index.ts' },
];

/**
 * Makes an entry import the other entries instead of holding copies, so that all share one set of
 * schemes, loaded back ends and error class.
 * @param {string} self @param {string} extension @returns {import('esbuild').Plugin}
 */
function sharingEntries(self, extension) {
  const owners = new Map(ENTRIES.map(({ name, path }) => [inProject(path), name]));
  owners.set(inProject('src/qtesla-error.ts'), 'index');
  return {
    name: 'sharing-entries',
    setup(bundler) {
      bundler.onResolve({ filter: /^\..*\.js$/ }, ({ resolveDir, path }) => {
        const owner = owners.get(resolve(resolveDir, path.replace(/js$/, 'ts')));
        if (!owner || owner === self) return undefined;
        return { path: `./${owner}${extension}`, external: true, sideEffects: false };
      });
    },
  };
}

/**
 * @param {{ name: string, path: string }} entry
 * @param {keyof typeof HOST_PLUGINS} host @param {'esm' | 'cjs'} format
 */
function bundle({ name, path }, host, format) {
  const extension = format === 'esm' ? '.js' : '.cjs';
  return build({
    absWorkingDir: ROOT,
    entryPoints: { [name]: path },
    outdir: `dist/${host}`,
    outExtension: { '.js': extension },
    bundle: true,
    format,
    platform: host === 'node' ? 'node' : 'neutral',
    target: 'es2022',
    // Only on the web is the module without SIMD worth a file of its own.
    splitting: host === 'web' && format === 'esm',
    plugins: [
      inlineSource,
      sharingEntries(name, extension),
      ...HOST_PLUGINS[host],
      variants(format),
    ],
    logLevel: 'warning',
  });
}

/** @param {{ name: string, path: string }} entry */
function bundles(entry) {
  const forNode = bundle(entry, 'node', 'esm');
  if (entry.name === 'cli') return [forNode];
  return [
    forNode,
    bundle(entry, 'node', 'cjs'),
    bundle(entry, 'web', 'esm'),
    bundle(entry, 'web', 'cjs'),
    bundle(entry, 'workerd', 'esm'),
  ];
}

async function declarations() {
  const tsc = inProject('node_modules/typescript/bin/tsc');
  await run(process.execPath, [tsc, '-p', 'tsconfig.build.json']);
  // The same declarations describe the CommonJS build once their folder says so.
  cpSync(inProject('dist/types/esm'), inProject('dist/types/cjs'), { recursive: true });
  writeFileSync(inProject('dist/types/cjs/package.json'), '{ "type": "commonjs" }\n');
}

/** Some entries hold code of these packages, so their licences travel with them. */
const BUNDLED = ['@exodus/bytes', '@noble/ciphers', '@noble/hashes'];

function writeNotices() {
  const notices = BUNDLED.map((name) => {
    const licence = readFileSync(inProject('node_modules', name, 'LICENSE'), 'utf8');
    return `This package holds code of ${name}, under this licence:\n\n${licence.trim()}\n`;
  });
  writeFileSync(inProject('dist/NOTICES.txt'), notices.join('\n\n'));
}

/** Builds dist/ unless it is current. */
export async function buildBundles() {
  const stamp = inProject('dist/.source');
  const configuration = ['package.json', 'tsconfig.json', 'tsconfig.build.json'];
  const source = fingerprint([
    ...['src', 'wasm', 'scripts/lib'].flatMap(filesUnder),
    ...configuration,
  ]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === source) return;

  rmSync(inProject('dist'), { recursive: true, force: true });
  await Promise.all([...ENTRIES.flatMap(bundles), declarations()]);
  writeNotices();
  writeFileSync(stamp, source);
}

/** Builds one entry's ES module for Node, as the planted faults need. @param {string} name */
export function bundleForNode(name) {
  const entry = ENTRIES.find((candidate) => candidate.name === name);
  if (!entry) throw new Error(`There is no entry "${name}"`);
  return bundle(entry, 'node', 'esm');
}
