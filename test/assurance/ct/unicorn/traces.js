// Builds operations.c round an arm64 core, and has compare.c run it on two secrets.
import { join } from 'node:path';
import { inProject, run } from '../../../../scripts/lib/project.mjs';
import { BACKEND_FLAGS, withObjects } from '../../../../scripts/lib/toolchain.mjs';
import { coreUnits } from '../builds.js';

const here = (name) => inProject('test/assurance/ct', name);

export const LINKER = 'aarch64-linux-gnu-ld';

/** In the order of compare.c. */
const HOOKED = ['mark_secret', 'mark_public', 'declassify', 'expect_no_secret', 'putchar', 'exit'];

async function compare(program, folder) {
  const comparer = join(folder, 'compare');
  await run('gcc', ['-O2', here('unicorn/compare.c'), '-lunicorn', '-o', comparer]);
  const symbols = [...(await run('nm', ['-n', program])).matchAll(/^(\w+) [tw] (\w+)/gim)];
  const addresses = HOOKED.map((hooked) => symbols.find(([, , name]) => name === hooked)[1]);
  return run(comparer, [program, ...addresses]).catch(({ message }) => {
    const nameAt = (at) => symbols.findLast(([, start]) => Number(`0x${start}`) <= Number(at))?.[2];
    throw new Error(message.replace(/at (0x\w+)/g, (place, at) => `in ${nameAt(at)} ${place}`));
  });
}

/** Resolves to what the program prints. Rejects where the two runs differ. */
export function compareTraces(root, compiler, set, args) {
  const harness = ['operations.c', 'native.c', 'unicorn/runtime.c'].map((name) => [
    here(name),
    ...['-ffreestanding', '-fno-stack-protector', '-w', `-DQTESLA_SET=${set}`],
    `-DARGUMENTS=${args.map((text) => `"${text}"`)}`,
    ...BACKEND_FLAGS.neon,
  ]);
  const units = [...coreUnits(root, 'neon', [set]), ...harness];
  return withObjects(compiler, units, async (objects, folder) => {
    const program = join(folder, 'program');
    await run(LINKER, ['-static', ...objects, '-o', program]);
    return compare(program, folder);
  });
}
