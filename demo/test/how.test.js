import { expect, test } from 'vitest';
import { inBrowsers } from './support/browsers.js';
import { PHONE, seesInView, tap } from './support/gestures.js';

inBrowsers('How it works', (visitor, browser) => {
  const sets = [
    ['qTESLA-p-I', '1,024', 25, '4,096'],
    ['qTESLA-p-III', '2,048', 40, '10,240'],
  ];

  // The other set draws nothing that could differ by engine.
  test.each(browser === 'Chromium' ? sets : sets.slice(1))(
    'steps through a %s signature',
    async (set, n, h, allCoefficients) => {
      const { page } = visitor;
      async function next(caption) {
        await visitor.press('Next');
        await visitor.sees('figcaption', caption);
      }
      const dots = () => page.$eval('.chart', (chart) => chart.querySelectorAll('circle').length);

      await visitor.open('#how');
      await visitor.press(set);
      await visitor.sees('figcaption', `The ${n} coefficients of s`);
      await visitor.sees('.words', /prime q = \d{3},\d{3},\d{3}/);
      await next('coefficients of y');
      const [bound] = (await visitor.text('figcaption')).match(/±[\d,]+/);
      await visitor.sees('.words', `reach ${bound}`);
      expect((await dots()).toLocaleString('en')).toBe(n);
      await next('The challenge c');
      expect(await dots()).toBe(h);
      await visitor.sees('.signed', 'How does this work?');
      await next(/coefficients of z.*None is past/s);
      await next(/low bits of w.*None is past/s);

      await visitor.press('Next');
      await visitor.sees('.attempts', /Rejected: z could leak.*Accepted/);
      await visitor.sees('.attempts', 'Rejected: w is too near a rounding edge');
      await visitor.sees('.attempts', / of low\(w[₁-₅]\) is /);
      for (const [index, row] of (await page.$$('.attempts label')).slice(0, -1).entries()) {
        const [named, number] = (await visitor.text('.attempts .quiet'))
          .split('\n')
          [index].match(/Coefficient (\S+) .* is −?[\d,]*\d/);
        await row.click();
        await visitor.sees('figcaption', named);
        await visitor.sees('figure', `Attempt ${index + 1} of`);
        expect(await visitor.text('.chart [font-weight] text')).toBe(number);
      }

      await next(`${allCoefficients} of ${allCoefficients} agree`);
      const [claimed, found] = (await visitor.text('.hashes dd:not(.signed)')).split('\n');
      expect(claimed).toMatch(/^[\da-f]{64}$/);
      expect(found).toBe(claimed);

      await next('from −11 to 19');
      await visitor.sees('.toy', 'Toy parameters');
      await page.focus('[type=range]');
      await page.keyboard.press('Home');
      await visitor.sees('figcaption', /from −20 to 10.*from −10 to 10/s);
    },
  );

  test('a link names the set and the step, and so does the address after a reload', async () => {
    const { page } = visitor;
    await visitor.open('#how/p-iii/4');
    await visitor.sees('figcaption', '±2,096,250');
    await visitor.press('Next');
    await visitor.press('qTESLA-p-I');
    expect(await page.evaluate('location.hash')).toBe('#how/p-I/5');
    await page.reload();
    await visitor.sees('figcaption', 'w₁ to w₄');

    await visitor.press('Race');
    await visitor.press('How it works');
    await visitor.sees('.pager', 'Step 5 of 8');
    const entries = await page.evaluate('history.length');
    await visitor.press('How it works');
    expect(await page.evaluate('history.length')).toBe(entries);
    await page.evaluate(() => location.assign('#how/p-II/9'));
    await expect.poll(() => page.evaluate('location.hash')).toBe('#how/p-I/5');
    await page.evaluate(() => location.assign('#how/p-I/1'));
    await visitor.sees('.pager', 'Step 1 of 8');
    await visitor.press('Back');
    expect(await visitor.text('.pager')).toMatch('Step 1 of 8');
  });

  test.each(['p-I', 'p-III'])('on a phone, taps turn every step of %s both ways', async (set) => {
    await visitor.page.setViewport({ ...PHONE, hasTouch: browser === 'Chromium' });
    await visitor.open(`#how/${set}/1`);
    await visitor.page.waitForSelector('.chart svg');
    let last = 1;
    for (const step of [2, 3, 4, 5, 6, 7, 8, 7, 6, 5, 4, 3, 2, 1]) {
      await tap(visitor, step > last ? '.pager .primary' : '.pager button');
      await visitor.sees('.pager', `Step ${step} of 8`);
      await seesInView(visitor, '.formula');
      last = step;
    }
  });

  test('on a phone, Next and whatever a tap changes are in view', async () => {
    const { page } = visitor;
    const isInView = (selector) =>
      page.$eval(selector, (element) => {
        const { top, bottom } = element.getBoundingClientRect();
        const pager = document.querySelector('.pager');
        const floor = pager.contains(element) ? innerHeight : pager.getBoundingClientRect().top;
        return top >= -1 && bottom <= floor + 1;
      });
    const scrollTo = (selector, block) =>
      page.$eval(selector, (element, where) => element.scrollIntoView({ block: where }), block);

    await page.setViewport(PHONE);
    await visitor.open('#how/p-I/5');
    for (const choices of ['.picker', '.attempts']) {
      await page.waitForSelector(choices);
      const row = `${choices} label:nth-of-type(${choices === '.picker' ? 1 : 2})`;
      await scrollTo(row, 'end');
      expect(await isInView('figure')).toBe(false);
      await page.click(row);
      await expect.poll(() => isInView('figure')).toBe(true);
      expect(await isInView('.pager .primary')).toBe(true);
      await visitor.press('Next');
      await expect.poll(() => isInView('.words h2')).toBe(true);
    }
  });

  if (browser !== 'Chromium') return;

  test('a chart that has left the page is not drawn again', async () => {
    await visitor.open('#how');
    await visitor.page.waitForSelector('.chart svg');
    const widths = await visitor.page.evaluate(async () => {
      const charts = [];
      for (const step of document.querySelectorAll('.steps button')) {
        step.click();
        await new Promise(requestAnimationFrame);
        charts.push(document.querySelector('.chart'));
      }
      await new Promise(requestAnimationFrame);
      return charts.map((chart) => Number(chart.firstChild.getAttribute('width')));
    });
    expect(Math.min(...widths)).toBeGreaterThan(300);
  });
});
