// Has a manifest judged and then, only if enough keys have signed it, has its files compared.
import { isWebPage } from '../../keys/lenient/signature.js';
import { claimedKey, type Manifest } from '../../manifest/format.js';
import { asList, type Signatures } from '../../manifest/signatures.js';
import type { ManifestVerifier } from '../../manifest/types.js';
import { countList, judge, type Policy, shortfall, type Verdict } from '../../manifest/verdict.js';
import { type Arguments, UsageError } from '../arguments.js';
import { checkStdinUsedOnce } from '../files/read.js';
import type { Status } from '../status.js';
import { complain } from '../terminal/output.js';
import { type PublicKey, readTrustedKeys } from '../verify/public-keys.js';
import { errorFinding, type ManifestFinding, Report } from '../verify/report.js';
import { checkAll, choose } from './compare.js';
import { Folder } from './folder.js';
import { faultIn, manifestContext, readManifest, readSignaturesOf } from './read.js';

const IS_WEB_PAGE = 'the manifest is a web page (HTML or XML). Download the file itself';

async function policyOf(args: Arguments, given: readonly PublicKey[]): Promise<Policy> {
  const keys = new Map<string, ManifestVerifier>();
  for (const { fingerprint, scheme, key } of given)
    keys.set(fingerprint, await scheme.verifier(key));
  const threshold = args.optional('threshold') ?? '1';
  if (!/^[1-9]\d*$/.test(threshold) || Number(threshold) > keys.size) {
    throw new UsageError(
      `--threshold must be a whole number from 1 to the number of distinct keys, which is ${keys.size}`,
    );
  }
  return { keys, threshold: Number(threshold), context: manifestContext(args) };
}

/** Why no trusted key has signed. `hasContext` tells that --context was given. */
async function explain(
  content: Buffer,
  signatures: Signatures,
  policy: Policy,
  hasContext: boolean,
): Promise<string> {
  const text = content.toString();
  const restored = `${text
    .replace(/^\ufeff/, '')
    .replaceAll('\r\n', '\n')
    .replace(/(?<![\r\n])[\r\n]+$/, '')}\n`;
  const claimed = claimedKey(Buffer.from(restored));
  const list = asList(signatures, claimed ?? '');
  const holdsFor = async (bytes: Uint8Array, context: Uint8Array) =>
    (await countList(bytes, list, { ...policy, context })).signers.length > 0;

  if (restored !== text && (await holdsFor(Buffer.from(restored), policy.context))) {
    if (text.startsWith(restored)) {
      return 'it gained a line end after it was signed. Remove the empty last line, or get it again';
    }
    const change = text.includes('\r\n')
      ? 'CRLF line ends'
      : 'a byte-order mark or without its last line end';
    return `it was saved with ${change} after it was signed. Get it again, as a binary file`;
  }
  if (await holdsFor(content, new Uint8Array())) {
    return 'it was signed as an ordinary file, and not with --manifest';
  }
  if (![...list.keys()].some((key) => policy.keys.has(key))) {
    if ('list' in signatures) return 'its list of signatures has no line for a key that counts';
    if (claimed)
      return `it says that the key ${claimed} signed it, and --pub does not name that key`;
  }
  const other = hasContext ? 'another key or context' : 'another key, or a --context,';
  return `the manifest or its signature has changed, or ${other} made it`;
}

async function whyInvalid(content: Buffer, verdict: Verdict, policy: Policy, args: Arguments) {
  if (isWebPage(content)) return IS_WEB_PAGE;
  if ('cause' in verdict) return verdict.cause;
  const count = shortfall(verdict, policy);
  if (verdict.signers.length > 0 || !('signatures' in verdict)) return count;
  const cause = await explain(content, verdict.signatures, policy, !!args.optional('context'));
  return policy.threshold > 1 ? `${count}: ${cause}` : cause;
}

/** Only a manifest that enough keys have signed has `hashes`. */
type Opened = ManifestFinding & { hashes?: Manifest['hashes'] };

async function open(args: Arguments, given: readonly PublicKey[], policy: Policy): Promise<Opened> {
  const file = args.required('manifest');
  const content = await readManifest(file);
  const verdict = await judge(content, await readSignaturesOf(file), policy).catch((error) => {
    throw faultIn(`${file} is signed, but is no valid manifest`, error);
  });
  const named = (fingerprints: readonly string[]) =>
    fingerprints.flatMap((one) => given.find(({ fingerprint }) => fingerprint === one) ?? []);
  for (const { source, fingerprint } of named(verdict.invalid)) {
    complain(`warning: ${file}.sig has an invalid signature for ${source}, ${fingerprint}`);
  }
  const keys = named(verdict.signers);
  if ('manifest' in verdict)
    return { ...verdict.manifest, file, status: 'good', key: keys[0], keys };
  return {
    file,
    status: 'invalid',
    keys,
    reason: await whyInvalid(content, verdict, policy, args),
  };
}

export async function verifyRelease(args: Arguments): Promise<Status> {
  const name = args.required('manifest');
  const folder = new Folder(name);
  checkStdinUsedOnce(args.all('pub'));
  const keys = await readTrustedKeys(args);
  const policy = await policyOf(args, keys);
  const report = new Report(args.flags, keys);

  const manifest: Opened = await open(args, keys, policy).catch((error) =>
    errorFinding(name, error),
  );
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
