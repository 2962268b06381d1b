// Cross-builds the addons of a release with zig cc.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { compileAddon, sourceOfAddon } from './addon.mjs';
import { isCurrent, markStaleReleases, readManifest, stemOf, writeAddon } from './manifest.mjs';
import { inProject, run } from './project.mjs';

const ZIG_VERSION = '0.14.1';

/** Each platform and arch as Node names them, and as zig does, with Node 20's oldest macOS. */
export const TARGETS = [
  { platform: 'linux', arch: 'x64', triple: 'x86_64-linux-gnu' },
  { platform: 'linux', arch: 'arm64', triple: 'aarch64-linux-gnu' },
  { platform: 'darwin', arch: 'x64', triple: 'x86_64-macos.10.15' },
  { platform: 'darwin', arch: 'arm64', triple: 'aarch64-macos.11.0' },
  { platform: 'win32', arch: 'x64', triple: 'x86_64-windows-gnu' },
];

/** `ZIG`, or else the Zig project's own package on PyPI, installed on first use. */
async function findZig() {
  if (process.env.ZIG) return process.env.ZIG;
  const folder = inProject('.cache', `zig-${ZIG_VERSION}`);
  const zig = inProject(folder, 'ziglang/zig');
  if (existsSync(zig)) return zig;
  console.error(`Installing zig ${ZIG_VERSION}...`);
  const args = ['-m', 'pip', 'install', '--target', folder, `ziglang==${ZIG_VERSION}`];
  await run('python3', args).catch(({ message }) => {
    throw new Error(`Could not install zig. Install python3 and pip, or set ZIG.\n${message}`);
  });
  return zig;
}

/** A program that is `zig cc`, since `cc` must come before any flag. */
async function zigCompiler() {
  const wrapper = inProject('.cache/zig-cc');
  const quoted = `'${(await findZig()).replaceAll("'", "'\\''")}'`;
  mkdirSync(dirname(wrapper), { recursive: true });
  writeFileSync(wrapper, `#!/bin/sh\nexec ${quoted} cc "$@"\n`, { mode: 0o755 });
  return wrapper;
}

/** @param {(typeof TARGETS)[number]} target */
function flagsFor({ platform, arch, triple }) {
  const flags = ['-target', triple, '-Werror', '-s'];
  // zig leaves 512-bit registers out unless asked. Only the AVX-512 back end uses them.
  if (arch === 'x64') flags.push('-mcpu=baseline+evex512');
  // Or memcpy would come from zig's runtime, and bring 130 KB with it.
  if (platform === 'linux') flags.push('-rtlib=none');
  // zig drops -mno-outline-atomics, and calls libgcc's atomics if it finds a cross GCC.
  if (platform === 'linux') flags.push('--gcc-toolchain=/nonexistent');
  return flags;
}

/** The program and flags that build a release. @param {(typeof TARGETS)[number]} target */
export const releaseCompiler = async (target) => [await zigCompiler(), ...flagsFor(target)];

/** Builds into native/ each release addon that is not current there. */
export async function buildPrebuilds() {
  const source = sourceOfAddon();
  for (const target of TARGETS) {
    const { platform, arch } = target;
    const stem = stemOf(platform, arch);
    if (readManifest(stem).release && isCurrent(stem, source)) continue;
    const compiler = await releaseCompiler(target);
    console.error(`Compiling the addon for ${platform}-${arch}...`);
    writeAddon(stem, await compileAddon(compiler, platform, arch), { source, release: true });
  }
  markStaleReleases(source);
}
