import { isBytes } from '../encoding/bytes.js';
import { classOf, invalidArgument, wrongType } from '../errors.js';
import {
  Call,
  checkMessage,
  checkOptions,
  readCallOptions,
  type Source,
} from '../internal/index.js';
import type { Bytes, Message } from '../types.js';
import { checkSigner, readComment, readContext, readFiles } from './arguments.js';
import { decodeManifest, pathFault, shownPath } from './format.js';
import { hashMessage } from './hash.js';
import type {
  ManifestContext,
  ManifestFile,
  ManifestSigner,
  SignedManifest,
  SignManifestOptions,
} from './types.js';
import { cosign, signHashes } from './write.js';

const PAIR = 'a [path, message] pair';

function* checkedFiles(files: Iterable<unknown>): Generator<[path: string, source: Source]> {
  const paths = new Set<string>();
  for (const file of files) {
    const name = `files[${paths.size}]`;
    if (!Array.isArray(file) || file.length !== 2) throw wrongType(name, PAIR, file);
    const [path, message]: unknown[] = file;
    const source = checkMessage(message, `${name}[1]`);
    if (typeof path !== 'string') throw wrongType(`${name}[0]`, 'a string', path);
    const fault = pathFault(path) ?? (paths.has(path) && 'comes twice');
    if (fault) throw invalidArgument(`${name} names ${shownPath(path)}, which ${fault}.`);
    paths.add(path);
    yield [path, source];
  }
  if (paths.size === 0) throw invalidArgument('files is empty, and a manifest needs at least one.');
}

async function hashFiles(call: Call, files: unknown): Promise<Map<string, string>> {
  if (typeof files !== 'object' || files === null || !(Symbol.iterator in files)) {
    throw wrongType('files', `an iterable, each of whose items is ${PAIR}`, files);
  }
  const checked = checkedFiles(files as Iterable<unknown>);
  // A collection's streams are open already, so they are checked and held now, or one could fail
  // unheard or flow away before its turn. A generator is asked for one file at a time.
  const open = ['Array', 'Map', 'Set'].includes(classOf(files)) ? [...checked] : undefined;
  const releases = open?.map(([, source]) => (isBytes(source) ? undefined : source.hold?.()));
  const hashes = new Map<string, string>();
  let done = 0;
  try {
    for (const [path, source] of open ?? checked) {
      const { hash, length } = await hashMessage(call, source, done);
      hashes.set(path, hash);
      done += length;
    }
    return hashes;
  } finally {
    for (const release of releases ?? []) release?.(call.stopped);
  }
}

/**
 * Lists files by their SHA-512, and signs the list. Save the two results side by side, as `NAME`
 * and `NAME.sig`.
 *
 * @param files In any order. A path is relative to the manifest's folder, with `/` between its
 * parts. The messages are read one at a time, so change none until the call has settled.
 * @throws `ERR_INVALID_ARGUMENT` for no files, a path that is absolute, comes twice or has an empty,
 * `.` or `..` part, or a manifest that would be over 64 MiB.
 * @throws `ERR_DESTROYED` if the signer was destroyed.
 * @example
 * const files = [['app.tar.gz', createReadStream('dist/app.tar.gz')]];
 * const { manifest, signature } = await signManifest(files, signer, { comment: 'app 2.0.1' });
 */
export async function signManifest(
  files: Iterable<readonly [path: string, message: Message]>,
  signer: ManifestSigner,
  options?: SignManifestOptions,
): Promise<SignedManifest> {
  const members = checkOptions(options, ['comment', 'context', 'signal', 'onProgress']);
  const [comment, context] = [readComment(members), readContext(members)];
  const { signal, onProgress } = members;
  const long = readCallOptions({ signal, onProgress }, 'signal', 'onProgress');
  checkSigner(signer);
  const hashes = await hashFiles(new Call(long), files);
  return signHashes({ hashes, comment }, signer, { context, signal: long.signal });
}

/**
 * Resolves to the manifest's signature file with this key's signature too, in place of any that it
 * had. It checks no file and no other signature, so verify the release first.
 *
 * @param signature The manifest's `.sig` file: a lone signature, or a list.
 * @throws `ERR_MANIFEST_MALFORMED` if the manifest breaks the format.
 * @throws `ERR_MANIFEST_SIGNATURE` if the signature file can't be read, or has 64 other keys.
 * @throws `ERR_DESTROYED` if the signer was destroyed.
 * @example
 * await writeFile('SHA512SUMS.sig', await addSignature(manifest, signature, signer));
 */
export async function addSignature(
  manifest: ManifestFile,
  signature: ManifestFile,
  signer: ManifestSigner,
  options?: ManifestContext,
): Promise<Bytes> {
  const context = readContext(checkOptions(options, ['context']));
  checkSigner(signer);
  const [content, signatureFile] = await readFiles(manifest, signature);
  return cosign({ content, maker: decodeManifest(content).key }, signatureFile, signer, context);
}
