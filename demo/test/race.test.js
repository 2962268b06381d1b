import { expect, test } from 'vitest';
import { inBrowsers } from './support/browsers.js';

inBrowsers('Race', (visitor, browser) => {
  test('the race gives every entrant a figure, and stops when told', async () => {
    await visitor.open('#race');
    await visitor.sees(
      '.race',
      /wasm-simd.*key not prepared.*14,880 B.*ML-DSA-44.*1,312 B.*ECDSA.*Ed25519.*32 B/,
    );
    await visitor.press('Start the race');
    // Stopped from inside the page, since the race could end before a slow click arrived.
    await visitor.page.waitForFunction(
      () => {
        const complete = document.querySelector('.race').textContent.match(/\d\/s/g)?.length === 24;
        if (complete) document.querySelector('.start button').click();
        return complete;
      },
      { polling: 'mutation' },
    );
    await visitor.sees('.rate dd', /^([\d,]+\/s\n?){24}$/);
    await visitor.sees('[role=status]', 'Stopped early, so these figures are rough');

    // Zoomed in, the fastest post-quantum entrant of each of the three races fills its track.
    await visitor.press('Zoom in on the post-quantum schemes');
    const fullBars = () =>
      visitor.page.$$eval(
        '.lane:not(.classical) .track span',
        (bars) => bars.filter((bar) => bar.style.width === '100%').length,
      );
    await expect.poll(fullBars).toBeGreaterThanOrEqual(3);

    const restarted = await visitor.page.evaluate(async () => {
      document.querySelector('.start button').click();
      await Promise.resolve(); // Preact draws before this ends, and the worker can't have answered.
      return document.querySelector('main').textContent;
    });
    expect(restarted).toMatch('Round 1 of 5');
    expect(restarted).not.toMatch(/\d\/s/);
  });

  const widths = browser === 'Chromium' ? [360, 1280] : [1280];
  test.each(widths)('the button stays under the pointer at %i px', async (width) => {
    const { page } = visitor;
    const place = () =>
      page.$eval('.start button', (button) => {
        const { x, y, width } = button.getBoundingClientRect();
        return { x, y: y + scrollY, width };
      });
    await page.setViewport({ width, height: 800 });
    await visitor.open('#race');
    await visitor.sees('.race', 'Ed25519');
    await page.evaluate('document.fonts.ready.then(() => 0)');
    const before = await place();
    await page.mouse.click(before.x + 9, before.y + 9, { count: 2 });
    await visitor.sees('.rate dd', /\d\/s/);
    expect(await visitor.text('.start')).toMatch(/^StopRound/);
    expect(await place()).toEqual(before);
    await page.$eval('.start button', (button) => button.click());
    await visitor.sees('[role=status]', 'Stopped early');
    expect(await place()).toEqual(before);
  });

  if (browser !== 'Chromium') return;

  /** Opens the view with workers that do nothing, or fail, until `mend` is called in the page. */
  async function openWithBrokenWorkers(failing) {
    await visitor.open('#verify');
    await visitor.page.evaluate((fails) => {
      const { Worker } = window;
      window.mend = () => void Object.assign(window, { Worker });
      window.Worker = class {
        postMessage = () => fails && setTimeout(() => this.onerror());
        terminate() {}
      };
    }, failing);
    await visitor.press('Race');
  }

  test('the entrants still line up if the race is stopped before they have', async () => {
    await openWithBrokenWorkers(false);
    await visitor.press('Start the race');
    await visitor.sees('.race', 'Lining up…');
    await visitor.page.evaluate('mend()');
    await visitor.press('Stop');
    await visitor.sees('.race', 'Ed25519');
  });

  test('a worker that fails is not said to be lining up', async () => {
    await openWithBrokenWorkers(true);
    await visitor.sees('[role=alert]', 'did not run');
    expect(await visitor.text('.race')).toBe('No entrant could start.');
  });
});
