import { QteslaError } from 'qtesla';
import { fingerprint } from 'qtesla/keys';
import { CONTEXT, MAX_UPLOAD_BYTES } from '../protocol.mjs';
import { type AnySigner, isDamagedKey, openKey, replaceDamagedKey } from './key.js';
import { put } from './put.js';

const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const form = byId<HTMLFieldSetElement>('upload');
const chooser = byId<HTMLInputElement>('file');
const send = byId<HTMLButtonElement>('send');
const cancel = byId<HTMLButtonElement>('cancel');
const progress = byId<HTMLProgressElement>('progress');

/** The rest of the bar waits for the server's answer. */
const ALL_SENT = 0.95;

function say(text: string): void {
  byId('status').textContent = text;
}

function report(error: Error): void {
  say(`Failed: ${error.message || error.name}`);
}

/** Resolves to the name that the server gave the file. */
async function signAndUpload(signer: AnySigner, file: File, signal: AbortSignal): Promise<string> {
  if (file.size > MAX_UPLOAD_BYTES) throw new Error(`The limit is ${MAX_UPLOAD_BYTES / 1e6} MB.`);
  // Signing and sending each read the file once.
  const show = (bytesRead: number) => {
    progress.value = ALL_SENT * (file.size === 0 ? 1 : bytesRead / (2 * file.size));
  };

  say(`Signing ${file.name}…`);
  const signature = await signer.sign(file, { context: CONTEXT, signal, onProgress: show });

  say(`Uploading ${file.name}…`);
  const headers = {
    'Key-Fingerprint': await put('keys', signer.publicKey, { signal }),
    'File-Signature': btoa(String.fromCharCode(...signature)),
  };
  return put('uploads', file, { signal, headers, onProgress: (sent) => show(file.size + sent) });
}

/** A browser stops reading a file that has changed, and may call that a network error. */
async function hasChanged(file: File, error: unknown): Promise<boolean> {
  if (error instanceof QteslaError && error.code === 'ERR_INVALID_ARGUMENT') return true;
  try {
    const reader = file.stream().getReader();
    await reader.read();
    await reader.cancel();
    return false;
  } catch {
    return true;
  }
}

async function upload(signer: AnySigner, file: File): Promise<void> {
  const controller = new AbortController();
  cancel.onclick = () => controller.abort();
  progress.value = 0;
  try {
    const id = await signAndUpload(signer, file, controller.signal);
    progress.value = 1;
    say(`The server verified ${file.name} and stored it as ${id}.`);
    // A small file is done between the clicks of a double click. The second must find nothing to send.
    chooser.value = '';
  } catch (error) {
    const wasAllSent = progress.value >= ALL_SENT;
    progress.value = 0;
    if (controller.signal.aborted) {
      return say(wasAllSent ? 'Cancelled, but the server may have kept the file.' : 'Cancelled.');
    }
    if (!(await hasChanged(file, error))) return report(error as Error);
    say(`Failed: ${file.name} has changed or moved since you chose it. Choose it again.`);
    chooser.value = '';
  }
}

function showBusy(isBusy: boolean): void {
  form.disabled = isBusy;
  cancel.disabled = !isBusy;
  send.disabled = !chooser.files?.length;
}

async function useKey(signer: AnySigner): Promise<void> {
  byId('fingerprint').textContent = await fingerprint(signer.publicKey);
  byId('damaged').hidden = true;
  chooser.onchange = () => showBusy(false);
  send.onclick = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    showBusy(true);
    await upload(signer, file);
    showBusy(false);
  };
  showBusy(false);
}

function showKeyError(error: Error): void {
  byId('fingerprint').textContent = 'The key could not be opened.';
  if (isDamagedKey(error)) byId('damaged').hidden = false;
  else report(error);
}

byId('replace').onclick = () => replaceDamagedKey().then(useKey).catch(showKeyError);
openKey().then(useKey).catch(showKeyError);
