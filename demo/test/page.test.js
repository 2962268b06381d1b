import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { OUTPUT } from '../tools/site.mjs';
import { inBrowsers, inChromium } from './support/browsers.js';
import { VERDICT } from './support/visitor.js';

const FIRST_VIEW_LIMIT = 100_000;

/** Shows each view, and each state that has colours of its own, and calls `inspect` on it. */
async function tour(visitor, inspect) {
  await visitor.open();
  await visitor.seesSigned();
  await visitor.press('Paste a key');
  await visitor.drop('.key', { [`${'long-name'.repeat(9)}.key`]: 'not a key' });
  await visitor.sees('[role=alert]', 'long-name');
  await inspect('Sign');
  await visitor.press('Generate a new key');
  await visitor.seesSigned();

  await visitor.press('Verify');
  await visitor.sees(VERDICT, 'No verdict');
  await inspect('Verify');
  await visitor.press('Use the one from Sign');
  await visitor.sees(VERDICT, 'Valid signature');
  await inspect('a valid signature');
  await visitor.press('Flip one bit of the message');
  await visitor.sees(VERDICT, 'Not valid');
  await inspect('an invalid signature');

  await visitor.press('How it works');
  await visitor.page.waitForSelector('.chart svg');
  for (let step = 1; step <= 8; step++) {
    await visitor.sees('.pager', `Step ${step} of 8`);
    await inspect(`step ${step}`);
    if (step < 8) await visitor.press('Next');
  }

  await visitor.press('Race');
  await visitor.sees('.race', 'Ed25519');
  await inspect('Race');
}

async function violationsOn(page) {
  if (!(await page.evaluate(() => 'axe' in window)))
    await page.evaluate(`(() => { ${axe.source} })()`);
  return page.evaluate(async () => {
    // Every rule runs, but axe spends no time on describing the elements that pass.
    const { violations } = await window.axe.run({ preload: false, resultTypes: ['violations'] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
}

inBrowsers('The page', (visitor, browser) => {
  // Colours go by the theme, and layout by the width. Only Chromium can be told to prefer a theme.
  const screens =
    browser === 'Chromium'
      ? [
          { theme: 'dark', width: 360 },
          { theme: 'light', width: 1280 },
        ]
      : [{ theme: 'light', width: 360 }];

  test.each(screens)('is accessible and fits at $width px, $theme', async ({ theme, width }) => {
    const { page } = visitor;
    await page.setViewport({ width, height: 800 });
    if (theme === 'dark') {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    }
    await tour(visitor, async (where) => {
      const overflow = await page.$eval('html', (root) => root.scrollWidth - root.clientWidth);
      expect.soft(overflow, where).toBe(0);
      // axe is slow, and reads the same markup in every engine.
      if (browser === 'Chromium') expect.soft(await violationsOn(page), where).toEqual([]);
    });
  });

  test('works by keyboard alone', async () => {
    const { keyboard } = visitor.page;
    const focused = () =>
      visitor.page.evaluate(
        () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
      );
    async function tabTo(label) {
      for (let presses = 0; presses < 20 && (await focused()) !== label; presses++) {
        await keyboard.press('Tab');
      }
      expect(await focused()).toBe(label);
    }
    async function activate(label) {
      await tabTo(label);
      await keyboard.press('Enter');
    }

    await visitor.open();
    await visitor.seesSigned();
    await tabTo('Message text');
    await keyboard.type('Typed.');
    await keyboard.down('Shift');
    await tabTo('try to break it');
    await keyboard.up('Shift');
    await keyboard.press('Enter');
    await visitor.sees(VERDICT, 'No verdict');
    await activate('Use the one from Sign');
    await visitor.sees(VERDICT, 'Valid signature');
    await visitor.sees('[name=message]', 'Typed.');
    await activate('Flip one bit of the signature');
    await visitor.sees(VERDICT, 'Not valid');
  });
});

inChromium('The first view', (visitor) => {
  test('loads at most 100 KB gzipped, under a strict policy', async () => {
    const files = new Set(['icon.svg']);
    visitor.page.on('request', (request) =>
      files.add(request.url().slice(visitor.url.length) || 'index.html'),
    );
    await visitor.open();
    await visitor.seesSigned();
    await visitor.page.waitForNetworkIdle();
    const sizes = [...files].map((file) => gzipSync(readFileSync(join(OUTPUT, file))).length);
    const total = sizes.reduce((sum, size) => sum + size);
    console.log(`The first view is ${total} bytes gzipped, in ${files.size} files.`);
    expect([...files]).toEqual(expect.arrayContaining(['index.html', 'main.js', 'style.css']));
    expect(total).toBeLessThanOrEqual(FIRST_VIEW_LIMIT);

    const policy = await visitor.page.$eval('meta[http-equiv]', (meta) => meta.content);
    expect(policy).toMatch(/^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
    await visitor.sees('.notice', /not a standard.*never leave/);
  });

  test('has no motion for a visitor who wants none', async () => {
    const animation = async (value) => {
      await visitor.page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value }]);
      return visitor.page.$eval('.corona', (ring) => getComputedStyle(ring).animationName);
    };
    await visitor.open();
    expect(await animation('no-preference')).toBe('ignite');
    expect(await animation('reduce')).toBe('none');
  });
});
