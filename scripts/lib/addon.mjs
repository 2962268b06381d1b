// Builds the Node-API addon into native/.
import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import {
  isCurrent,
  markStaleReleases,
  readManifest,
  stemOf,
  writeAddon,
  writeManifest,
} from './manifest.mjs';
import { filesUnder, fingerprint, run } from './project.mjs';
import { BACKEND_FLAGS, findCompiler, NATIVE_BACKENDS, SETS, withObjects } from './toolchain.mjs';

/**
 * On Linux the addon names no C library. It takes memcpy and memset from the process, whether that
 * runs on glibc or musl, and binds them at load: lazy binding would spill registers to the stack.
 * @type {Record<string, string[] | undefined>}
 */
const LINK_FLAGS = {
  linux: ['-shared', '-nostdlib', '-Wl,-z,now'],
  darwin: ['-shared', '-undefined', 'dynamic_lookup', '-Wl,-install_name,qtesla.node'],
  win32: ['-shared'],
};

export const COMPILE_FLAGS = [
  '-fPIC',
  '-fvisibility=hidden',
  '-fno-stack-protector',
  '-U_FORTIFY_SOURCE',
];

/**
 * Resolves to the addon's bytes.
 * @param {string[]} compiler @param {string} platform @param {string} arch
 * @param {string} [core] What defines each `arena_core`.
 */
export async function compileAddon(compiler, platform, arch, core = 'csrc/bindings/arena.c') {
  const backends = NATIVE_BACKENDS[arch];
  const linkFlags = LINK_FLAGS[platform];
  if (!backends || !linkFlags) throw new Error(`it has no build for ${platform}-${arch}`);

  const headers = createRequire(import.meta.url)('node-api-headers').include_dir;
  // Out-of-line atomics would need libgcc.
  const atomics = arch === 'arm64' && platform === 'linux' ? ['-mno-outline-atomics'] : [];
  const units = [
    ...backends.flatMap((backend) => [
      ...SETS.map((set) => [core, `-DQTESLA_SET=${set}`, ...BACKEND_FLAGS[backend]]),
      ['csrc/shake.c', ...BACKEND_FLAGS[backend]],
    ]),
    ['csrc/bindings/addon.c', '-isystem', headers, ...atomics],
  ];
  if (platform === 'win32') units.push(['csrc/bindings/windows.c']);
  const [program = 'cc', ...flags] = compiler;
  return withObjects([...compiler, ...COMPILE_FLAGS], units, async (objects, folder) => {
    const file = join(folder, 'qtesla.node');
    await run(program, [...flags, ...linkFlags, ...objects, '-o', file]);
    return readFileSync(file);
  });
}

/** Names the sources that an addon is built from. */
export const sourceOfAddon = () =>
  fingerprint([
    ...filesUnder('csrc'),
    ...['addon', 'prebuilds', 'toolchain'].map((name) => `scripts/lib/${name}.mjs`),
    'src/backends/native-checksum.ts',
  ]);

/**
 * Builds this machine's addon unless it is current or a release's. A failure is no error: the
 * package then runs on WebAssembly, and the manifest tells `backend()` why.
 */
export async function buildAddon() {
  const source = sourceOfAddon();
  markStaleReleases(source);
  const stem = stemOf(process.platform, process.arch);
  if (readManifest(stem).release || isCurrent(stem, source)) return;

  rmSync(`${stem}.node`, { force: true });
  try {
    const compiler = findCompiler();
    if (!compiler) throw new Error('no C compiler was on the PATH');
    console.error('Compiling the native addon...');
    writeAddon(stem, await compileAddon(compiler, process.platform, process.arch), { source });
  } catch (error) {
    const report = error instanceof Error ? error.message : String(error);
    console.error(`The native addon was not built, so qtesla will use WebAssembly: ${report}`);
    writeManifest(stem, { failure: report.split('\n')[0] });
  }
}
