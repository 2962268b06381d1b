// What storedSigner does before it reaches IndexedDB. test/hosts/platforms/stored-keys.test.js has the rest.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { qteslaP1 } from 'qtesla';
import { deleteStoredKey, storedSigner } from 'qtesla/keys';
import { afterEach, expect, test, vi } from 'vitest';
import { inProject, ROOT } from '../../scripts/lib/project.mjs';
import { withoutChromium, withPage } from '../support/browser.js';
import { expectError } from '../support/fixtures.js';
import { describeUnless } from '../support/skip.js';

afterEach(() => vi.unstubAllGlobals());

async function bundle(contents) {
  const stdin = { contents, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
  return outputFiles[0].text;
}

test.each([[undefined], [7], [['device']], ['']])('the name %j is refused', async (name) => {
  await expectError(storedSigner(name, qteslaP1), 'ERR_INVALID_ARGUMENT', /^name /);
  await expectError(deleteStoredKey(name), 'ERR_INVALID_ARGUMENT', /^name /);
});

test.each([[undefined], ['qTESLA-p-I'], [{}]])('the scheme %j is refused', async (scheme) => {
  await expectError(storedSigner('device', scheme), 'ERR_INVALID_ARGUMENT', /^scheme /);
});

test('without IndexedDB or crypto.subtle, the error names what is missing', async () => {
  await expectError(storedSigner('device', qteslaP1), 'ERR_BACKEND_UNAVAILABLE', /IndexedDB/);
  await expectError(deleteStoredKey('device'), 'ERR_BACKEND_UNAVAILABLE', /IndexedDB/);
  vi.stubGlobal('crypto', {});
  await expectError(storedSigner('device', qteslaP1), 'ERR_BACKEND_UNAVAILABLE', /crypto\.subtle/);
});

test('a bundle holds the key store only if it uses it', async () => {
  const others = Object.keys(await import('qtesla/keys')).filter((name) => !/stored/i.test(name));
  const rest = ['hybrid', 'jwt', 'webcrypto'].map((entry) => `export * from 'qtesla/${entry}';`);
  const traces = /indexedDB|stored.key/i;
  const without = await bundle(`export { ${others} } from 'qtesla/keys'; ${rest.join('')}`);
  expect(without.replace(/^ *\/\/.*/gm, '').match(traces)?.[0]).toBeUndefined();
  expect(await bundle("export { storedSigner } from 'qtesla/keys'")).toMatch(traces);
});

describeUnless(withoutChromium, 'in Chromium', () => {
  test('the page in docs/web-apps.md signs a file', async () => {
    const guide = readFileSync(inProject('docs/web-apps.md'), 'utf8');
    const [, markup, script] = /```html\n(.*?)<script type="module">(.*?)<\/script>/s.exec(guide);
    const site = {
      '/': `${markup}<script type="module" src="main.js"></script>`,
      '/main.js': await bundle(script),
    };
    const shown = await withPage(site, async (page) => {
      const file = { name: 'note', mimeType: 'text/plain', buffer: Buffer.from('hello') };
      await page.locator('input:enabled').setInputFiles(file);
      return page.locator('output:not(:empty)').textContent();
    });
    expect(shown).toBe('Signed');
  });
});
