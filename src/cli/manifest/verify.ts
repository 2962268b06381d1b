// Checks a manifest's signature and then, only if that holds, has its files compared.
import { reasonOf } from '../../errors.js';
import { isWebPage, readSignatureFile } from '../../keys/lenient/signature.js';
import type { Arguments } from '../arguments.js';
import { checkStdinUsedOnce, SMALL_FILE_BYTES } from '../files/read.js';
import { readRegularFile } from '../files/regular.js';
import type { Status } from '../status.js';
import { findSigner } from '../verify/match.js';
import { type PublicKey, readPublicKeys } from '../verify/public-keys.js';
import { errorFinding, type ManifestFinding, Report } from '../verify/report.js';
import { checkAll, choose } from './compare.js';
import { Folder } from './folder.js';
import {
  claimedKey,
  decodeManifest,
  MANIFEST_CONTEXT,
  MAX_MANIFEST_BYTES,
  type Manifest,
} from './format.js';

const IS_WEB_PAGE = 'the manifest is a web page (HTML or XML). Download the file itself';

async function explain(
  content: Buffer,
  signature: Uint8Array,
  keys: readonly PublicKey[],
): Promise<string> {
  const text = content.toString();
  const restored = `${text
    .replace(/^\ufeff/, '')
    .replaceAll('\r\n', '\n')
    .replace(/(?<![\r\n])[\r\n]+$/, '')}\n`;
  if (restored !== text && (await findSigner(signature, restored, keys, MANIFEST_CONTEXT))) {
    if (text.startsWith(restored)) {
      return 'it gained a line end after it was signed. Remove the empty last line, or get it again';
    }
    const change = text.includes('\r\n')
      ? 'CRLF line ends'
      : 'a byte-order mark or without its last line end';
    return `it was saved with ${change} after it was signed. Get it again, as a binary file`;
  }
  if (await findSigner(signature, content, keys, undefined)) {
    return 'it was signed as an ordinary file, and not with --manifest';
  }
  const claimed = claimedKey(content);
  if (claimed && !keys.some(({ fingerprint }) => fingerprint === claimed)) {
    return `it says that the key ${claimed} signed it, and --pub does not name that key`;
  }
  return 'the manifest or its signature has changed, or another key made it';
}

/** Only a manifest whose signature holds has `hashes`. */
type Opened = ManifestFinding & { hashes?: Manifest['hashes'] };

async function open(file: string, keys: readonly PublicKey[]): Promise<Opened> {
  const content = await readRegularFile(file, MAX_MANIFEST_BYTES);
  if (content.length > MAX_MANIFEST_BYTES)
    throw new Error(`${file} has over 64 MiB, the limit for a manifest`);
  const schemes = keys.map(({ scheme }) => scheme);
  const found = readSignatureFile(await readRegularFile(`${file}.sig`, SMALL_FILE_BYTES), schemes);
  if (isWebPage(content)) return { file, status: 'invalid', reason: IS_WEB_PAGE };
  if ('cause' in found) return { file, status: 'invalid', reason: found.cause };
  const candidates = keys.filter(({ scheme }) => scheme === found.scheme);
  const key = await findSigner(found.signature, content, candidates, MANIFEST_CONTEXT);
  if (!key)
    return { file, status: 'invalid', reason: await explain(content, found.signature, candidates) };
  try {
    const manifest = decodeManifest(content);
    if (manifest.key !== key.fingerprint)
      throw new Error('line 2 names another key than the one that signed it');
    return { ...manifest, file, status: 'good', key };
  } catch (error) {
    throw new Error(`${file} is signed, but is no valid manifest: ${reasonOf(error)}`);
  }
}

export async function verifyManifest(args: Arguments): Promise<Status> {
  const name = args.required('manifest');
  const folder = new Folder(name);
  checkStdinUsedOnce(args.all('pub'));
  const keys = await readPublicKeys(args.all('pub'));
  const report = new Report(args.flags, keys);

  const manifest: Opened = await open(name, keys).catch((error) => errorFinding(name, error));
  const { hashes } = manifest;
  if (!hashes) {
    await report.addManifest(manifest);
    return report.end();
  }
  const choice = await choose(folder, args.files, hashes);
  if (choice.listed.length + choice.unlisted.length + choice.others.length === 0) {
    throw new Error(`nothing was checked: those paths hold no file that ${name} could list`);
  }
  await report.addManifest(manifest);
  for (const finding of await checkAll(folder, choice, hashes)) await report.add(finding);
  return report.end();
}
