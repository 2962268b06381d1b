// storedSigner on each engine's own IndexedDB. A browser is slow to start, so one test takes all the steps.
import { buildSync } from 'esbuild';
import { qteslaP1Ed25519 as hybrid } from 'qtesla/hybrid';
import { fingerprint } from 'qtesla/keys';
import { expect, onTestFinished, test } from 'vitest';
import { inProject } from '../../../scripts/lib/project.mjs';
import { fromHex, toHex } from '../../support/known-answers.js';
import { describeUnless } from '../../support/skip.js';
import fixture from '../../vectors/stored-key.json';
import { ENGINES, html, serve } from './support/browsers.js';
import { project } from './support/project.js';

async function site() {
  const link = '<a href="?second" target="_blank">A second page</a>';
  const cwd = await project({ 'index.html': html('main.js') + link });
  buildSync({
    entryPoints: [inProject('test/hosts/platforms/support/stored-keys-page.js')],
    absWorkingDir: cwd,
    alias: { qtesla: 'qtesla' }, // So that it is the project's copy, from the tarball.
    outfile: 'main.js',
    bundle: true,
  });
  return serve(cwd);
}

async function expectNoSecret({ key, draws, record, secretKey }) {
  expect(JSON.parse(record)).toEqual({
    ...fixture.record,
    wrappingKey: {
      name: 'AES-GCM',
      length: 256,
      extractable: false,
      usages: ['decrypt', 'encrypt'],
    },
    iv: expect.stringMatching(/^\w{24}$/),
    ciphertext: expect.stringMatching(`^\\w{${fixture.record.ciphertext.length}}$`),
  });
  const [seed] = draws;
  const pair = await hybrid.generateKeyPair({ seed: fromHex(seed) });
  expect([toHex(pair.secretKey), await fingerprint(pair.publicKey)]).toEqual([secretKey, key]);
  const pieces = (seed + secretKey).match(/.{16}/g);
  expect(pieces.filter((piece) => record.includes(piece))).toEqual([]);
}

for (const [name, obstacle, launch] of ENGINES) {
  describeUnless(obstacle, `stored keys: ${name}`, () => {
    test('they last, hide their secret, are never replaced unasked, and win races as one', async () => {
      const url = await site();
      const browser = await launch();
      onTestFinished(() => browser.close());
      const page = await (await (browser.newContext?.() ?? browser)).newPage();
      const errors = [];
      page.on('pageerror', (error) => errors.push(error));
      const step = (which) => page.evaluate(`steps.${which}()`);
      await page.goto(url, { timeout: 0 });

      const fromFixture = { key: fixture.fingerprint, created: false };
      expect(await step('fixture')).toEqual(fromFixture);

      const made = await step('openAll');
      expect(made).toEqual(Array(4).fill({ key: expect.any(String), created: true }));
      await page.reload({ timeout: 0 });
      expect(await step('use')).toEqual([true, 'me']);
      expect(await step('openAll')).toEqual(made.map(({ key }) => ({ key, created: false })));

      await expectNoSecret(await step('inspect'));

      const code = 'ERR_INVALID_KEY';
      expect(await step('damage')).toEqual({
        outcomes: Array(15).fill({ code, kept: true }),
        asPlain: { code, message: expect.stringContaining(`for ${hybrid.name}, not qTESLA-p-I.`) },
        mended: fromFixture,
      });

      expect(await step('failToCommit')).toEqual(['ERR_BACKEND_UNAVAILABLE', true]);

      const remade = await step('remove');
      expect(remade.map(({ created }) => created)).toEqual([true, true, false]);
      expect(remade[0].key).not.toBe(fixture.fingerprint);

      await page.click('a');
      const raced = await step('race');
      expect(raced.map(({ key }) => key)).toEqual(Array(8).fill(raced[0].key));
      expect(raced.filter(({ created }) => created)).toHaveLength(1);

      expect(await step('clear')).toMatchObject({ created: true });
      expect(errors).toEqual([]);
    });
  });
}
