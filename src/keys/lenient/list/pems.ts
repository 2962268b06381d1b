// Finds a list's PEM blocks, whole or not.
import { CERTIFICATE, containerLabelled } from '../../containers.js';
import { type Block, findBlocks, holdsData } from '../pem.js';
import { type Find, lineBefore, withoutCommentMarks } from './entry.js';
import { startsAsKey } from './runs.js';

/** For a BEGIN or END line without the other. It is prose if it has words round it, and no data. */
function isProse(text: string, block: Block): boolean {
  const { from, to, start } = block;
  const endsLine = /^[ "]*(\n|$)/.test(text.slice(to, to + 80));
  const isAlone = endsLine && /^[ >"-]*$/.test(lineBefore(text, from));
  const followsData = start < 0 && /[\w+/]{32}/.test(text.slice(Math.max(0, from - 150), from));
  return !isAlone && !followsData && !holdsData(text, block);
}

/** For normalised text. Blocks of other kinds, such as a mail's signature, give no entry. */
export function* findPems(text: string): Generator<Find> {
  for (const block of findBlocks(text)) {
    const { label, closing, from, to, start, end } = block;
    const isKey = `${label}${closing}`.includes('KEY');
    const isCertificate = !isKey && containerLabelled(label) === CERTIFICATE;
    const body = text.slice(start, end).replace(/^[\s#>"]+/, '');
    const hasData = holdsData(text, block) || /^M\w/.test(body);
    if (isKey && !closing && !isProse(text, block)) {
      const fault = `The PEM is cut short: it has no ${start < 0 ? 'BEGIN' : 'END'} line.`;
      yield [from, Math.max(to, end), { fault }];
    } else if (closing && !isKey && startsAsKey(body)) {
      yield [from, to, { fault: "The PEM holds a key, but its label is not a key's." }];
    } else if (closing && (isKey || isCertificate) && hasData) {
      yield [from, to, { data: withoutCommentMarks(text.slice(from, to)), isCertificate }];
    } else yield [from, to];
  }
}
