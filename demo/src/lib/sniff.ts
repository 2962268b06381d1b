// What a file's size, type and first bytes tell. This only sorts and explains: it decides no verdict.
import { bytes } from './format.js';

/** Well above any key or signature in any format. A larger file is refused unread. */
export const SMALL_FILE_BYTES = 1 << 20;

/** The first bytes, a character each, or none if they can't be read. Without a UTF-8 mark. */
export async function startOf(source: Blob | string): Promise<string> {
  const start = new Blob([source.slice(0, 80)]);
  const data = await start.arrayBuffer().catch(() => new ArrayBuffer(0));
  return String.fromCharCode(...new Uint8Array(data)).replace(/^\xef\xbb\xbf/, '');
}

/** Whether it starts with control characters that no text has, in UTF-8 or in UTF-16. */
export async function isBinary(source: Blob | string): Promise<boolean> {
  const start = await startOf(source);
  return /[\cA-\cH\cN-\cZ]/.test(start) && !start.startsWith('\xff\xfe');
}

/** By media type, or by first bytes. */
const EVERYDAY_KINDS: [name: string, type: RegExp, start?: RegExp][] = [
  ['a picture', /^image\//, /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP)/s],
  ['a video', /^video\//],
  ['a recording', /^audio\//],
  ['a PDF document', /pdf$/, /^%PDF-/],
  ['an office document', /officedocument|opendocument|msword/],
  ['an archive', /zip|-tar$/, /^(PK\cC\cD|.\x8b\cH)/],
];

export async function everydayKindOf(file: File): Promise<string | undefined> {
  const start = await startOf(file);
  return EVERYDAY_KINDS.find(([, type, magic]) => type.test(file.type) || magic?.test(start))?.[0];
}

export async function readSmallFile(file: File, noun: string): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size === 0) throw new Error('The file is empty.');
  if (file.size <= SMALL_FILE_BYTES) return new Uint8Array(await file.arrayBuffer());
  const kind = await everydayKindOf(file);
  if (kind) throw new Error(`This is ${kind}, not a ${noun}.`);
  throw new Error(`At ${bytes(file.size)}, this is far too large to be a ${noun}.`);
}
