// Finds a key's PEM block in any text, however it was wrapped, quoted or indented.
import type { Bytes } from '../../types.js';
import { containerLabelled, safeLabel } from '../containers.js';
import { KEY_LABELS, type KeyLabel } from '../der.js';
import { foreign } from '../foreign.js';
import { invalidKey, severalKeys } from '../key.js';
import { LONGEST_KEY_TEXT } from '../limits.js';
import { unsupportedEncryption } from '../pbes2.js';
import { decodeAnyBase64 } from './base64.js';

export interface Block {
  label: string;
  /** Where its body starts and ends. */
  start: number;
  end: number;
  /** The label of its END line, if it has one. */
  closing?: string;
  /** The same with its BEGIN and END lines or, if it lacks one, the other alone. */
  from: number;
  to: number;
}

/** A BEGIN or END line, whose last dashes may also start the next. The search takes linear time. */
const MARKER = /-- ?(BEGIN|END)([A-Z\d \n]{1,80})(?=(-{2,10}))/g;

/** Rewrapping may have put line breaks into a label, or taken its spaces out. */
function readLabel(text: string): string {
  const letters = text.replace(/\s/g, '');
  const known = [...KEY_LABELS, 'CERTIFICATE'].find(
    (label) => label.replaceAll(' ', '') === letters,
  );
  return known ?? text.trim().replace(/\s+/g, ' ');
}

/** For text with a key's BEGIN or END line, but not both. */
function missingLine(text: string, missing: 'BEGIN' | 'END'): Error {
  // A variable that kept only the first line is cut. Prose or code that quotes that line is not.
  const isCut = text.length < 100 || /[\w+/]{40}/.test(text);
  const cause = isCut
    ? 'The PEM is cut short: it has'
    : 'The input quotes a PEM line, but has no key and';
  return invalidKey(`${cause} no ${missing} line.`);
}

export function findBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const { 0: marker, 1: kind, 2: name = '', 3: dashes = '', index } of text.matchAll(MARKER)) {
    const label = readLabel(name);
    const [from, to] = [index, index + marker.length + dashes.length];
    if (open) open.end = index;
    if (kind === 'BEGIN') {
      open = { label, start: to, end: text.length, from, to };
      blocks.push(open);
    } else {
      if (open) Object.assign(open, { closing: label, to });
      else blocks.push({ label, start: -1, end: -1, from, to });
      open = undefined;
    }
  }
  return blocks;
}

/** The quotes and `+,.` between string literals, the `>` of a quoted mail, the END line's dashes. */
const LAYOUT = /"[ \n>+,.]*"?|>|-(?=.{0,7}$)/gs;

function readBody(text: string, { start, end }: Block): Bytes {
  // Blanked, so that the rest keeps its place for the error.
  const body = text.slice(start, end).replace(LAYOUT, ({ length }) => ' '.repeat(length));
  const digits = body.replace(/[ \n]/g, '');
  const der = digits.includes('-') ? undefined : decodeAnyBase64(digits);
  if (der?.length) return der;

  const stray = body.search(/[^\w+/= \n]/);
  if (stray >= 0) {
    const line = text.slice(0, start + stray).split('\n').length;
    const code = body.charCodeAt(stray).toString(16).toUpperCase().padStart(4, '0');
    throw invalidKey(`The PEM is damaged: line ${line} has U+${code}, which is not base64.`);
  }
  const fault = digits.length < LONGEST_KEY_TEXT ? 'cut short or damaged' : 'damaged';
  throw invalidKey(`The PEM is ${fault}: its base64 is incomplete.`);
}

/** A marker with no base64 after it is only prose that mentions PEM, if there is a real block too. */
export function holdsData(text: string, { start, end, closing }: Block): boolean {
  if (closing && end - start > 400) return true;
  const body = text.slice(start, end);
  // A short key in narrow lines has no long word.
  return /[\w+/]{40}/.test(body) || /^M[\w+/]{70}/.test(body.replace(/[ \n]/g, ''));
}

/** The bytes of a block, which the caller wipes. */
export function readBlock(text: string, block: Block): Bytes {
  if (block.start < 0) throw missingLine(text, 'BEGIN');
  // DER starts with 0x30, so its base64 starts with M.
  if (/^-*(r|r?n) ?M/.test(text.slice(block.start, block.start + 12))) {
    throw invalidKey(
      "The PEM's line ends have become letters: each \\n or \\r lost its backslash, as in an " +
        'unquoted shell word. Quote the value, or store the key as one line of base64.',
    );
  }
  if (!block.closing) throw missingLine(text, 'END');
  if (block.closing !== block.label) {
    throw invalidKey(
      `The PEM is damaged: it begins labelled ${safeLabel(block.label)} and ends labelled ${safeLabel(block.closing)}.`,
    );
  }
  if (text.slice(block.start, block.start + 100).includes('-Type:')) {
    throw unsupportedEncryption("OpenSSL's legacy PEM scheme (Proc-Type, DEK-Info)");
  }
  return readBody(text, block);
}

/** The one key block of normalised text, or undefined if it has no PEM. Certificates are passed over. */
export function findPem(text: string): { label: KeyLabel; der: Bytes } | undefined {
  const blocks = findBlocks(text);
  const named = blocks.filter(({ label }) => label.includes('KEY'));
  const real = named.filter((block) => holdsData(text, block));
  if (real.length > 1) throw severalKeys(real.length);
  const block = real[0] ?? named[0] ?? blocks[0];
  if (!block) return undefined;

  const label = KEY_LABELS.find((known) => known === block.label);
  if (label) return { label, der: readBlock(text, block) };
  const { name, advice, shellAdvice } = containerLabelled(block.label);
  throw foreign(name, advice, shellAdvice);
}
