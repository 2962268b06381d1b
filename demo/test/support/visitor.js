// What a visitor can do and see.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { inProject } from '../../../scripts/lib/project.mjs';

export const VERDICT = '.verdict h2';

export function actionsOn(page, url, folder) {
  const inFolder = (name) => join(folder, name);

  const text = (selector) =>
    page.evaluate((wanted) => {
      const found = [...document.querySelectorAll(wanted)];
      return found.map((element) => element.value ?? element.textContent).join('\n');
    }, selector);

  const sees = (selector, wanted) => expect.poll(() => text(selector)).toMatch(wanted);

  async function press(label) {
    const control = await page.waitForFunction(
      (wanted) =>
        [...document.querySelectorAll('button:enabled, a, label')].find(
          (element) => element.textContent.trim() === wanted,
        ),
      {},
      label,
    );
    await control.click();
  }

  return {
    page,
    url,
    inFolder,
    text,
    sees,
    press,

    async open(view = '') {
      await page.goto(url + view);
      await page.waitForSelector('.intro');
    },

    seesSigned: () => sees('.signature [role=status]', 'Signed and verified'),

    write: (name, content) => writeFileSync(inFolder(name), content),

    async choose(input, ...names) {
      const element = await page.waitForSelector(`input[name=${input}]`);
      await element.uploadFile(...names.map(inFolder));
    },

    /** Replaces a box's text in one stroke, as pasting does. */
    fill: (box, value) =>
      page.$eval(
        `[name=${box}]`,
        (element, text) => {
          element.value = text;
          element.dispatchEvent(new Event('input', { bubbles: true }));
        },
        value,
      ),

    /** `files` maps names to bytes. */
    drop: (selector, files) =>
      page.$eval(
        selector,
        (element, entries) => {
          const dataTransfer = new DataTransfer();
          for (const [name, base64] of entries) {
            const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
            dataTransfer.items.add(new File([bytes], name));
          }
          element.dispatchEvent(
            new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
          );
        },
        Object.entries(files).map(([name, content]) => [
          name,
          Buffer.from(content).toString('base64'),
        ]),
      ),

    async download(label, name) {
      await press(label);
      const finished = () =>
        !readdirSync(folder).some((file) => /\.(part|crdownload)$/.test(file)) &&
        statSync(inFolder(name), { throwIfNoEntry: false })?.size > 0;
      await expect.poll(finished).toBe(true);
    },

    /** Runs the `qtesla` command in the visitor's folder. A string is split at its spaces. */
    command: (args, env = {}) =>
      spawnSync(process.execPath, [inProject('dist/node/cli.js'), ...(args.split?.(' ') ?? args)], {
        cwd: folder,
        encoding: 'utf8',
        env: { ...process.env, ...env },
      }),
  };
}
