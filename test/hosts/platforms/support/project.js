// A row's project, and the programs that it runs there.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, inject, onTestFinished } from 'vitest';
import { installIfNeeded } from '../../../../scripts/lib/install.mjs';
import { inProject } from '../../../../scripts/lib/project.mjs';
import { npm, userEnv } from '../../../support/projects.js';

const ENTRIES = {
  core: 'qtesla',
  keys: 'qtesla/keys',
  webcrypto: 'qtesla/webcrypto',
  research: 'qtesla/research',
  jwt: 'qtesla/jwt',
  hybrid: 'qtesla/hybrid',
  legacy: 'qtesla/legacy',
  manifest: 'qtesla/manifest',
};

const byName = (entry) => entry;
const byPath = (extension) => (entry) =>
  `./node_modules/qtesla/dist/web/${entry.split('/')[1] ?? 'index'}.${extension}`;
const importLine = (name, from) => `import * as ${name} from '${from}';`;
const requireLine = (name, from) => `const ${name} = require('${from}');`;

/** Code that loads every entry and defines `run`, which resolves to the suite's report. */
function prelude(load, locate, suite) {
  const lines = Object.entries(ENTRIES).map(([name, entry]) => load(name, locate(entry)));
  return `${lines.join('\n')} ${suite}
    const run = async () => (await suite).runSuite(core, keys, webcrypto, research, jwt, hybrid, legacy, manifest);\n`;
}

const importedSuite = importLine('suite', './suite.mjs');
const requiredSuite = requireLine('suite', './suite.cjs');
export const IMPORT = prelude(importLine, byName, importedSuite);
export const REQUIRE = prelude(requireLine, byName, requiredSuite);
export const IMPORT_BY_PATH = prelude(importLine, byPath('js'), importedSuite);
export const REQUIRE_BY_PATH = prelude(requireLine, byPath('cjs'), requiredSuite);
/** Keeps the suite's vectors out of the package's chunk, whose size a bundler may warn of. */
export const IMPORT_APART = prelude(importLine, byName, "const suite = import('./suite.mjs');");
export const PRINT = 'run().then((report) => console.log(report));';

/** A folder with these files, which goes when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'qtesla-row-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** A project with the suite and these files, and nothing installed. */
export function bareProject(files) {
  const folder = folderWith({ 'package.json': '{ "private": true }', ...files });
  cpSync(inject('suite'), folder, { recursive: true });
  return folder;
}

/** The same with the tarball installed by npm, scripts off. */
export async function project(files) {
  const folder = bareProject(files);
  await npm(folder, ['install', '--ignore-scripts', inject('tarball')]);
  return folder;
}

/** Rows run side by side, and one's install must not remove what another has begun to use. */
export async function oneAtATime(name, task) {
  const lock = join(inject('locks'), name);
  while (!tryToMake(lock)) await setTimeout(100);
  await task().finally(() => rmSync(lock, { recursive: true }));
}

function tryToMake(folder) {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

/** Installs a package of tools/ if need be, and returns a path in its node_modules. */
export async function tool(group, path) {
  await oneAtATime(group, () => installIfNeeded(`test/hosts/platforms/tools/${group}`));
  return inProject('test/hosts/platforms/tools', group, 'node_modules', path);
}

const RUNTIMES = {
  bun: ['@oven', 'bin/bun'],
  deno: ['@deno', 'deno'],
  workerd: ['@cloudflare', 'bin/workerd'],
};

/** A runtime's program. With install scripts off, it stays in its package for this platform. */
export async function runtime(name) {
  const [scope, path] = RUNTIMES[name];
  const folder = await tool('runtimes', scope);
  return join(folder, readdirSync(folder).sort()[0], path);
}

/** A user's environment, in which no tool reports home. */
const ENV = {
  ...Object.fromEntries(
    Object.entries(userEnv).filter(([name]) => !/^(VITEST|TEST$|FORCE_COLOR|NODE_PATH)/.test(name)),
  ),
  NO_COLOR: '1',
  DO_NOT_TRACK: '1',
  DENO_NO_UPDATE_CHECK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  YARN_ENABLE_TELEMETRY: '0',
  npm_config_update_notifier: 'false',
};

/** Starts a program that lasts no longer than the test. `output` grows as it writes. */
export function start(cwd, [program, ...args], env = {}) {
  const child = spawn(program, args, { cwd, env: { ...ENV, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, 'close').then(([status, signal]) => status ?? signal);
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  const sees = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => pattern.test(output.stdout) && resolve(output.stdout.match(pattern));
      child.stdout.on('data', look);
      look();
      ended.then(() => reject(new Error(`${program} ended\n${output.stdout}${output.stderr}`)));
    });
  return { output, ended, sees };
}

export function expectNoWarning({ stdout, stderr }) {
  expect(stderr).toBe('');
  expect(stdout).not.toMatch(/\bwarn(ing)?s?\b|⚠/i);
}

/** Runs a program that must succeed with no warning, and returns what it printed. */
export async function quietly(cwd, command, env) {
  const { output, ended } = start(cwd, command, env);
  expect(await ended, output.stdout + output.stderr).toBe(0);
  expectNoWarning(output);
  return output.stdout;
}

export const node = (cwd, ...args) => quietly(cwd, [process.execPath, ...args]);
