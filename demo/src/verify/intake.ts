// Puts what the visitor gives into the right boxes.
import type { Files } from '../components/files.js';
import { base64, nameOf } from '../lib/format.js';
import { fill } from '../lib/intake.js';
import { exportKey } from '../lib/key-writer.js';
import { currentKey } from '../sign/keys.js';
import { message as signedMessage, signing } from '../sign/signing.js';
import { isManifest } from './release.js';
import { type Held, hintFor, roleOfText } from './sort.js';
import { namesIn, sortWithRelease } from './sort-release.js';
import { attached, hasMessage, key, message, releaseFiles, signature, sorting } from './state.js';

const BOXES = { key, message, signature };

/** Each thing given ends the note about the one before. */
function take(task: () => Promise<unknown>): void {
  sorting.add(async () => {
    message.note.value = undefined;
    await task();
  });
}

function held(): Held {
  // What is typed counts at once, though it may still be being read.
  const isFilled = ({ text, fault }: { text: string; fault?: string }) => text !== '' && !fault;
  return {
    key: isFilled(key.entry.value),
    message: hasMessage.value,
    signature: isFilled(signature.entry.value) && !signature.problem.value,
    signatureName: signature.entry.value.fileName,
    content: message.content.value,
    release: releaseFiles.value,
  };
}

async function sort(files: File[]): Promise<void> {
  const { sorted, note, release } = await sortWithRelease(files, held());
  for (const role of ['key', 'message', 'signature'] as const) {
    await fill(BOXES[role], role, sorted[role]);
  }
  if (release) attached.value = { manifest: message.content.value, files: release };
  message.note.value = note;
}

export const takeFiles = (files: Files): void => take(() => sort(files));

/** One file goes in the box that it was given to. Several are sorted. */
export const takeInto = (box: { give(file: File): unknown }) => (files: Files) =>
  files.length > 1 ? takeFiles(files) : take(async () => box.give(files[0]));

export const takeMessageFiles = takeInto({
  async give(file: File) {
    const old = message.content.value;
    if ((await namesIn(old)).includes(file.name) || (await isManifest(file))) return sort([file]);
    message.give(file);
    message.note.value = (await isManifest(old))
      ? `The manifest does not list ${nameOf(file)}, which has taken its place as the message.`
      : await hintFor(file, held());
  },
});

export function takeText(text: string): void {
  take(async () => BOXES[await roleOfText(text, held())].give(text));
}

export function takeFromSignView(): void {
  const [made, signer] = [signing.state.value, currentKey.value?.signer];
  if (made.is !== 'done' || !signer) return;
  const signed = signedMessage.file.value ?? signedMessage.text.value;
  const context = signedMessage.context.value;
  take(async () => {
    await key.give(await exportKey(signer.publicKey, 'pem'));
    await signature.give(base64(made.result.signature));
    message.give(signed);
    message.context.value = context;
  });
}
