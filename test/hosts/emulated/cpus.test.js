// Older x86-64 processors, under qemu on an x86-64 Debian machine. .ci/groups.sh lists the packages.
import { expect, test } from 'vitest';
import { ROOT, run } from '../../../scripts/lib/project.mjs';
import { signedOn, signIn } from '../../support/projects.js';
import { describeUnless } from '../../support/skip.js';
import { expectKnownAnswers, KNOWN_ANSWERS, missing } from './machines.js';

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
