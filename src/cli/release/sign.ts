// Lists files and folders in a manifest, and signs it.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { Stats } from 'node:fs';
import { importKey } from '../../keys/index.js';
import { startsAsSignatureList } from '../../keys/lenient/signature.js';
import {
  byBytes,
  claimedKey,
  isComment,
  isFingerprint,
  pathFault,
  startsAsManifest,
} from '../../manifest/format.js';
import { signHashes } from '../../manifest/write.js';
import { type Arguments, textOption, UsageError } from '../arguments.js';
import { checkReplaceable, type Inputs, identifyInputs } from '../files/destination.js';
import { identityOf } from '../files/identity.js';
import { wipe } from '../files/key-file.js';
import { NOT_UTF8 } from '../files/names.js';
import { cannotRead, SMALL_FILE_BYTES } from '../files/read.js';
import { irregularity, readRegularFile } from '../files/regular.js';
import { cannotWrite, checkWritable, writeFiles } from '../files/write.js';
import { SCHEMES } from '../schemes.js';
import { type SigningKey, withSigningKey } from '../signing.js';
import { Status } from '../status.js';
import { complain, print } from '../terminal/output.js';
import { type Entry, type Files, Folder } from './folder.js';
import { manifestContext, readSignaturesOf } from './read.js';

const SECRET = 'it holds the secret key or its passphrase. Keep those out of what you publish';
const ADD_ADVICE = 'That key can sign the new manifest too, with --add';
const MAX_COMMENT = 4096;
const KEY_NAME = /\.(key|pem|der|jwk)$/i;

/** In `--manifest dist/*`, a file of the release stands where the manifest's name should. */
async function checkOnlyManifestIsReplaced(name: string): Promise<void> {
  if (!checkWritable(name)) return;
  const start = await readRegularFile(name, 64);
  if (start.length === 0 || startsAsManifest(start)) return;
  throw cannotWrite(
    name,
    'it exists, and is no manifest. Give --manifest another name, or remove it',
  );
}

/** The status of a file that can be listed, or else why it can't. */
function examine(folder: Folder, { path, isUtf8 }: Entry, secrets: Inputs): Stats | string {
  if (!isUtf8) return NOT_UTF8;
  const found = folder.find(path);
  if (!found) return 'it has gone';
  if ('link' in found) return `${folder.nameOf(found.link)} is a symbolic link`;
  const fault = pathFault(path);
  if (fault) return `its name ${fault}`;
  return (
    irregularity(found.status) ??
    (secrets.has(identityOf(folder.nameOf(path))) ? SECRET : found.status)
  );
}

/** Names every file that can't be listed, and then throws. */
async function gather(folder: Folder, names: readonly string[], secrets: Inputs): Promise<Files> {
  const files = new Map<string, Stats>();
  const refusals = new Set<string>();
  for (const name of names) {
    const path = folder.pathOf(name);
    if (!folder.find(path)) throw cannotRead(name, 'no such file or directory');
    for await (const entry of folder.walk(path)) {
      const result = examine(folder, entry, secrets);
      if (typeof result === 'string')
        refusals.add(`can't list ${folder.nameOf(entry.path)}: ${result}`);
      else files.set(entry.path, result);
    }
  }
  for (const refusal of refusals) complain(refusal);
  if (refusals.size > 0) throw new Error('no manifest was written');
  if (files.size === 0)
    throw new Error('there is no file to list, and a manifest needs at least one');
  return [...files].sort(([one], [other]) => byBytes(one, other));
}

/** Whether a file that is named like a key holds this one, in the clear or under its passphrase. */
async function holdsSameKey(name: string, { key, passphrase }: SigningKey): Promise<boolean> {
  if (!KEY_NAME.test(name)) return false;
  const content = await readRegularFile(name, SMALL_FILE_BYTES);
  const found = await importKey(content, { passphrase, schemes: SCHEMES }).catch(() => undefined);
  const isSame = found?.key.length === key.length && timingSafeEqual(found.key, key);
  content.fill(0);
  wipe(found);
  return isSame;
}

/** Throws unless every file was read, and none holds the key. */
async function hashesOf(folder: Folder, files: Files, key: SigningKey) {
  const keyFileHash = createHash('sha512').update(key.content).digest('hex');
  const hashes = await folder.hashAll(files);
  for (const [path, hash] of hashes) {
    if (hash instanceof Error) throw hash;
    const name = folder.nameOf(path);
    if (hash === keyFileHash || (await holdsSameKey(name, key)))
      throw new Error(`can't list ${name}: ${SECRET}`);
  }
  return hashes as Map<string, string>;
}

/** The keys that the present signature file claims to be by, even if an editor has spoilt either file. */
async function earlierSigners(name: string): Promise<string[]> {
  const nothing = () => Buffer.alloc(0);
  const signatures = await readSignaturesOf(name).catch(nothing);
  const isLone = signatures.length > 0 && !startsAsSignatureList(signatures);
  const naming = isLone ? await readRegularFile(name, 128).catch(nothing) : signatures;
  return [...new Set(naming.toString().split(/\s/).filter(isFingerprint))];
}

export async function signRelease(args: Arguments): Promise<Status> {
  const name = args.required('manifest');
  const comment = textOption(args, 'comment');
  const context = manifestContext(args);
  const secrets = identifyInputs([args.required('key'), args.optional('passphrase-file')]);
  if (args.files.length === 0) {
    throw new UsageError('sign --manifest FILE needs a PATH too: the files or folders to list');
  }
  if (comment && !isComment(comment)) {
    throw new UsageError(
      '--comment must be one line, with no newline, tab or other control character',
    );
  }
  const { length } = [...(comment ?? '')];
  if (length > MAX_COMMENT) {
    throw new UsageError(`--comment may have at most 4,096 characters; got ${length}`);
  }
  const folder = new Folder(name);
  await checkOnlyManifestIsReplaced(name);
  await checkReplaceable(`${name}.sig`, secrets);
  const files = await gather(folder, args.files, secrets);

  await withSigningKey(args, async (key) => {
    const hashes = await hashesOf(folder, files, key);
    const { manifest, signature } = await signHashes({ hashes, comment }, key.signer, { context });
    const dropped = (await earlierSigners(name)).filter((other) => other !== claimedKey(manifest));
    writeFiles(
      [
        { path: name, content: manifest },
        { path: `${name}.sig`, content: key.encode(signature) },
      ],
      { replace: true },
    );
    for (const other of dropped) {
      complain(`warning: ${name}.sig no longer has the signature of ${other}. ${ADD_ADVICE}`);
    }
  });
  if (!args.flags.has('quiet')) {
    await print(
      `${name}: ${files.length} ${files.length === 1 ? 'file' : 'files'} signed, ${name}.sig`,
    );
  }
  return Status.done;
}
