// Runs one analysis of analyses.js, and reads Frama-C's report.
import { readFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { run } from '../../../scripts/lib/project.mjs';
import { withFaults } from '../faults/plant.js';
import { writeSource } from './source.js';

const FOLDER = 'test/assurance/proof';

/** "Partially proven" is WP's word for a goal that is proved from others, which have their own rows. */
const CLOSED = new Set(['Valid', 'Partially proven', 'Dead']);

function rowsOf(report) {
  const [, ...lines] = readFileSync(report, 'utf8').trimEnd().split('\n');
  return lines.map((text) => {
    const [folder, name, line, within, kind, status, property] = text.split('\t');
    const file = normalize(join(folder, name));
    return { file, line: Number(line), within, kind, status, property };
  });
}

/**
 * Gives the functions of csrc/ that the harness includes (`defined`), those that the analysis
 * covered, and the properties that it left `open`.
 */
export function analyse({ harness, macros, tool, options = [] }, faults = []) {
  return withFaults(['csrc', FOLDER], [...tool.hints, ...faults], async (root) => {
    const env = { ...process.env, PWD: root, WHY3CONFIG: join(root, 'why3.conf') };
    await tool.prepare?.(root, env);
    const { file, defined } = await writeSource(root, `${FOLDER}/${harness}`, macros, tool);
    const report = join(root, 'report.csv');
    const args = ['-c11', '-machdep', tool.machine.framaC, file, ...tool.options, ...options];
    await run('frama-c', [...args, '-then', '-report-csv', report], { cwd: root, env });

    const { covered, owed } = tool.read(rowsOf(report));
    // A precondition has a row of its own at each call.
    const open = owed.filter(({ kind, status }) => kind !== 'precondition' && !CLOSED.has(status));
    return { defined, covered, open };
  });
}
