// More of what a visitor does and sees on Sign and Verify.
import { appendFileSync, truncateSync, utimesSync } from 'node:fs';
import { expect } from 'vitest';

export const LAPTOP = { width: 1366, height: 657 };
export const PHONE = { width: 360, height: 640 };

/**
 * Pastes where the keyboard is, with a PNG file beside the text if `picture` names one.
 * Tells whether the page left the browser to put the text into a field.
 */
export const paste = ({ page }, text, picture) =>
  page.evaluate(
    ([text, picture]) => {
      const data = new DataTransfer();
      data.setData('text/plain', text);
      if (picture) data.items.add(new File(['pixels'], picture, { type: 'image/png' }));
      const event = new ClipboardEvent('paste', { bubbles: true, cancelable: true });
      // Firefox ignores the constructor's clipboardData.
      Object.defineProperty(event, 'clipboardData', { value: data });
      return document.activeElement.dispatchEvent(event);
    },
    [text, picture],
  );

/** Waits until all of an element is on the screen. */
export const seesInView = ({ page }, selector) =>
  expect
    .poll(() =>
      page.evaluate((wanted) => {
        const box = document.querySelector(wanted)?.getBoundingClientRect();
        return box !== undefined && box.top > -1 && box.bottom < innerHeight + 1;
      }, selector),
    )
    .toBe(true);

export const scrollToEnd = ({ page }) =>
  page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));

/** Two clicks on one spot, with time between them for the page to be drawn. */
export const doubleClick = ({ page }, selector) =>
  page.$eval(selector, async (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    for (const detail of [1, 2]) {
      const target = document.elementFromPoint(x + width / 2, y + height / 2);
      target.dispatchEvent(new MouseEvent('click', { bubbles: true, detail }));
      await new Promise(requestAnimationFrame);
    }
  });

/** Taps the screen where an element is drawn, whatever lies over it, and scrolls nothing first. */
export async function tap({ page }, selector) {
  const { x, y, isOnScreen } = await page.$eval(selector, (element) => {
    const { x, y, width, height, bottom } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, isOnScreen: y >= 0 && bottom <= innerHeight };
  });
  expect(isOnScreen, `${selector} is on the screen`).toBe(true);
  // WebKitGTK's driver has no touch.
  await (page.touchscreen?.tap(x, y) ?? page.mouse.click(x, y));
}

/** Sparse, and too long to be finished before a test's next step however slow that is. */
export function writeHugeFile(visitor, name) {
  visitor.write(name, '');
  truncateSync(visitor.inFolder(name), 16 * 2 ** 30);
}

/** Moves the file's time on too, as WebKit sees no change within one second. */
export function appendLater(visitor, name, text) {
  const later = new Date(Date.now() + 5000);
  appendFileSync(visitor.inFolder(name), text);
  utimesSync(visitor.inFolder(name), later, later);
}
