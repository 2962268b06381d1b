// Other processors, under qemu on an x86-64 Debian machine. .ci/groups.sh lists the packages.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compileAddon } from '../../../scripts/lib/addon.mjs';
import { writeAddon } from '../../../scripts/lib/manifest.mjs';
import { inProject, ROOT, run } from '../../../scripts/lib/project.mjs';
import { SETS } from '../../../scripts/lib/toolchain.mjs';
import { expectAllPassed, runNatively } from '../../support/c-checks.js';
import { scratchFolder, signedOn, signIn } from '../../support/projects.js';
import { describeUnless } from '../../support/skip.js';
import { arm64Node, expectKnownAnswers, KNOWN_ANSWERS, missing, QEMU_ARM64 } from './machines.js';

describeUnless(missing('qemu-x86_64'), 'older x86-64 processors', () => {
  test.each([
    ['Nehalem', 'wasm-simd', 'native-avx2', /lacks AVX2/],
    ['SandyBridge', 'wasm-simd', 'native-avx2', /lacks AVX2/],
    ['Haswell,-bmi2', 'wasm-simd', 'native-avx2', /lacks AVX2/],
    ['Haswell,-xsave', 'wasm-simd', 'native-avx2', /operating system/],
    ['Haswell', 'native-avx2', 'native-avx512', /lacks AVX-512/],
    ['qemu64', 'wasm', 'wasm-simd', /no WebAssembly SIMD/],
  ])('%s signs on %s', async (cpu, chosen, name, reason) => {
    expect(await signIn(ROOT, { emulator: ['qemu-x86_64', '-cpu', cpu] })).toMatchObject({
      ...signedOn(chosen),
      skipped: expect.arrayContaining([{ name, reason: expect.stringMatching(reason) }]),
    });
  });
});

// V8 has two compilers, and each emits other instructions where the processor lacks AVX.
describeUnless(missing(), 'V8 without AVX', () => {
  test.each(['--liftoff-only', '--no-liftoff'])('passes the vectors with %s', async (compiler) => {
    const args = ['--no-enable-avx', compiler, KNOWN_ANSWERS, 'wasm-simd'];
    expectKnownAnswers(await run(process.execPath, args, { cwd: ROOT }), 'wasm-simd');
  });
});

describeUnless(missing('qemu-aarch64', 'aarch64-linux-gnu-gcc'), 'native-neon', () => {
  const compiler = ['aarch64-linux-gnu-gcc', '-Werror'];
  const scratch = scratchFolder();

  test.each(SETS)('its kernels for set %i', async (set) => {
    expectAllPassed(await runNatively(compiler, 'neon', set, QEMU_ARM64), set);
  });

  test("passes the vectors in AArch64's Node", async () => {
    const node = await arm64Node();
    for (const name of ['package.json', 'dist'])
      cpSync(inProject(name), join(scratch, name), { recursive: true });
    const addon = await compileAddon(compiler, 'linux', 'arm64');
    writeAddon(join(scratch, 'native/qtesla-linux-arm64'), addon);

    const [qemu, ...args] = [...QEMU_ARM64, node, KNOWN_ANSWERS];
    expectKnownAnswers(await run(qemu, args, { cwd: scratch }), 'native-neon');
  });
});
