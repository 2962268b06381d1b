// All entries share one budget for each turn of the event loop. The clock here is the test's own.
import { describe, expect, test } from 'vitest';
import { ROOT, run } from '../../scripts/lib/project.mjs';

/** What each chunk or item costs on that clock, in milliseconds. */
const STEP = 1 / 8;

/** The longest turn while `jobs` all run, where each job is code that uses `costly(value)`. */
async function longestTurn(load, jobs) {
  const program = `(async () => {
    let time = 0;
    process.uptime = () => time / 1000;
    function* costly(value) {
      for (let i = 0; i < 100; i++) { time += ${STEP}; yield value; }
    }
    const stream = async function* () { yield* costly(new Uint8Array(1)); };

    async function withKeys(scheme) {
      const { publicKey, secretKey } = await scheme.generateKeyPair({ seed: new Uint8Array(32) });
      const signature = await scheme.sign('', secretKey);
      const verifier = await scheme.verifier?.(publicKey);
      return {
        stream: () => scheme.verify(signature, stream(), publicKey),
        batch: () => verifier.verifyBatch(costly({ signature, message: '' })),
      };
    }
    const plain = await withKeys((${load}('qtesla')).qteslaP1.with({ threads: 1 }));
    const hybrid = await withKeys((${load}('qtesla/hybrid')).qteslaP1Ed25519.with({ threads: 1 }));
    const research = await withKeys((${load}('qtesla/research')).teslaSharp1);

    const turn = () => new Promise(setImmediate);
    await turn();
    await turn();
    let [longest, turnStart, running] = [0, time, true];
    (function endTurn() {
      [longest, turnStart] = [Math.max(longest, time - turnStart), time];
      if (running) setImmediate(endTurn);
    })();
    await Promise.all([${jobs}]);
    await turn();
    running = false;
    console.log(longest);
  })()`;
  return Number(await run(process.execPath, ['-e', program], { cwd: ROOT }));
}

describe.each(['await import', 'require'])('by %s, a turn is no longer', (load) => {
  test.each([
    ['plain, hybrid and research calls', 'stream', ['plain', 'hybrid', 'research']],
    ['plain and hybrid batches', 'batch', ['plain', 'hybrid']],
  ])('with %s together than with plain ones alone', async (_, job, kinds) => {
    const alone = await longestTurn(
      load,
      kinds.map(() => `plain.${job}()`),
    );
    const together = await longestTurn(
      load,
      kinds.map((kind) => `${kind}.${job}()`),
    );
    expect(alone).toBeGreaterThanOrEqual(1);
    expect(alone).toBeLessThan(3);
    // A call that is under way may take one more step.
    expect(together).toBeLessThanOrEqual(alone + kinds.length * STEP);
  });
});
