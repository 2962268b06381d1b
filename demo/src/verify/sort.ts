// Tells which of some files is the key, which the signature and which the message.
import { nameOf } from '../lib/format.js';
import { misplaced, namesOf } from '../lib/intake.js';
import { keyKindOf } from '../lib/key-file.js';
import { readSignature } from './read.js';

export type Role = 'key' | 'signature' | 'message';

/**
 * A raw signature looks like any other bytes, so a file of that length is `unsure`.
 * A document with a key in it is `quoted`.
 */
type Kind = Role | 'secret' | 'unsure' | 'quoted';

/** What the boxes hold already. */
export interface Held {
  key: boolean;
  message: boolean;
  signature: boolean;
  signatureName: string | undefined;
  /** The message. */
  content: Blob;
  /** The files that are checked against it, if it is a manifest. */
  release: File[];
}

/** A signature that is cut short still looks like this, and is then refused as one. */
const LONG_ENCODED_TEXT = /^\s*["']?[\w+/=\r\n-]{1000,}["']?\s*$/;

async function kindByContent(source: File | string): Promise<Kind> {
  const key = await keyKindOf(source);
  if (key) return key === 'secret' || key === 'quoted' ? key : 'key';
  return readSignature(source).then(
    ({ raw }) => (raw ? 'unsure' : 'signature'),
    () => 'message',
  );
}

export async function roleOfText(text: string, held: Held): Promise<Role> {
  const kind = await kindByContent(text);
  if (kind === 'quoted') return held.key ? 'message' : 'key';
  if (kind === 'secret' || kind === 'key') return 'key';
  return kind === 'signature' || LONG_ENCODED_TEXT.test(text) ? 'signature' : 'message';
}

async function kindOfFile(file: File, names: string[]): Promise<Kind> {
  // A file beside its own .sig is the message, whatever it holds.
  if (names.includes(`${file.name}.sig`)) return 'message';
  // By name, so that a damaged signature is reported as one.
  return /\.sig$/i.test(file.name) ? 'signature' : kindByContent(file);
}

/** For a file that was put in the Message box. */
export async function hintFor(file: File, { signatureName = '' }: Held) {
  const kind = await kindOfFile(file, [signatureName]);
  if (kind === 'message' || kind === 'quoted') return undefined;
  if (kind === 'secret')
    return misplaced(file, 'a secret key', 'Verifying needs none, so keep it safe.');
  const [what, box] = kind === 'key' ? ['a key', 'Public key'] : ['a signature', 'Signature'];
  return misplaced(file, what, `If it is one, drop it on the ${box} box.`);
}

/** Such as a PDF or a picture. */
const hasKnownType = ({ type }: File): boolean => !/^$|octet-stream|binary|signature/.test(type);

/** The files that fit each role, and what the visitor should know of the choices made. */
export async function sortFiles(files: File[], held: Held) {
  const names = files.map(({ name }) => name);
  if (!names.some((name) => /\.sig$/i.test(name))) names.push(held.signatureName ?? '');
  const kinds = await Promise.all(files.map((file) => kindOfFile(file, names)));
  const of = (kind: Kind): File[] => files.filter((_, i) => kinds[i] === kind);
  const sorted = { key: of('key'), signature: of('signature'), message: of('message') };
  const notes: string[] = [];

  function guess(file: File, doubt: string, role: Role): void {
    sorted[role].push(file);
    notes.push(
      `${nameOf(file)} ${doubt}, and was taken as the ${role}. ` +
        'If that is wrong, drop it on the right box.',
    );
  }

  const secrets = of('secret');
  if (sorted.key.length === 0) sorted.key = secrets;
  else if (secrets.length > 0) {
    notes.push(`Left aside: ${namesOf(secrets)}. Verifying needs no secret key, so keep it safe.`);
  }

  for (const file of of('quoted')) {
    const onlyKeyLacks =
      !held.key && sorted.key.length === 0 && (held.message || sorted.message.length > 0);
    guess(file, 'has a key in it', onlyKeyLacks ? 'key' : 'message');
  }

  for (const file of of('unsure')) {
    if (kinds.includes('signature')) sorted.message.push(file);
    else if (kinds.includes('message') || kinds.includes('quoted')) sorted.signature.push(file);
    else {
      const vacant = !held.signature || files.length > 1;
      guess(
        file,
        'is as long as a signature',
        vacant && !hasKnownType(file) ? 'signature' : 'message',
      );
    }
  }
  return { sorted, note: notes.join(' ') || undefined };
}
