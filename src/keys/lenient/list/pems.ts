// Finds a list's PEM blocks, whole or not.
import { CERTIFICATE, containerLabelled } from '../../containers.js';
import { type Block, findBlocks, holdsData } from '../pem.js';
import { blank, type Entry, locator, type Span, withoutCommentMarks } from './entry.js';

/** For a BEGIN or END line without the other. It is prose if it has words round it, and no data. */
function isProse(text: string, block: Block, before: string): boolean {
  const { from, to, start } = block;
  const isAlone = /^[ >"-]*$/.test(before) && /^[ "]*(\n|$)/.test(text.slice(to, to + 80));
  const followsData = start < 0 && /[\w+/]{32}/.test(text.slice(Math.max(0, from - 150), from));
  return !isAlone && !followsData && !holdsData(text, block);
}

/** Adds keys and certificates to `entries`, and returns the rest of the normalised text. */
export function takePems(text: string, entries: Entry[]): string {
  const locate = locator(text);
  const spans: Span[] = [];
  for (const block of findBlocks(text)) {
    const { label, closing, from, to, start, end } = block;
    const place = locate(from);
    const isKey = `${label}${closing}`.includes('KEY');
    const isCertificate = !isKey && containerLabelled(label) === CERTIFICATE;
    const isCut = isKey && !closing && !isProse(text, block, place.before);
    const hasData = holdsData(text, block) || /^[\s#]*M\w/.test(text.slice(start, end));
    if (isCut) {
      const fault = `The PEM is cut short: it has no ${start < 0 ? 'BEGIN' : 'END'} line.`;
      entries.push({ ...place, fault });
    } else if (closing && hasData && (isKey || isCertificate)) {
      entries.push({ ...place, data: withoutCommentMarks(text.slice(from, to)), isCertificate });
    }
    spans.push([from, isCut ? Math.max(to, end) : to]);
  }
  return blank(text, spans);
}
