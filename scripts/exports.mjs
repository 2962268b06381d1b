// Writes the entries into package.json. --check fails if they differ instead.
import { readFileSync } from 'node:fs';
import { ENTRIES, stemOf } from './lib/entries.mjs';
import { emit, finish, inProject } from './lib/project.mjs';

/** @param {string} entry @param {'esm' | 'cjs'} format */
const typesOf = (entry, format) => `./dist/types/${format}/${stemOf(entry)}.d.ts`;

/** @param {string} entry @param {'esm' | 'cjs'} format @param {string} extension */
const conditions = (entry, format, extension) => ({
  types: typesOf(entry, format),
  workerd: `./dist/workerd/${entry}.js`,
  node: `./dist/node/${entry}.${extension}`,
  default: `./dist/web/${entry}.${extension}`,
});

await finish(async () => {
  const manifest = JSON.parse(readFileSync(inProject('package.json'), 'utf8'));
  manifest.exports = {};
  manifest.typesVersions = { '*': {} };
  for (const entry of ENTRIES) {
    manifest.exports[entry === 'index' ? '.' : `./${entry}`] = {
      import: conditions(entry, 'esm', 'js'),
      require: conditions(entry, 'cjs', 'cjs'),
    };
    if (entry !== 'index') manifest.typesVersions['*'][entry] = [typesOf(entry, 'cjs')];
  }
  manifest.exports['./package.json'] = './package.json';
  emit('package.json', `${JSON.stringify(manifest, null, 2)}\n`, 'npm run format');
});
