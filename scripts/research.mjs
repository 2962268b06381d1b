// Compiles bench/research/ and runs it: the measured tables of the TESLA family. See docs/research.md.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { HOST_PLUGINS } from './lib/bundle-plugins.mjs';
import { emit, finish, inProject } from './lib/project.mjs';

const COMMAND = 'npm run research -- --docs';

/** @typedef {{ title: string, measure(scale: (count: number) => number): Promise<{ text: string, plot?: string }> }} Section */

/** @returns {Promise<{ SECTIONS: Record<string, Section> }>} */
async function compile() {
  const outfile = inProject('.cache/research/sections.mjs');
  await build({
    entryPoints: [inProject('bench/research/sections.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: HOST_PLUGINS.node,
  });
  return import(pathToFileURL(outfile).href);
}

/** Replaces a section's marked place in the page. @param {string} name @param {string} text */
function redraw(name, text) {
  const place = new RegExp(`(<!-- ${name} -->\n).*?(<!-- end -->)`, 's');
  const page = readFileSync(inProject('docs/research.md'), 'utf8');
  if (!place.test(page)) throw new Error(`docs/research.md has no place for ${name}.`);
  const redrawn = page.replace(place, (_, start, end) => `${start}\n${text}\n\n${end}`);
  emit('docs/research.md', redrawn, COMMAND);
}

await finish(async () => {
  const { values, positionals } = parseArgs({
    options: { quick: { type: 'boolean' }, docs: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (values.quick && values.docs) throw new Error('--docs needs the full samples: drop --quick.');
  const { SECTIONS } = await compile();
  const names = Object.keys(SECTIONS);
  const unknown = positionals.find((name) => !names.includes(name));
  if (unknown) throw new Error(`There is no section ${unknown}; choose from ${names.join(', ')}.`);

  for (const [name, { title, measure }] of Object.entries(SECTIONS)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    console.log(`## ${title}\n`);
    const { text, plot } = await measure((count) => Math.ceil(count / (values.quick ? 40 : 1)));
    console.log(`${text}\n`);
    if (!values.docs) continue;
    redraw(name, text);
    if (plot) emit('docs/research.svg', plot, COMMAND);
  }
});
