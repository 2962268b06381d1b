import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inProject } from '../../../scripts/lib/project.mjs';
import { describeUnless } from '../../support/skip.js';
import {
  expectNoWarning,
  IMPORT,
  PRINT,
  project,
  REQUIRE,
  start,
  tool,
} from './support/project.js';
import { BEST, expectPassed } from './support/report.js';

const FILES = {
  'import.mjs': IMPORT + PRINT,
  'require.cjs': REQUIRE + PRINT,
  'both.mjs': `${IMPORT}
    import assert from 'node:assert';
    import required from './required.cjs';
    assert(new required.core.QteslaError('ERR_INVALID_KEY', '') instanceof core.QteslaError);
    console.log((await Promise.all([run(), required.run()])).join('\\n'));`,
  'required.cjs': `${REQUIRE} module.exports = { core, run };`,
  'thread.mjs': `import { Worker } from 'node:worker_threads'; new Worker('./import.mjs');`,
  // The timer runs only if something holds the process, as an idle worker's 5 s would.
  'exit.mjs': `import { qteslaP1 } from 'qtesla';
    const scheme = qteslaP1.with({ threads: 2 });
    let replies = 0;
    process.on('worker', (worker) => worker.on('message', () => replies++));
    while (replies < 2) await Promise.all(Array.from({ length: 20 }, () => scheme.generateKeyPair()));
    console.log('done');
    setTimeout(() => console.log('lingered'), 3000).unref();`,
};

const elsewhere = `${process.platform}-${process.arch}` !== 'linux-x64' && 'this is not Linux x64';

const { engines } = JSON.parse(readFileSync(inProject('package.json'), 'utf8'));
const [, major, minor = 0] = /^>=(\d+)(?:\.(\d+))?/.exec(engines.node);
const OLDEST = `${major}.${minor}`;

/** As docs/hybrid.md says. */
const ED25519_WARNING =
  /^\(node:\d+\) ExperimentalWarning: The Ed25519 Web Crypto API algorithm .*\n(\(Use .*\n)?/gm;

describe.each([OLDEST, '20', '22', '24'])('Node %s', (version) => {
  async function run(...args) {
    const program = await tool('runtimes', `node${version}/bin/node`);
    const { ended, output } = start(await project(FILES), [program, ...args]);
    expect(await ended, output.stdout + output.stderr).toBe(0);
    if (version === OLDEST) output.stderr = output.stderr.replace(ED25519_WARNING, '');
    expectNoWarning(output);
    return output.stdout;
  }

  describeUnless(elsewhere, 'with', () => {
    test.each([
      ['import', 'import.mjs'],
      ['require', 'require.cjs'],
      ['a worker thread', 'thread.mjs'],
    ])('%s', async (_, file) => expectPassed(await run(file), BEST));

    test('both in one process', async () => {
      const reports = (await run('both.mjs')).trim().split('\n');
      expect(reports).toHaveLength(2);
      for (const report of reports) expectPassed(report, BEST);
    });

    test('an idle pool, exits', async () => expect(await run('exit.mjs')).toBe('done\n'));

    test('--no-addons', async () => {
      expectPassed(await run('--no-addons', 'import.mjs'), 'wasm-simd', { because: /addon/ });
    });

    test('--disallow-code-generation-from-strings', async () => {
      expectPassed(await run('--disallow-code-generation-from-strings', 'import.mjs'), BEST);
    });
  });
});
