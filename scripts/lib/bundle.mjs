// Builds dist/: the package for Node, the web and workerd, and its types.
//
// A build, which is one host and one kind of module, has a file for each entry and two that they
// share. A bundler's own splitting would make many more, and each one slows a cold start.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { HOST_PLUGINS, variants } from './bundle-plugins.mjs';
import { buildDeclarations } from './declarations.mjs';
import { ENTRIES, stemOf } from './entries.mjs';
import { filesUnder, fingerprint, inProject, ROOT } from './project.mjs';

/** @typedef {keyof typeof HOST_PLUGINS} Host */
/** @typedef {'esm' | 'cjs'} Format */

/**
 * Each holds the sources that one entry uses, less those of the file before it.
 * @type {{ name: string, usedBy: string, notFor: string[] }[]}
 */
const SHARED = [
  // So all entries have one scheduler, one pool and one error class.
  { name: 'core', usedBy: 'index', notFor: [] },
  // These entries copy the little that they need of it, rather than load it all.
  { name: 'key-formats', usedBy: 'keys', notFor: ['hybrid', 'jwt', 'legacy', 'research'] },
];

const EXTENSIONS = { esm: '.js', cjs: '.cjs' };

/** @param {string} entry */
const sourceOf = (entry) => inProject('src', `${stemOf(entry)}.ts`);

/**
 * @param {Host} host @param {Format} format @param {import('esbuild').BuildOptions} options
 * @returns {Promise<import('esbuild').Metafile>}
 */
async function bundle(host, format, { plugins = [], ...options }) {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    outdir: `dist/${host}`,
    outExtension: { '.js': EXTENSIONS[format] },
    bundle: true,
    format,
    platform: host === 'node' ? 'node' : 'neutral',
    target: 'es2022',
    // Only on the web is the module without SIMD worth a file of its own.
    splitting: host === 'web' && format === 'esm',
    plugins: [...plugins, ...HOST_PLUGINS[host], variants(format)],
    logLevel: 'warning',
    ...options,
    metafile: true,
  });
  return metafile;
}

/** The sources that an entry uses, without a variant's suffix. @param {Host} host @param {string} entry */
async function sourcesUsed(host, entry) {
  const { outputs } = await bundle(host, 'esm', { entryPoints: [sourceOf(entry)], write: false });
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([path, { bytesInOutput }]) => path.startsWith('src/') && bytesInOutput > 0)
    .map(([path]) => inProject(path.replace(/(\.\w+)?\.ts$/, '.ts')));
}

/** The built file that holds each entry and shared source. @param {Host} host */
async function findHolders(host) {
  const holders = new Map([...ENTRIES, 'cli'].map((entry) => [sourceOf(entry), entry]));
  for (const { name, usedBy } of SHARED) {
    for (const source of await sourcesUsed(host, usedBy)) {
      if (!holders.has(source)) holders.set(source, name);
    }
  }
  return holders;
}

/**
 * Makes a built file import what the others hold, instead of holding copies.
 * @param {string} self @param {Map<string, string>} holders @param {Format} format
 * @returns {import('esbuild').Plugin}
 */
const importShared = (self, holders, format) => ({
  name: 'import-shared',
  setup(bundler) {
    const own = [
      self,
      ...SHARED.filter(({ notFor }) => notFor.includes(self)).map(({ name }) => name),
    ];
    bundler.onResolve({ filter: /^\..*\.js$/ }, ({ resolveDir, path }) => {
      const holder = holders.get(resolve(resolveDir, path.replace(/js$/, 'ts')));
      if (!holder || own.includes(holder)) return undefined;
      return { path: `./${holder}${EXTENSIONS[format]}`, external: true, sideEffects: false };
    });
  },
});

/** The names that these ES modules import from a shared file. @param {string} name @param {string[]} files */
function namesImported(name, files) {
  const statement = new RegExp(`^import ([^;]*) from "./${name}.js";$`, 'gm');
  const lists = files.flatMap((file) => [...readFileSync(file, 'utf8').matchAll(statement)]);
  return [
    ...new Set(lists.flatMap(([, list = '']) => list.match(/(?<=[{,]\s+)[\w$]+/g) ?? [list])),
  ];
}

/**
 * The source of a shared file: it exports those names. The build fails if two sources have one of them.
 * @param {string[]} names @param {string[]} sources @returns {import('esbuild').Plugin}
 */
const exportShared = (names, sources) => ({
  name: 'export-shared',
  setup(bundler) {
    const paths = sources.map((source) => `./${relative(ROOT, source).replace(/ts$/, 'js')}`);
    const list = `{ ${names.sort()} }`;
    /** @type {Record<string, string>} */
    const generated = {
      // Plain properties, which load and are called faster than the bundler's getters.
      exports:
        bundler.initialOptions.format === 'cjs'
          ? `'use strict'; import ${list} from 'sources'; module.exports = ${list};`
          : `export ${list} from 'sources';`,
      sources: paths.map((path) => `export * from ${JSON.stringify(path)};`).join('\n'),
    };
    bundler.onResolve({ filter: /^(exports|sources)$/ }, ({ path }) => ({
      path,
      namespace: 'shared',
    }));
    bundler.onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({
      contents: generated[path] ?? '',
      resolveDir: ROOT,
    }));
  },
});

/**
 * Builds dist/<host>/. Returns the path of every source that was read.
 * @param {Host} host @param {Format[]} formats 'esm' must be among them.
 */
export async function bundleHost(host, formats) {
  const holders = await findHolders(host);
  /** @type {string[]} */
  const written = [];
  /** @type {string[]} */
  const read = [];

  /** @param {string} name @param {string} source @param {import('esbuild').Plugin[]} plugins */
  async function write(name, source, ...plugins) {
    for (const format of name === 'cli' ? /** @type {const} */ (['esm']) : formats) {
      const { inputs } = await bundle(host, format, {
        entryPoints: { [name]: source },
        plugins: [...plugins, importShared(name, holders, format)],
      });
      read.push(...Object.keys(inputs));
    }
    written.push(inProject('dist', host, `${name}.js`));
  }

  const entries = host === 'node' ? [...ENTRIES, 'cli'] : ENTRIES;
  await Promise.all(entries.map((entry) => write(entry, sourceOf(entry))));
  // From the top down, so that each is built after all that import it.
  for (const { name } of SHARED.toReversed()) {
    const sources = [...holders.keys()].filter((source) => holders.get(source) === name);
    await write(name, 'exports', exportShared(namesImported(name, written), sources));
  }
  return read;
}

/** Some entries hold code of other packages, whose licences travel with it. @param {string[]} sources */
function writeNotices(sources) {
  const packages = sources.flatMap(
    (path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const notices = [...new Set(packages)].sort().map((folder) => {
    const name = folder.split('node_modules/').at(-1);
    const licence = readFileSync(inProject(folder, 'LICENSE'), 'utf8');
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
  const [, ...sources] = await Promise.all([
    buildDeclarations(),
    bundleHost('node', ['esm', 'cjs']),
    bundleHost('web', ['esm', 'cjs']),
    bundleHost('workerd', ['esm']),
  ]);
  writeNotices(sources.flat());
  writeFileSync(stamp, source);
}
