// Reads a signature file: raw, with or without a line end, or saved as base64 or hex.
import { decodeHex } from '../../encoding/hex.js';
import { decodeUtf8Loosely, encodeUtf8 } from '../../internal/index.js';
import { LENGTHS, type Sized } from '../../sets.js';
import { MAX_INPUT } from '../limits.js';
import { decodeAnyBase64 } from './base64.js';
import { normalise, textOf } from './text.js';

const [LF, CR] = [0x0a, 0x0d];

/** A signature and the scheme that its length tells, or a clause that says why there is none. */
type SignatureReading<S> = { signature: Uint8Array; scheme: S } | { cause: string };

const MAKERS = Object.entries(LENGTHS).map(([name, lengths]) => ({
  name,
  lengths,
}));

function makerOf<S extends Sized>({ length }: Uint8Array, schemes: readonly S[]) {
  return schemes.find(({ lengths }) => lengths.signature === length);
}

/** For a file that holds only base64 or hex, perhaps wrapped or quoted. Otherwise undefined. */
function decodeBase64OrHex(content: Uint8Array): Uint8Array | undefined {
  const digits = normalise(textOf(content) ?? '')
    .replace(/\s/g, '')
    .replace(/^"(.*)"$/, '$1');
  return digits === '' ? undefined : (decodeHex(digits) ?? decodeAnyBase64(digits));
}

/** A raw signature may itself end in CR or LF, so its length decides how much to remove. */
function withoutLineEnd(content: Uint8Array): Uint8Array | undefined {
  if (content.at(-1) !== LF) return undefined;
  const cuts = content.at(-2) === CR ? [-1, -2] : [-1];
  return cuts.map((cut) => content.subarray(0, cut)).find((bytes) => makerOf(bytes, MAKERS));
}

/**
 * Whether random bytes were decoded by some code page, and saved as UTF-16 or UTF-8. In any code
 * page, about a tenth become control characters and over a third leave ASCII.
 */
function isReencoded(content: Uint8Array): boolean {
  const isUtf16 = content[0] === 0xff && content[1] === 0xfe;
  const text = isUtf16 ? new TextDecoder('utf-16le').decode(content) : decodeUtf8Loosely(content);
  // Each byte that is not UTF-8 has grown into a U+FFFD.
  if (!isUtf16 && encodeUtf8(text).length > content.length) return false;
  const share = (pattern: RegExp): number => (text.match(pattern)?.length ?? 0) / text.length;
  return share(/(?!\s)\p{Cc}/gu) > 0.03 && share(/\P{ASCII}/gu) > 0.2;
}

/** Whether a file is what a server sends in place of a download: a preview, a login or an error. */
export function isWebPage(content: Uint8Array): boolean {
  return /^\s*<[!?a-z]/i.test(textOf(content.subarray(0, 1024)) ?? '');
}

/** Whether a file was meant as a manifest's list of signatures, of any version or encoding. */
export function startsAsSignatureList(content: Uint8Array): boolean {
  return /^\s*# qtesla signatures\b/.test(textOf(content.subarray(0, MAX_INPUT)) ?? '');
}

function explain(
  content: Uint8Array,
  bytes: Uint8Array,
  schemes: readonly Sized[],
  subject: string,
): string {
  if (isReencoded(bytes)) {
    return "it was re-encoded as text, as PowerShell's > does. Sign again, with --out in place of >";
  }
  const distinct = [...new Map(schemes.map((scheme) => [scheme.name, scheme])).values()];
  const maker = makerOf(bytes, MAKERS);
  if (maker) {
    const names = distinct.map(({ name }) => name).join(' and ');
    return `by its length it is for ${maker.name}, but ${subject} for ${names}`;
  }
  const size = content.length > MAX_INPUT ? 'over 1 MiB' : `${content.length} bytes`;
  const decoded = bytes === content ? '' : `, or ${bytes.length} if read as base64 or hex`;
  const sizes = distinct.map(
    ({ name, lengths }) => `a ${name} signature has ${lengths.signature} bytes`,
  );
  return `it has ${size}${decoded}; ${sizes.join(', ')}`;
}

/**
 * `schemes` has the scheme of each key at hand, and `subject` is what a cause calls them.
 * One byte past 1 MiB of the file is enough.
 */
export function readSignatureFile<S extends Sized>(
  content: Uint8Array,
  schemes: readonly S[],
  subject = schemes.length === 1 ? 'the key is' : 'the keys are',
): SignatureReading<S> {
  if (startsAsSignatureList(content)) {
    return { cause: "it is a manifest's list of signatures, so check the file as a manifest" };
  }
  if (isWebPage(content)) {
    return { cause: 'it is a web page (HTML or XML), and no signature. Download the file itself' };
  }
  const signature =
    content.length > MAX_INPUT
      ? content
      : (decodeBase64OrHex(content) ?? withoutLineEnd(content) ?? content);
  const scheme = makerOf(signature, schemes);
  return scheme ? { signature, scheme } : { cause: explain(content, signature, schemes, subject) };
}
