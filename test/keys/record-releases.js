// Writes test/vectors/released-readers.json. Each argument is the folder of a built release.
import { writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hashOfFiles, opens, savedFiles } from './saved-files.js';

const opened = {};
for (const folder of process.argv.slice(2)) {
  const { importKey } = await import(pathToFileURL(resolve(folder, 'dist/node/keys.js')));
  const bits = [];
  let i = 0;
  for (const [, bytes] of savedFiles()) {
    bits[i >> 3] |= (await opens(importKey, bytes)) << (i & 7);
    i++;
  }
  opened[basename(folder)] = Buffer.from(bits).toString('hex');
}
writeFileSync(
  new URL('../vectors/released-readers.json', import.meta.url),
  `${JSON.stringify({ files: hashOfFiles(), opened }, null, 2)}\n`,
);
