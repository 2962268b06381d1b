// The README and the docs, held to the built package: their code runs and their links lead somewhere.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join, posix } from 'node:path';
import { transformSync } from 'esbuild';
import { qteslaP3 } from 'qtesla';
import { exportKey } from 'qtesla/keys';
import { describe, expect, test } from 'vitest';
import { findProgram, inProject, ROOT, run } from '../../scripts/lib/project.mjs';
import { CLI, manifest } from '../support/cli.js';
import { FULL } from '../support/full.js';
import { copySources, npm, scratchFolder, userEnv } from '../support/projects.js';
import { describeUnless } from '../support/skip.js';

const FENCE = /^( *)```(\w*).*\n([\s\S]*?)^ *```$/gm;

function readPage(path) {
  const text = readFileSync(inProject(path), 'utf8');
  const prose = text.replace(FENCE, '');
  const blocks = [...text.matchAll(FENCE)].map(({ 2: language, 3: code, index }) => ({
    language,
    code,
    place: `${path}:${text.slice(0, index).split('\n').length}`,
  }));
  const links = [...prose.matchAll(/\]\(([^)\s]+)|\b(?:src|href)="([^"]+)"|^\[[^^].*\]: (\S+)/gm)]
    .map((match) => match[1] ?? match[2] ?? match[3])
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => {
      const [file, anchor] = decodeURI(link).split('#');
      return { link, anchor, target: file ? posix.join(dirname(path), file) : path };
    });
  // As GitHub names them.
  const anchors = [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return { path, text, blocks, links, anchors };
}

const pages = ['README.md', 'CONTRIBUTING.md', 'SECURITY.md']
  .concat(readdirSync(inProject('docs')).map((name) => `docs/${name}`))
  .filter((path) => path.endsWith('.md'))
  .map(readPage);

/** The pages that have such blocks, each with only those. */
const withBlocks = (wanted) =>
  pages
    .map(({ path, blocks }) => [path, blocks.filter(wanted)])
    .filter(([, blocks]) => blocks.length > 0);

const scratch = scratchFolder();
const env = { ...userEnv, NO_COLOR: '1', QTESLA_PASSPHRASE: 'an example passphrase' };

/** A new project that has the package, and jose for the recipe that moves from it. */
function projectFor(name) {
  const folder = join(scratch, name.replace(/\W/g, '-'));
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  symlinkSync(ROOT, join(folder, 'node_modules/qtesla'), 'junction');
  symlinkSync(inProject('node_modules/jose'), join(folder, 'node_modules/jose'), 'junction');
  return folder;
}

/** All that a block may use without making it, besides what its page's earlier blocks made. */
const PRELUDE = `
  const { publicKey, secretKey } = await (await import('qtesla')).qteslaP3.generateKeyPair();
  const require = (await import('node:module')).createRequire(import.meta.url);
  const expectValue = (await import('node:assert')).strictEqual;`;

/** A line that ends in "// true" or "// false" must give or print that. */
const CLAIM = /^( *)(?:console\.log\((.*)\)|((?:await )?[\w.]+\(.*\))); \/\/ (true|false)$/gm;

