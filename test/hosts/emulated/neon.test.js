// NEON under qemu, as gcc and the releases compile it. .ci/groups.sh lists the packages.
import { cpSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { COMPILE_FLAGS, compileAddon } from '../../../scripts/lib/addon.mjs';
import { writeAddon } from '../../../scripts/lib/manifest.mjs';
import { inProject, run } from '../../../scripts/lib/project.mjs';
import { SETS, withObjects } from '../../../scripts/lib/toolchain.mjs';
import { expectAllPassed, runNatively, units } from '../../support/c-checks.js';
import { scratchFolder } from '../../support/projects.js';
import { describeUnless } from '../../support/skip.js';
import {
  arm64Compiler,
  arm64Node,
  expectKnownAnswers,
  KNOWN_ANSWERS,
  missing,
  QEMU_ARM64,
  sha3Compiler,
} from './machines.js';

const GCC = ['aarch64-linux-gnu-gcc', '-Werror'];
const [WITHOUT_SHA3, WITH_SHA3] = ['neoverse-n1', 'max'];

const emulate = (cpu, args, options) =>
  run(QEMU_ARM64[0], [...QEMU_ARM64.slice(1), '-cpu', cpu, ...args], options);

/** Gives `use` test/core/ as a program. gcc links it, as zig would first build a C library. */
const withKernelChecks = (compiler, set, use) =>
  withObjects([...compiler, ...COMPILE_FLAGS], units('neon', set), async (objects, folder) => {
    await run(GCC[0], [...objects, '-o', join(folder, 'checks')]);
    return use(join(folder, 'checks'));
  });

describeUnless(missing('qemu-aarch64', GCC[0]), 'native-neon', () => {
  const scratch = scratchFolder();
  let node, linux, sha3;
  beforeAll(async () => {
    [node, linux, sha3] = [await arm64Node(), await arm64Compiler('linux'), await sha3Compiler()];
  });

  test.each(SETS)("gcc's kernels for set %i", async (set) => {
    expectAllPassed(await runNatively(GCC, 'neon', set, QEMU_ARM64), set);
  });

  test.each(SETS)("the Linux addon's kernels for set %i", (set) =>
    withKernelChecks(linux, set, async (program) => {
      expectAllPassed(await emulate(WITHOUT_SHA3, [program]), set, { debug: false });
    }),
  );

  test("the SHA3 build has the macOS addon's features", async () => {
    const featuresOf = async ([program, ...flags]) =>
      (await run(program, [...flags, '-w', '-dM', '-E', '-xc', devNull])).match(/__ARM_FEATURE.*/g);
    expect(await featuresOf(sha3)).toEqual(await featuresOf(await arm64Compiler('darwin')));
  });

  test.each(SETS)("the SHA3 build's kernels for set %i, which need those instructions", (set) =>
    withKernelChecks(sha3, set, async (program) => {
      expectAllPassed(await emulate(WITH_SHA3, [program]), set, { debug: false });
      await expect(emulate(WITHOUT_SHA3, [program], { cwd: scratch })).rejects.toThrow('SIGILL');
    }),
  );

  // Emulation is slow, and the builds differ in little but Keccak. So one is run at length.
  test.each([
    ["gcc's build", () => GCC, WITHOUT_SHA3, 1],
    ['the Linux addon', () => linux, WITHOUT_SHA3, 1000],
    ['the SHA3 build', () => sha3, WITH_SHA3, 1],
  ])("%s passes the vectors in AArch64's Node", async (build, compiler, cpu, rounds) => {
    const cwd = join(scratch, build);
    for (const name of ['package.json', 'dist'])
      cpSync(inProject(name), join(cwd, name), { recursive: true });
    const addon = await compileAddon(compiler(), 'linux', 'arm64');
    writeAddon(join(cwd, 'native/qtesla-linux-arm64'), addon);
    const output = await emulate(cpu, [node, KNOWN_ANSWERS, 'auto', String(rounds)], { cwd });
    expectKnownAnswers(output, 'native-neon', rounds);
  });
});
