// Tells which of some files belong to a release, whose manifest is among them or is the message.
import { nameOf } from '../lib/format.js';
import { keyKindOf } from '../lib/key-file.js';
import { isManifest, lastPartOf } from './release.js';
import { type Held, sortFiles } from './sort.js';

const LONGEST_MANIFEST = 64 << 20;
/** A hash in hex and two spaces. */
const BEFORE_PATH = 130;

/** The names that it seems to list, if it is a manifest. Unverified, so good for sorting alone. */
export async function namesIn(content: Blob): Promise<string[]> {
  const text = (await isManifest(content)) ? await content.slice(0, LONGEST_MANIFEST).text() : '';
  return text.split(/\r?\n/).map((line) => lastPartOf(line.slice(BEFORE_PATH)));
}

async function manifestFor(files: File[], held: Held): Promise<Blob | undefined> {
  const given = [held.signatureName, ...files.map(({ name }) => name)];
  const signed = files.filter(({ name }) => given.includes(`${name}.sig`));
  for (const file of new Set([...signed, ...files])) if (await isManifest(file)) return file;
  if (!(await isManifest(held.content))) return undefined;
  // A file with a signature of its own starts afresh, unless the release has that signature too.
  const names = await namesIn(held.content);
  return signed.every(({ name }) => names.includes(`${name}.sig`)) ? held.content : undefined;
}

/** The files to check: those that are `added`, and the earlier ones that still belong. */
function withEarlier(added: File[], held: Held, manifest: Blob, names: string[]): File[] {
  const isListed = ({ name }: File): boolean => names.includes(name);
  const isNewRelease = manifest !== held.content && added.length > 0;
  const earlier = isNewRelease ? held.release.filter(isListed) : held.release;
  // A file that was given before its manifest has been the message so far.
  const { content } = held;
  const early =
    content !== manifest && content instanceof File && isListed(content) ? [content] : [];
  // A file gives way to its namesake, unless the release has that name in two folders.
  const isReplaced = ({ name }: File): boolean =>
    added.some((file) => file.name === name) && names.indexOf(name) === names.lastIndexOf(name);
  return [...[...early, ...earlier].filter((file) => !isReplaced(file)), ...added];
}

/** As `sortFiles`. With a manifest, `release` has all the files to check against it. */
export async function sortWithRelease(given: File[], held: Held) {
  // A file that came before a signature of its own is sorted again.
  const has = (wanted: string): boolean => given.some(({ name }) => name === wanted);
  const files = [...given, ...held.release.filter(({ name }) => has(`${name}.sig`) && !has(name))];
  const manifest = await manifestFor(files, held);
  if (!manifest) return { ...(await sortFiles(files, held)), release: undefined };

  const names = await namesIn(manifest);
  const signature = files.find(({ name }) => 'name' in manifest && name === `${manifest.name}.sig`);
  const isMember = (file: File): boolean =>
    file !== manifest &&
    file !== signature &&
    (names.includes(file.name) || (signature !== undefined && file.name.endsWith('.sig')));
  const members = files.filter(isMember);
  const others = files.filter((file) => !isMember(file));
  const { sorted, note } = await sortFiles(others, held);
  const notes = note ? [note] : [];
  const lacksKey = !held.key && sorted.key.length === 0;
  for (const file of lacksKey ? members : []) {
    if ((await keyKindOf(file)) !== 'public') continue;
    sorted.key.push(file);
    notes.push(
      `${nameOf(file)} was taken as the key. It is part of the release, so check its fingerprint.`,
    );
  }
  const unlisted = sorted.message.filter((file) => file !== manifest);
  sorted.message = sorted.message.filter((file) => file === manifest);
  const release = withEarlier([...members, ...unlisted], held, manifest, names);
  return { sorted, note: notes.join(' ') || undefined, release };
}
