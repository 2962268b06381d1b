// Decides where a signature goes, and refuses any place where it would destroy an input or a key.
import { writeFile } from 'node:fs/promises';
import { causeOf, writeOut } from '../terminal/output.js';
import { identityOf, isSameFile, statusOf } from './identity.js';
import { holdsKey } from './key-file.js';
import { targetOf } from './names.js';
import { isStdin } from './read.js';
import { cannotWrite, checkWritable, writeFiles } from './write.js';

export type Save = (signature: Uint8Array | string) => Promise<void>;

/** The identities of the files that a command reads. */
export type Inputs = ReadonlySet<string | undefined>;

export function identifyInputs(names: readonly (string | undefined)[]): Inputs {
  const identities = names.map((name) => name && identityOf(isStdin(name) ? 0 : name));
  return new Set(identities.filter((identity) => identity !== undefined));
}

/** Whether a name means standard output. /dev/null never does, even if output goes there. */
export function isStdout(name: string): boolean {
  return name === '-' || (name !== '/dev/null' && isSameFile(name, 1));
}

function toStdout(inputs: Inputs, isText: boolean): Save {
  if (process.stdout.isTTY && !isText) {
    throw new Error(
      "a signature is binary, so it isn't shown. Redirect it, name a file in --out, or add --armor",
    );
  }
  if (statusOf(1)?.isFile() && inputs.has(identityOf(1))) {
    throw cannotWrite('to standard output', "it is one of this command's inputs");
  }
  return writeOut;
}

export async function checkReplaceable(path: string, inputs: Inputs): Promise<void> {
  if (!checkWritable(path) || !statusOf(path)) return;
  if (!statusOf(path)?.isFile()) throw cannotWrite(path, 'it is not a regular file');
  if (inputs.has(identityOf(path))) throw cannotWrite(path, "it is one of this command's inputs");
  if (await holdsKey(path)) throw cannotWrite(path, 'it holds a key');
}

/** For a name that the user didn't choose, FILE.sig. A link there is replaced, not followed. */
export async function toFile(path: string, inputs: Inputs): Promise<Save> {
  await checkReplaceable(path, inputs);
  return async (content) => writeFiles([{ path, content }], { replace: true });
}

/** For --out, which may also name a link to follow, a pipe or a device such as /dev/null. */
export async function toChosenPlace(name: string, inputs: Inputs, isText: boolean): Promise<Save> {
  if (isStdout(name)) return toStdout(inputs, isText);
  const status = statusOf(name);
  if (status?.isDirectory()) throw cannotWrite(name, 'it is a directory');
  if (!status?.isFIFO() && !status?.isCharacterDevice()) {
    return toFile(status ? targetOf(name) : name, inputs);
  }
  return (signature) =>
    writeFile(name, signature).catch((error) => {
      throw cannotWrite(name, causeOf(error));
    });
}
