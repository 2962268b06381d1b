// docs/releases.md as its reader would use it: the command signs, a server on loopback publishes,
// and the page's updater runs as a process, and its checking in a browser.
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { inProject, ROOT } from '../../scripts/lib/project.mjs';
import { withoutChromium, withPage } from '../support/browser.js';
import { withoutLinux, workspace } from '../support/cli.js';
import { FULL } from '../support/full.js';
import { describeUnless } from '../support/skip.js';

const page = fs.readFileSync(inProject('docs/releases.md'), 'utf8');
const blocks = (language) =>
  page
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]);
const [SIGN, CHECK_BY_HAND, ADD_KEY, NEED_BOTH] = blocks('sh');
const [CHECKING, INSTALLING] = blocks('js');

const APP = Buffer.alloc((2 << 20) + 1, 'app 2.0.1');
const MAIN = `
  const [site, pem, installed] = process.argv.slice(2);
  const pems = [(await import('node:fs')).readFileSync('../' + pem, 'utf8')];
  console.log(await update(site, pems, new Date(installed)).catch((error) => error.code ?? error.message));`;

/** A maintainer's folder with a release, which is served. The app is installed in user/. */
async function published() {
  const space = workspace({
    'app.tar.gz': APP,
    'updater.mjs': CHECKING + INSTALLING + MAIN,
    'user/app.tar.gz': 'old',
  });
  fs.mkdirSync(space.path('node_modules'));
  fs.symlinkSync(ROOT, space.path('node_modules/qtesla'));
  async function follow(script) {
    // Each use of an encrypted key costs a second.
    const lines = FULL ? script : script.replaceAll(' --encrypt', '');
    const result = await space.shell(`set -e\n${lines}`, { QTESLA_PASSPHRASE: 'a passphrase' });
    expect(result).toMatchObject({ status: 0, stderr: '' });
    return result.stdout;
  }
  await follow(SIGN);

  const server = createServer(({ url }, response) => {
    response.setHeader('access-control-allow-origin', '*');
    fs.createReadStream(space.path(`dist${url}`))
      .on('error', () => response.writeHead(404).end())
      .pipe(response);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const site = `http://127.0.0.1:${server.address().port}`;
  const update = async (pem, installed = '2020-01-01') =>
    (await follow(`cd user; "$NODE" ../updater.mjs ${site} ${pem} ${installed}`)).trim();
  return { ...space, follow, site, update };
}

describeUnless(withoutLinux, 'the guide to releases', () => {
  test('installs a good release, and leaves the app alone for any other', async () => {
    const { follow, update, write, read, text, path } = await published();
    expect(await follow(CHECK_BY_HAND)).toContain('linux/app.tar.gz: OK');
    expect(await update('k.pub')).toBe('ERR_MANIFEST_SIGNATURE');
    expect(await update('release.pub', '2999-01-01')).toBe('ERR_MANIFEST_TOO_OLD');
    for (const served of [APP.subarray(0, -1), Buffer.concat([APP, Buffer.of(0)])]) {
      write('dist/linux/app.tar.gz', served);
      expect(await update('release.pub')).toBe('ERR_MANIFEST_FILE');
    }
    expect([fs.readdirSync(path('user')), text('user/app.tar.gz')]).toEqual([
      ['app.tar.gz'],
      'old',
    ]);

    write('dist/linux/app.tar.gz', APP);
    const signed = await update('release.pub');
    expect(text('dist/SHA512SUMS')).toContain(`# signed: ${signed.replace('.000', '')}\n`);
    expect(read('user/app.tar.gz').equals(APP)).toBe(true);
  });

  test('changes the key, with both good meanwhile', async () => {
    const { follow, update } = await published();
    expect(await follow(ADD_KEY + NEED_BOTH)).toMatch(/Key: +release\.pub.*\nKey: +next\.pub/);
    const signed = await update('release.pub');
    expect(Date.parse(signed)).toBeGreaterThan(0);
    expect(await update('next.pub', signed)).toBe(signed);
  });
});

describeUnless(withoutLinux || withoutChromium, "the guide's checking in Chromium", () => {
  test('takes the download, and no other', async () => {
    const { follow, site, text, write, path } = await published();
    await follow(ADD_KEY);
    write('dist/cut', APP.subarray(0, -1));
    const contents = `${CHECKING}
      export async function check(site, pem, files) {
        const release = await latestRelease(site, [pem], new Date(0));
        return Promise.all(files.map(async (file) => release
          .verifyFile('linux/app.tar.gz', (await download(site + file)).body)
          .then(() => 'good', (error) => error.code)));
      }`;
    const { outputFiles } = buildSync({
      stdin: { contents, resolveDir: path('.') },
      bundle: true,
      format: 'esm',
      write: false,
    });
    const args = JSON.stringify([site, text('next.pub'), ['/linux/app.tar.gz', '/cut']]);
    const results = await withPage({ '/check.js': outputFiles[0].text }, (tab) =>
      tab.evaluate(`import('/check.js').then(({ check }) => check(...${args}))`),
    );
    expect(results).toEqual(['good', 'ERR_MANIFEST_FILE']);
  });
});
