// Checks files against signatures of their own.
import { readSignatureFile } from '../../keys/lenient/signature.js';
import { MAX_CONTEXT_BYTES, signingContext, startsAsManifest } from '../../manifest/format.js';
import { type Arguments, contextOption, UsageError } from '../arguments.js';
import {
  checkReadable,
  checkStdinUsedOnce,
  isStdin,
  peek,
  readSmallFile,
  streamFile,
} from '../files/read.js';
import { withoutSignatures } from '../files/wildcards.js';
import { isPlain } from '../schemes.js';
import type { Status } from '../status.js';
import { findLegacySigner, findSigner } from './match.js';
import { type PublicKey, readTrustedKeys } from './public-keys.js';
import { errorFinding, type Finding, Report } from './report.js';

const IS_OLD =
  'it is valid in the old form, from before November 2019, as Bouncy Castle up to 1.65 signs. ' +
  'To accept that form, add --legacy';
const IS_CURRENT = "it is valid in today's form, which --legacy does not accept. Leave that out";
const IS_MANIFEST =
  'it is a signed manifest. Check it, and the files that it lists, with --manifest';

/** The kind of signature that is accepted. */
interface Form {
  readonly context?: Uint8Array | string | undefined;
  readonly legacy?: boolean;
}

type Keys = readonly PublicKey[];

function signerOf(file: string, signature: Uint8Array, keys: Keys, form: Form) {
  return streamFile(file, (chunks) =>
    form.legacy
      ? findLegacySigner(signature, chunks, keys)
      : findSigner(signature, chunks, keys, form.context),
  );
}

/** Reads a regular file again, in case its signature is good but of another kind. */
async function explain(
  file: string,
  signature: Uint8Array,
  keys: Keys,
  form: Form,
): Promise<string> {
  const holdsAs = (other: Form) => signerOf(file, signature, keys, other);
  const start = await peek(file);
  if (start) {
    const own = form.context ? Buffer.from(form.context) : undefined;
    const context = signingContext(own);
    const mayBeManifest = startsAsManifest(start) && (own?.length ?? 0) <= MAX_CONTEXT_BYTES;
    if (mayBeManifest && (await holdsAs({ context }))) return IS_MANIFEST;
    const hasOldForm = !form.context && keys.every(({ scheme }) => isPlain(scheme));
    if (hasOldForm && (await holdsAs({ legacy: !form.legacy })))
      return form.legacy ? IS_CURRENT : IS_OLD;
  }
  return `the file or signature has changed, or another key ${form.context ? 'or context ' : ''}made it`;
}

async function check(file: string, sig: string, keys: Keys, form: Form): Promise<Finding> {
  checkReadable(file);
  const schemes = keys.map(({ scheme }) => scheme);
  const found = readSignatureFile(await readSmallFile(sig), schemes);
  if ('cause' in found) {
    // The program that feeds a pipe would fail if it were left unread.
    await streamFile(file, async (chunks) => {
      for await (const _ of chunks);
    });
    return { file, status: 'invalid', reason: found.cause };
  }
  const { signature } = found;
  const candidates = keys.filter(({ scheme }) => scheme === found.scheme);
  const key = await signerOf(file, signature, candidates, form);
  if (key) return { file, status: 'good', key };
  return { file, status: 'invalid', reason: await explain(file, signature, candidates, form) };
}

export async function verifyFiles(args: Arguments): Promise<Status> {
  const keyFiles = args.all('pub');
  const sig = args.optional('sig');
  const form = { context: contextOption(args), legacy: args.flags.has('legacy') };
  checkStdinUsedOnce([...keyFiles, sig, ...args.files]);
  if (sig !== undefined && args.files.length > 1) {
    throw new UsageError('--sig names one signature, so it goes with one FILE');
  }
  if (sig === undefined && args.files.some(isStdin)) {
    throw new UsageError('standard input has no FILE.sig, so name its signature with --sig');
  }
  const keys = await readTrustedKeys(args);
  const hybrid = form.legacy && keys.find(({ scheme }) => !isPlain(scheme));
  if (hybrid) {
    throw new UsageError(`--legacy can't go with ${hybrid.source}: a hybrid key has no old form`);
  }

  const report = new Report(args.flags, keys);
  for (const file of withoutSignatures(args.files)) {
    const finding = check(file, sig ?? `${file}.sig`, keys, form);
    await report.add(await finding.catch((error) => errorFinding(file, error)));
  }
  return report.end();
}
