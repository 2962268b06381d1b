// Checks one signature, and puts the outcome into words.
import type { Long } from 'qtesla';
import { verifyLegacy } from 'qtesla/legacy';
import type { Release } from 'qtesla/manifest';
import { bytes, count, hasCode } from '../lib/format.js';
import { namesOf } from '../lib/intake.js';
import { readingAll } from '../lib/message.js';
import { isPlain } from '../lib/schemes.js';
import { startOf } from '../lib/sniff.js';
import { type Flip, flipOneBit } from './flip.js';
import type { PublicKey, Signature } from './read.js';
import { type CheckedFile, checkFiles, isManifest, openRelease } from './release.js';
import type { Role } from './sort.js';

export interface Case {
  key: PublicKey;
  signature: Signature;
  message: Blob;
  /** Empty is none. */
  context: string;
  /** What to check against the message, if that is a manifest. */
  files: File[];
  /** The input that has one bit flipped first. */
  flipping: Role | undefined;
}

export interface Verdict {
  /** A `release` has all its files and no other. `unchecked` is a signed manifest that lacks some. */
  outcome: 'valid' | 'release' | 'unchecked' | 'old' | 'invalid';
  explanation: string;
  flip?: Flip | undefined;
  /** Only if its signature is valid. */
  manifest?: { release: Release; files: CheckedFile[] };
}

/** What is checked: the case's inputs, or a copy of one with its bit flipped. */
type Inputs = Record<Role, Blob>;

interface Options extends Long {
  /** The old form has another hash, so trying it reads the message again, after this. */
  onSecondPass(): void;
}

const OLD_FORM =
  'The signature is in the form from before November 2019, which does not bind the public key, ' +
  'so it does not notice every flipped bit of a key. Today’s programs refuse it unless asked, ' +
  'as with qtesla verify --legacy.';

const FILE_FAULTS = { differs: 'does not match', unlisted: 'does not list' };
const NO_FILES = 'No file was checked against it.';

const inContext = ({ context }: Case): string => context && ` in the context “${context}”`;

function invalid({ context, flipping }: Case, reason: string): Verdict {
  const hint = context
    ? 'The context must be exactly the signer’s.'
    : 'If the signature was made with a context, enter that.';
  return { outcome: 'invalid', explanation: flipping ? reason : `${reason} ${hint}` };
}

async function judgeMessage(given: Case, inputs: Inputs, options: Options): Promise<Verdict> {
  const { key, context } = given;
  const publicKey = await inputs.key.arrayBuffer();
  const claimed = await inputs.signature.arrayBuffer();
  const passes = (verify: typeof verifyLegacy): Promise<boolean> =>
    readingAll(inputs.message, options, (long) => verify(claimed, inputs.message, publicKey, long));
  // Chromium does not notice that an empty file has grown, so the verdict says what it read.
  const subject = `this message of ${bytes(inputs.message.size)}${inContext(given)}`;
  if (await passes((s, m, k, long) => key.scheme.verify(s, m, k, { ...long, context }))) {
    return { outcome: 'valid', explanation: `The holder of this key signed exactly ${subject}.` };
  }
  if (isPlain(key.scheme) && !context) {
    options.onSecondPass();
    if (await passes(verifyLegacy)) {
      return { outcome: 'old', explanation: `It fits this key and ${subject}. ${OLD_FORM}` };
    }
  }
  return invalid(given, `This signature was not made for ${subject} with this key.`);
}

function summarise(given: Case, { paths }: Release, files: CheckedFile[]): Verdict {
  const signed = `The holder of this key signed this manifest${inContext(given)}`;
  const faults = Object.entries(FILE_FAULTS).flatMap(([fault, words]) => {
    const found = files.filter(({ outcome }) => outcome === fault).map(({ file }) => file);
    return found.length > 0 ? `${words} ${namesOf(found)}` : [];
  });
  if (faults.length > 0) {
    return { outcome: 'invalid', explanation: `${signed}, but it ${faults.join(', and ')}.` };
  }
  const sizes = new Map(files.map(({ path, file }) => [path, file.size]));
  const read = bytes([...sizes.values()].reduce((sum, size) => sum + size, 0));
  const tally = `Files checked: ${count(sizes.size)} of ${count(paths.length)}`;
  const explanation = `${signed}. ${tally}${sizes.size > 0 ? ` (${read})` : ''}.`;
  return sizes.size === paths.length
    ? { outcome: 'release', explanation }
    : { outcome: 'unchecked', explanation: `${explanation} Drop or choose a file to check it.` };
}

async function judgeManifest(given: Case, inputs: Inputs, options: Options): Promise<Verdict> {
  const verifier = await given.key.scheme.verifier(await inputs.key.arrayBuffer());
  const release = await openRelease(inputs.message, inputs.signature, verifier, given.context);
  if (typeof release !== 'string') {
    const files = await checkFiles(release, given.files, options);
    const verdict = { ...summarise(given, release, files), manifest: { release, files } };
    if (given.flipping) verdict.explanation += ' The flip is outside this key’s line of the list.';
    return verdict;
  }
  const ordinary = given.signature.scheme && (await judgeMessage(given, inputs, options));
  if (ordinary && ordinary.outcome !== 'invalid') {
    const caution = `It was signed as an ordinary file, not as a manifest. ${NO_FILES}`;
    return { outcome: 'unchecked', explanation: `${ordinary.explanation} ${caution}` };
  }
  if ((await startOf(given.message)).includes('\r\n')) {
    const reason = 'The manifest was saved with CRLF line ends. Get it again, as a binary file.';
    return { outcome: 'invalid', explanation: `${reason} ${NO_FILES}` };
  }
  const reason = ordinary ? `This key did not sign this manifest${inContext(given)}.` : release;
  return invalid(given, `${reason} ${NO_FILES}`);
}

async function judgeInputs(given: Case, inputs: Inputs, options: Options): Promise<Verdict> {
  const [ours, theirs] = [given.key.scheme.name, given.signature.scheme?.name];
  if (theirs && theirs !== ours) {
    return {
      outcome: 'invalid',
      explanation: `The key is ${ours}, but the signature is ${theirs}.`,
    };
  }
  if (await isManifest(given.message)) return judgeManifest(given, inputs, options);
  if (theirs) return judgeMessage(given, inputs, options);
  const explanation = 'This list of signatures belongs to a manifest, and the message is not one.';
  return { outcome: 'invalid', explanation };
}

export async function judge(given: Case, options: Options): Promise<Verdict> {
  const { key, signature, message, flipping } = given;
  const inputs = { key: new Blob([key.data]), signature: new Blob([signature.data]), message };
  const flipped = flipping && (await flipOneBit(flipping, inputs[flipping]));
  if (flipped) inputs[flipped.flip.role] = flipped.copy;
  const verdict = await judgeInputs(given, inputs, options).catch((error: unknown): Verdict => {
    // A flip can push a coefficient of the key out of range.
    if (!hasCode(error, 'ERR_INVALID_KEY')) throw error;
    const explanation = 'With that bit flipped, it is no longer a public key at all.';
    return { outcome: 'invalid', explanation };
  });
  return { ...verdict, flip: flipped?.flip };
}
