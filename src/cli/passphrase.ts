// Where passphrases come from: a file, the environment, or else a prompt. An empty variable counts
// as unset: it is what a missing secret looks like in CI.
import { reasonOf } from '../errors.js';
import type { Option } from './arguments.js';
import { readSmallFile, SMALL_FILE_BYTES } from './files/read.js';
import { complain, printable } from './terminal/output.js';
import { withHiddenInput } from './terminal/prompt.js';

export const PASSPHRASE_FILE: Option = {
  value: 'FILE',
  help: "its first line is the key's passphrase",
};

/** What a new passphrase is for, in the words of its messages. */
export interface Purpose {
  readonly variable: string;
  readonly need: string;
  readonly question: string;
  /** What a refusal leaves. */
  readonly outcome: string;
}

const NEW_KEY: Purpose = {
  variable: 'QTESLA_PASSPHRASE',
  need: '--encrypt needs a passphrase',
  question: 'Passphrase for the new key: ',
  outcome: 'no key was made',
};

const UTF16_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** The file is never named, in case its name is the passphrase, given there by mistake. */
async function firstLineOf(file: string): Promise<string> {
  const refusal = (cause: string) => new Error(`can't use the file in --passphrase-file: ${cause}`);
  const content = await readSmallFile(file).catch((error: Error) => {
    throw refusal(reasonOf(error.cause));
  });
  const encoding = UTF16_MARKS[content.subarray(0, 2).join()] ?? 'utf-8';
  const [line = ''] = new TextDecoder(encoding).decode(content).split(/[\r\n]/, 1);
  content.fill(0);
  if (content.length > SMALL_FILE_BYTES) throw refusal('it has over 1 MiB');
  if (line === '') throw refusal('its first line is empty');
  if (line.includes('\ufffd') || line.includes('\0')) {
    throw refusal('its first line is not text in UTF-8, or in UTF-16 with a byte-order mark');
  }
  if (line.startsWith('-----BEGIN ')) throw refusal('it holds PEM, and no passphrase');
  return line;
}

const noTerminal = (need: string, variable: string): string =>
  `${need}, but there is no terminal to ask at and ${variable} is empty or not set`;

export async function passphraseOf(keyName: string, file: string | undefined): Promise<string> {
  if (file !== undefined) return firstLineOf(file);
  const need = `${keyName} is encrypted and needs a passphrase`;
  if (process.env.QTESLA_PASSPHRASE) return process.env.QTESLA_PASSPHRASE;
  const question = `Passphrase for ${printable(keyName)}: `;
  return withHiddenInput(noTerminal(need, 'QTESLA_PASSPHRASE'), (ask) => ask(question));
}

/** Bytes that are not UTF-8 all arrive as U+FFFD, so any others in their place would open the key. */
function checkEncoding(passphrase: string, source: string, outcome: string): void {
  if (!passphrase.includes('\ufffd')) return;
  throw new Error(
    `${source} is not UTF-8, or holds U+FFFD, the mark of a lost character. ` +
      `Use UTF-8 or plain ASCII; ${outcome}`,
  );
}

function askNewPassphrase({ variable, need, question, outcome }: Purpose): Promise<string> {
  return withHiddenInput(noTerminal(need, variable), async (ask) => {
    const passphrase = await ask(question);
    if (passphrase === '') throw new Error(`the passphrase is empty; ${outcome}`);
    checkEncoding(passphrase, 'what the terminal sent', outcome);
    if (passphrase !== (await ask('Repeat the passphrase: '))) {
      throw new Error(`the passphrases don't match; ${outcome}`);
    }
    return passphrase;
  });
}

export async function newPassphrase(file: string | undefined, purpose = NEW_KEY): Promise<string> {
  if (file !== undefined) return firstLineOf(file);
  const { variable, outcome } = purpose;
  const passphrase = process.env[variable];
  if (!passphrase) return askNewPassphrase(purpose);
  checkEncoding(passphrase, variable, outcome);
  if (/[\r\n]$/.test(passphrase)) {
    complain(
      `warning: ${variable} ends in a line end. That is part of the passphrase, ` +
        "and can't be typed at the prompt",
    );
  }
  return passphrase;
}
