// Decides whether a file, or text that is pasted outside a box, is the message or the key.
import { batch } from '@preact/signals';
import type { Files } from '../components/files.js';
import { fill, misplaced, namesOf } from '../lib/intake.js';
import { schemeOfSignature } from '../lib/schemes.js';
import { loadKeyReader } from './key-reader.js';
import { importSecretKey, refuseKey } from './keys.js';
import { message, sorting } from './signing.js';

const keyBox = { give: importSecretKey, refuse: refuseKey };

/** A document that only quotes a key is a message. */
async function keyKindOf(source: File | string) {
  const kind = await (await loadKeyReader()).keyKindOf(source);
  return kind === 'quoted' ? undefined : kind;
}

async function hintFor(file: File): Promise<string | undefined> {
  // Signing a file does not depend on the reader's download.
  const kind = await keyKindOf(file).catch(() => undefined);
  if (kind === 'secret') {
    return misplaced(file, 'a secret key', 'To sign with it, drop it on the Key box.');
  }
  if (kind === 'public') return misplaced(file, 'a public key', 'To check with it, go to Verify.');
  const isSignature = /\.sig$/i.test(file.name) || schemeOfSignature(file.size);
  return isSignature ? misplaced(file, 'a signature', 'To check it, go to Verify.') : undefined;
}

export function takeFiles(files: Files): void {
  sorting.add(async () => {
    const kinds = await Promise.all(files.map(keyKindOf));
    const secrets = files.filter((_, i) => kinds[i] === 'secret');
    const otherKeys = files.filter((_, i) => kinds[i] && kinds[i] !== 'secret');
    const documents = files.filter((_, i) => !kinds[i]);
    const signatures = documents.filter(({ name }) => files.length > 1 && /\.sig$/i.test(name));
    const unused = [...(secrets.length > 0 ? otherKeys : []), ...signatures];
    batch(() => {
      fill(keyBox, 'key', secrets.length > 0 ? secrets : otherKeys);
      fill(
        message,
        'message',
        documents.filter((file) => !signatures.includes(file)),
      );
      message.note.value =
        unused.length > 0
          ? `Left aside: ${namesOf(unused)}. Signing needs only a secret key and a message.`
          : undefined;
    });
  });
}

/** One file goes in the box that it was given to. Several are sorted. */
export function takeKeyFiles(files: Files): void {
  if (files.length > 1) takeFiles(files);
  else sorting.add(async () => void importSecretKey(files[0]));
}

export function takeMessageFiles(files: Files): void {
  const [file] = files;
  if (files.length > 1) takeFiles(files);
  else {
    sorting.add(async () => {
      message.give(file);
      message.note.value = await hintFor(file);
    });
  }
}

export function takeText(text: string): void {
  sorting.add(async () => {
    ((await keyKindOf(text)) ? keyBox : message).give(text);
  });
}
