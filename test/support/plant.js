// Plants faults in a copy of the sources, to show that a check can fail.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inProject } from '../../scripts/lib/project.mjs';

/**
 * Copies `folders` of the project, makes each edit, and gives `use` the copy's root while it lasts.
 * An edit is [file, text, replacement], and its text must stand in that file exactly once.
 */
export async function withFaults(folders, edits, use) {
  const root = mkdtempSync(join(tmpdir(), 'qtesla-fault-'));
  try {
    for (const folder of folders) {
      cpSync(inProject(folder), join(root, folder), { recursive: true });
    }
    for (const [file, text, replacement] of edits) {
      const parts = readFileSync(join(root, file), 'utf8').split(text);
      if (parts.length !== 2) throw new Error(`${file} has "${text}" ${parts.length - 1} times`);
      writeFileSync(join(root, file), parts.join(replacement));
    }
    return await use(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
