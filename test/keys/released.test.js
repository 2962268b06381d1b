// What either release opened, opens.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FULL } from '../support/full.js';
import { hashOfFiles, opens, savedFiles } from './saved-files.js';

const { files, opened } = JSON.parse(
  readFileSync(new URL('../vectors/released-readers.json', import.meta.url), 'utf8'),
);
const releases = Object.values(opened).map((hex) => Buffer.from(hex, 'hex'));

test('the record is of these files, and of both releases', () => {
  expect(hashOfFiles()).toBe(files);
  expect(Object.keys(opened)).toEqual(['ed0bd1b', '8bb0920']);
});

test.each(['node', 'web'])('the %s build opens what a release opened', async (host) => {
  const { importKey } = await import(`../../dist/${host}/keys.js`);
  const lost = [];
  let [i, tried] = [0, 0];
  for (const [name, bytes] of savedFiles()) {
    if ((FULL || i % 13 === 0) && releases.some((bits) => (bits[i >> 3] >> (i & 7)) & 1)) {
      tried++;
      if (!(await opens(importKey, bytes))) lost.push(name);
    }
    i++;
  }
  expect(lost).toEqual([]);
  expect(tried).toBeGreaterThan(700);
});
