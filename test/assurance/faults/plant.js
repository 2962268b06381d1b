// Plants faults in a copy of the sources, to show that a check can fail.
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inProject, run } from '../../../scripts/lib/project.mjs';
import { edited } from './match.js';

/** Copies `folders` of the project, makes each edit, and gives `use` the copy's root while it lasts. */
export async function withFaults(folders, edits, use) {
  const root = mkdtempSync(join(tmpdir(), 'qtesla-fault-'));
  try {
    for (const folder of folders) {
      cpSync(inProject(folder), join(root, folder), { recursive: true });
    }
    symlinkSync(inProject('node_modules'), join(root, 'node_modules'));
    for (const edit of edits) {
      const file = join(root, edit.file);
      writeFileSync(file, edited(readFileSync(file, 'utf8'), edit));
    }
    return await use(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** The folders that a copy needs for `bundleForNode`. */
export const PACKAGE_SOURCES = ['src', 'wasm', 'scripts', 'package.json', 'tsconfig.json'];

/** Builds the ES modules of dist/node/ in a copy, with the project's own bundler. */
export function bundleForNode(root) {
  const code = "import('./scripts/lib/bundle.mjs').then((lib) => lib.bundleHost('node', ['esm']))";
  return run(process.execPath, ['-e', code], { cwd: root });
}

/** Gives `use` a copy of the package for Node, built from the edited TypeScript. */
export function withFaultyPackage(edits, use) {
  return withFaults(PACKAGE_SOURCES, edits, async (root) => {
    await bundleForNode(root);
    return use(root);
  });
}
