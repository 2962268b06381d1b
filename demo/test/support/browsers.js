// Runs a suite in each real browser, against the built site under a path that is not the root.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { findProgram } from '../../../scripts/lib/project.mjs';
import { describeUnless } from '../../../test/support/skip.js';
import {
  installWebKitClient,
  launchWebKit,
  withoutWebKit,
} from '../../../test/support/webkit/index.js';
import { serve } from '../../tools/serve.mjs';
import { actionsOn } from './visitor.js';

const chromiumPath =
  process.env.QTESLA_CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
const firefoxPath = process.env.QTESLA_FIREFOX ?? findProgram('firefox', 'firefox-esr');

const BROWSERS = {
  Chromium: {
    obstacle: !chromiumPath && 'no Chromium on the PATH or in QTESLA_CHROMIUM',
    start: (downloadPath) =>
      launch({
        executablePath: chromiumPath,
        timeout: 120_000,
        // Its sandbox refuses to start as root, which containers often are.
        args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
        downloadBehavior: { policy: 'allow', downloadPath },
      }),
  },
  Firefox: {
    obstacle: !firefoxPath && 'no Firefox on the PATH or in QTESLA_FIREFOX',
    start: (downloadPath) =>
      launch({
        browser: 'firefox',
        executablePath: firefoxPath,
        timeout: 120_000,
        extraPrefsFirefox: {
          'browser.download.folderList': 2,
          'browser.download.dir': downloadPath,
          'browser.download.alwaysOpenPanel': false,
        },
      }),
  },
  WebKit: {
    obstacle: withoutWebKit,
    start: (downloadPath) => installWebKitClient().then(() => launchWebKit(downloadPath)),
  },
};

/** Gives a list that gathers console errors, breaches of the policy and requests to elsewhere. */
async function watch(page, site) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('console', (entry) => entry.type() === 'error' && faults.push(entry.text()));
  page.on('request', (request) => {
    if (
      !request
        .url()
        .replace(/^blob:.*/, site)
        .startsWith(site)
    )
      faults.push(request.url());
  });
  // WebKit has no such hook, and reports each breach as an error by itself.
  await page.evaluateOnNewDocument?.(() =>
    addEventListener('securitypolicyviolation', (event) => console.error(event.violatedDirective)),
  );
  return faults;
}

/** For what can't differ by engine. */
export const inChromium = (title, body) => inBrowsers(title, body, ['Chromium']);

/** `body` gets a visitor, who has a fresh page and an empty folder in each test. */
export function inBrowsers(title, body, names = Object.keys(BROWSERS)) {
  for (const name of names) {
    const { obstacle, start } = BROWSERS[name];
    describeUnless(obstacle, `${title} in ${name}`, () => {
      const visitor = {};
      let browser;
      let site;
      let folder;
      let faults;

      beforeAll(async () => {
        folder = mkdtempSync(join(tmpdir(), 'qtesla-demo-'));
        site = await serve({ port: 0, base: '/some/path/' });
        browser = await start(folder);
      });

      beforeEach(async () => {
        for (const file of readdirSync(folder)) rmSync(join(folder, file));
        const page = await browser.newPage();
        page.setDefaultTimeout(60_000);
        faults = await watch(page, site.url);
        await page.setViewport({ width: 1280, height: 900 });
        Object.assign(visitor, actionsOn(page, site.url, folder));
      });

      afterEach(async () => {
        await visitor.page.close();
        expect(faults).toEqual([]);
      });

      afterAll(async () => {
        await browser?.close();
        site?.server.close();
        rmSync(folder, { recursive: true, force: true });
      });

      body(visitor, name);
    });
  }
}
