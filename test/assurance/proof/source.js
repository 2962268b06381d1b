// Turns a harness and the shipped C that it includes into one file for Frama-C.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../../scripts/lib/project.mjs';

const ANNOTATION = /\/\*@([\s\S]*?)\*\//g;
const EMPTY_ASSEMBLY = /__asm__( volatile)?\(""[^;\n]*/g;

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.[ch]$/.test(name))
    .map((name) => join(folder, name));

export const bodyOf = (node) => node.inner?.find(({ kind }) => kind === 'CompoundStmt');

const applied = (code, edits) =>
  edits
    .toSorted(([a, aEnd], [b, bEnd]) => b - a || bEnd - aEnd)
    .reduce((text, [start, end, put]) => text.slice(0, start) + put + text.slice(end), code);

/** The functions of csrc/ that have a statement. A line marker gives each one's file. */
function functionsIn(code, tree) {
  const markers = [...code.matchAll(/^# \d+ "(.*)"/gm)];
  const fileAt = (offset) => markers.findLast(({ index }) => index < offset)[1];
  return tree.inner
    .filter(
      (node) => bodyOf(node)?.inner && fileAt(bodyOf(node).range.begin.offset).includes('csrc/'),
    )
    .map(({ name }) => name);
}

/** `root` is a copy of the sources, which this changes. `adapt` gives a tool's own edits. */
export async function writeSource(root, harness, macros, { machine, adapt = () => [] }) {
  // Annotations pass through the preprocessor as code, which expands the macros in them.
  for (const file of ['csrc', 'test'].flatMap((folder) => sourcesIn(join(root, folder)))) {
    writeFileSync(file, readFileSync(file, 'utf8').replace(ANNOTATION, '@<$1>@'));
  }
  const flags = [`--target=${machine.clang}-linux-gnu`, '-std=c11', '-ffreestanding', '-w'];
  const clang = (...args) => run('clang', [...flags, ...args], { cwd: root });
  const defines = Object.entries(macros).map(([name, value]) => `-D${name}=${value}`);
  const code = (await clang('-E', ...defines, '-include', 'test/assurance/proof/plain.h', harness))
    .replace(/@<([\s\S]*?)>@/g, (_, text) => `/*@${text.replace(/^#.*/gm, '')}*/`)
    .replace(EMPTY_ASSEMBLY, '')
    .replace(/^#pragma.*/gm, '');

  const file = join(root, 'source.i');
  writeFileSync(file, code);
  const tree = JSON.parse(await clang('-fsyntax-only', '-Xclang', '-ast-dump=json', file));
  writeFileSync(file, applied(code, adapt(code, tree)));
  return { file, defined: functionsIn(code, tree) };
}
