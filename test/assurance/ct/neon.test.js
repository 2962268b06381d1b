// The released arm64 code, run in the Unicorn emulator on two secrets: see unicorn/compare.c.
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/lib/project.mjs';
import { SETS } from '../../../scripts/lib/toolchain.mjs';
import { arm64Compiler, missing, sha3Compiler } from '../../hosts/emulated/machines.js';
import { describeUnless } from '../../support/skip.js';
import { FAULTS } from '../faults/ct.js';
import { withFaults } from '../faults/plant.js';
import { operationsCase } from './operations.js';
import { compareTraces, LINKER } from './unicorn/traces.js';

async function check(compiler, set, root = ROOT) {
  const { args, expected } = await operationsCase(set);
  expect(await compareTraces(root, compiler, set, args)).toBe(expected);
}

const noUnicorn = !existsSync('/usr/include/unicorn') && 'no libunicorn-dev';

describeUnless(missing('gcc', 'nm', LINKER) || noUnicorn, 'NEON in an emulator', () => {
  test.each(SETS)('the Linux addon, set %i', async (set) =>
    check(await arm64Compiler('linux'), set),
  );

  test.each(SETS)('the SHA3 build, set %i', async (set) => check(await sha3Compiler(), set));

  test.each([
    ['branch', /A branch depends on a secret, in derive_public_key/],
    ['address', /An address depends on a secret, in qtesla_prepare_signer/],
    ['unwiped workspace', /The arena holds a secret/],
    ['unwiped stack', /The stack holds a secret/],
  ])('a planted %s is caught', async (fault, report) => {
    const compiler = await arm64Compiler('linux');
    const planted = withFaults(['csrc'], [FAULTS[fault]], (root) => check(compiler, 1, root));
    await expect(planted).rejects.toThrow(report);
  });
});