/** A block as the start of a scope in which the page's later blocks run. */
function asScope({ language, code, place }) {
  const checked = code.replace(CLAIM, `$1expectValue($2$3, $4, '${place} is not $4');`);
  const { code: plain } = transformSync(checked, {
    loader: language.startsWith('t') ? 'ts' : 'js',
    target: 'node20',
    sourcefile: place,
  });
  // Only a module's top level may hold `import`.
  const body = plain.replace(/^import (.+?) from (".+?");$/gms, (_, names, from) => {
    const pattern = names.startsWith('{')
      ? names.replaceAll(' as ', ': ')
      : (names.match(/^\* as (\w+)$/)?.[1] ?? `{ default: ${names} }`);
    const imported = [...names.matchAll(/[{,]\s*(\w+)/g)].map(([, name]) => name);
    const checks = imported.map(
      (name) => `expectValue('${name}' in await import(${from}), true, '${place}: no ${name}');`,
    );
    return `const ${pattern} = await import(${from}); ${checks.join(' ')}`;
  });
  return `{ // ${place}\n${body}\n`;
}

describe('JavaScript blocks run, in order', () => {
  const isScript = ({ language }) => /^([cm]?[jt]s|javascript|typescript)$/.test(language);

  async function runBlocks(name, blocks) {
    const cwd = projectFor(name);
    const end = `console.log('the end');${'}'.repeat(blocks.length)}`;
    writeFileSync(join(cwd, 'page.mjs'), [PRELUDE, ...blocks.map(asScope), end].join('\n'));
    expect(await run(process.execPath, ['page.mjs'], { cwd, env })).toContain('the end\n');
  }

  test.each(withBlocks(isScript))('%s', runBlocks);

  test.each([
    ["import { absent } from 'qtesla';", /no absent/],
    ['console.log(Array.isArray(secretKey)); // true', /is not true/],
    ['await Promise.resolve(true); // false', /is not false/],
  ])('and a stale one fails: %s', async (code, message) => {
    const block = { language: 'js', code, place: 'stale' };
    await expect(runBlocks(code, [block])).rejects.toThrow(message);
  });
});

const absent = ['bash', 'git'].find((name) => !findProgram(name));
describeUnless(
  absent && `no ${absent} on the PATH`,
  'shell blocks that use the command run',
  () => {
    const usesCommand = ({ language, code }) =>
      /^(sh|bash|shell)$/.test(language) && /(^|\| )qtesla /m.test(code);

    /** Blocks start in a git repository that has app.tar.gz, with a secret key in SIGNING_KEY. */
    const SHELL_PRELUDE = `
    echo example > app.tar.gz
    git init -q && git add app.tar.gz
    git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Test`;

    const chosen = withBlocks(usesCommand).filter(([path]) => FULL || path === 'README.md');

    test.each(chosen)('%s', async (path, blocks) => {
      const cwd = projectFor(`sh ${path}`);
      const bin = join(cwd, 'node_modules/.bin');
      mkdirSync(bin);
      writeFileSync(join(bin, 'qtesla'), '#!/bin/sh\nexec "$NODE" "$CLI" "$@"\n', { mode: 0o755 });
      const own = {
        NODE: process.execPath,
        CLI,
        PATH: bin + delimiter + process.env.PATH,
        SIGNING_KEY: await exportKey((await qteslaP3.generateKeyPair()).secretKey, 'pem'),
      };
      const lines = blocks.map(({ code }) => code);
      const script = [SHELL_PRELUDE, ...lines, 'echo the end'].join('\n');
      const options = { cwd, env: { ...env, ...own }, stdio: ['ignore', 'pipe', 'pipe'] };
      expect(await run('bash', ['-euxo', 'pipefail', '-c', script], options)).toMatch(/the end\n$/);
    });
  },
);

describe.each(pages)('$path', ({ text, links }) => {
  // The name is not ours on the registry, and npx fetches what it doesn't find installed.
  test('does not suggest npx for the command', () => {
    expect(text).not.toMatch(/npx (-\S+ )*qtesla/);
  });

  test('names only source paths that exist', () => {
    const named = text.match(/(?<=[` ])(src|csrc|test|scripts|bench)\/[\w./-]*[\w/]/g) ?? [];
    expect(named.filter((path) => !existsSync(inProject(path)))).toEqual([]);
  });

  test('names only npm scripts that exist', () => {
    const named = [...text.matchAll(/npm run (?:--?\S+ )*([\w:-]+)/g)].map(([, name]) => name);
    expect(named.filter((name) => !(name in manifest.scripts))).toEqual([]);
  });

  test('links only to files and headings that exist', () => {
    const resolves = ({ target, anchor }) =>
      existsSync(inProject(target)) &&
      (!anchor || !target.endsWith('.md') || readPage(target).anchors.includes(anchor));
    expect(links.filter((link) => !resolves(link)).map(({ link }) => link)).toEqual([]);
  });
});

test('the packed pages link only to packed files', async () => {
  const included = manifest.files.filter((name) => !name.startsWith('!'));
  const folder = copySources(join(scratch, 'packed'), ...included);
  // Without `prepare`, which npm 10 runs even under --ignore-scripts.
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ files }] = JSON.parse(await npm(folder, ['pack', '--dry-run', '--json']));
  const packed = files.map(({ path }) => path);
  expect(packed).toEqual(expect.arrayContaining(pages.map(({ path }) => path)));
  const broken = pages.flatMap(({ path, links }) =>
    links.filter(({ target }) => !packed.includes(target)).map(({ link }) => `${path}: ${link}`),
  );
  expect(broken).toEqual([]);
});

describe('docs/api.md names every export, or links to the page that does', () => {
  const api = readPage('docs/api.md');
  const linked = pages.filter(({ path }) => api.links.some(({ target }) => target === path));
  const entries = Object.entries(manifest.exports).filter(([, targets]) => targets.import);

  /** Types too, which only the compiler can list. */
  async function exportsOf(declarations) {
    const { default: ts } = await import('typescript');
    const program = ts.createProgram([declarations], { noLib: true, types: [] });
    const checker = program.getTypeChecker();
    const entry = checker.getSymbolAtLocation(program.getSourceFile(declarations));
    return checker.getExportsOfModule(entry).map(({ name }) => name);
  }

  test.each(entries)('of %s', async (path, targets) => {
    const entry = manifest.name + path.slice(1);
    const about = [api, ...linked.filter(({ text }) => path !== '.' && text.includes(entry))];
    const code = about.flatMap(({ text }) => text.match(/```[\s\S]*?```|`[^`]+`/g) ?? []);
    const words = new Set(code.join(' ').split(/\W+/));
    const names = await exportsOf(inProject(targets.import.types));
    expect(names).toEqual(expect.arrayContaining(Object.keys(await import(entry))));
    expect(names.filter((name) => !words.has(name))).toEqual([]);
  });
});
