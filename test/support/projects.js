// Scratch projects that install the package as users do.
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { findProgram, inProject, run } from '../../scripts/lib/project.mjs';

/** Without what `npm test` tells its children, and without Emscripten. */
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|INIT_CWD|EMCC|NODE_ENV)/.test(name),
  ),
);

/** A folder that goes when the test file ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'qtesla-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function npm(cwd, args, env = {}) {
  return run('npm', ['--no-audit', '--no-fund', '--prefer-offline', ...args], {
    cwd,
    env: { ...userEnv, ...env },
  });
}

const SOURCES = [
  'csrc',
  'src',
  'scripts',
  'wasm',
  'docs',
  'examples/sign-and-verify.mjs',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
  'README.md',
  'LICENSE',
  '.npmrc',
  '.gitignore',
];

/** Copies what a clone would have. Packing runs `prepare`, which must not touch the tree under test. */
export function copySources(folder, ...more) {
  for (const name of [...SOURCES, ...more])
    cpSync(inProject(name), join(folder, name), { recursive: true });
  return folder;
}

/** Packs a copy of the built tree, and returns the tarball's path. */
export async function pack(folder) {
  copySources(folder, 'dist', 'native');
  symlinkSync(inProject('node_modules'), join(folder, 'node_modules'), 'junction');
  const output = await npm(folder, ['pack', '--silent']);
  return join(folder, output.trim().split('\n').at(-1));
}

export async function newProject(folder, installArgs, env) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  await npm(folder, ['install', ...installArgs], env);
  return folder;
}

/** A PATH that has Node, npm and a shell, and no compiler. */
export function pathWithoutCompiler(folder) {
  mkdirSync(folder);
  for (const name of ['npm', 'sh', 'env']) symlinkSync(findProgram(name), join(folder, name));
  symlinkSync(process.execPath, join(folder, 'node'));
  return folder;
}

/** Signs and verifies in a new process, and returns what `backend()` said, or the error. */
export async function signIn(
  cwd,
  { backend = 'auto', flags = [], from = 'qtesla', emulator = [] } = {},
) {
  const program = `(async () => {
    const { qteslaP3 } = ${flags.includes('--input-type=module') ? 'await import' : 'require'}(${JSON.stringify(from)});
    const scheme = qteslaP3.with({ backend: '${backend}' });
    const { publicKey, secretKey } = await scheme.generateKeyPair();
    const signature = await scheme.sign('hello', secretKey);
    const verdicts = [await scheme.verify(signature, 'hello', publicKey), await scheme.verify(signature, 'hullo', publicKey)];
    return { ...(await scheme.backend()), verdicts };
  })().catch(({ code, message }) => ({ code, message })).then((result) => console.log(JSON.stringify(result)))`;
  const [command, ...args] = [...emulator, process.execPath, ...flags, '-e', program];
  return JSON.parse(await run(command, args, { cwd, env: userEnv }));
}

export const signedOn = (name) => ({ name, verdicts: [true, false] });
