// Eva follows every run of a harness at once, and raises an alarm wherever one might be undefined.
import { EVA_HINTS } from './eva-hints.js';
import { separateMembers } from './members.js';
import { bodyOf } from './source.js';

const OPTIONS = [
  ...['-eva', '-main', 'prove', '-warn-invalid-pointer', '-eva-no-print'],
  ...['-eva-no-remove-redundant-alarms', '-eva-split-limit', '1000', '-eva-ilevel', '24'],
];

/** Before each function's last statement, a check that fails if Eva gets there, and has no effect. */
function marksIn(code, tree) {
  return tree.inner.flatMap((node) => {
    const last = bodyOf(node)?.inner?.at(-1);
    if (!last) return [];
    const at = last.range.begin.offset;
    // A loop's own annotation must stay next to it.
    const start = code.slice(0, at).trimEnd().endsWith('*/') ? code.lastIndexOf('/*@', at) : at;
    return [[start, start, '/*@ check \\false; */ ']];
  });
}

const isMark = ({ kind, property }) => kind === 'user check' && property === '\\false';

/** Eva takes the functions `byContract` on trust, so it does not cover them. */
export const eva = (byContract = []) => ({
  hints: EVA_HINTS,
  machine: { clang: 'x86_64', framaC: 'gcc_x86_64' },
  adapt: (code, tree) => [...separateMembers(code, tree), ...marksIn(code, tree)],
  options: [...OPTIONS, ...byContract.flatMap((name) => ['-eva-use-spec', name])],
  read(rows) {
    const reached = rows.filter((row) => isMark(row) && row.status.startsWith('Invalid'));
    if (!reached.some(({ within }) => within === 'prove')) {
      reached.length = 0; // no run came to an end
    }
    const isTrusted = ({ within, status }) =>
      byContract.includes(within) || status === 'Considered valid';
    return {
      covered: reached.filter(({ file }) => file.startsWith('csrc/')).map(({ within }) => within),
      owed: rows.filter((row) => !isMark(row) && !isTrusted(row)),
    };
  },
});
