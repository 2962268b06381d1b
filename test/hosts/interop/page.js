// The code of docs/interop.md, which this suite runs. Its scripts need Java's files, so they are fenced
// as jsx, which keeps them from test/package/docs.test.js.
import { readFileSync } from 'node:fs';
import { inProject } from '../../../scripts/lib/project.mjs';

const page = readFileSync(inProject('docs/interop.md'), 'utf8');
const blocks = [...page.matchAll(/^```\w+\n(.*?)^```$/gms)].map(([, code]) => code);

/** The one block that holds this text. */
export function blockWith(text) {
  const found = blocks.filter((code) => code.includes(text));
  if (found.length !== 1) throw new Error(`${found.length} blocks of the page hold "${text}".`);
  return found[0];
}
