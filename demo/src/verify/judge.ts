// Checks one signature, and puts the outcome into words.
import type { Long } from 'qtesla';
import { verifyLegacy } from 'qtesla/legacy';
import { bytes, hasCode } from '../lib/format.js';
import { readingAll } from '../lib/message.js';
import { isPlain } from '../lib/schemes.js';
import { type Flip, flipOneBit } from './flip.js';
import type { PublicKey, Signature } from './read.js';
import type { Role } from './sort.js';

export interface Case {
  key: PublicKey;
  signature: Signature;
  message: Blob;
  /** Empty is none. */
  context: string;
  /** The input that has one bit flipped first. */
  flipping: Role | undefined;
}

export interface Verdict {
  outcome: 'valid' | 'old' | 'invalid';
  explanation: string;
  flip: Flip | undefined;
}

const OLD_FORM =
  'The signature is in the form from before November 2019, which does not bind the public key, ' +
  'so it does not notice every flipped bit of a key. Today’s programs refuse it unless asked, as with qtesla verify --legacy.';

const contextHint = (context: string): string =>
  context
    ? ' The context must be exactly the signer’s.'
    : ' If it was made with a context, enter that.';

/** The old form has another hash, so trying it reads the message again, after `onSecondPass`. */
export async function judge(
  { key, signature, message, context, flipping }: Case,
  options: Long,
  onSecondPass: () => void,
): Promise<Verdict> {
  const inputs = { key: new Blob([key.data]), signature: new Blob([signature.data]), message };
  const flipped = flipping && (await flipOneBit(flipping, inputs[flipping]));
  if (flipped) inputs[flipped.flip.role] = flipped.copy;
  const verdict = (outcome: Verdict['outcome'], explanation: string): Verdict => ({
    outcome,
    explanation,
    flip: flipped?.flip,
  });

  const { scheme } = key;
  if (signature.scheme.name !== scheme.name) {
    const other = signature.scheme.name;
    return verdict('invalid', `The key is ${scheme.name}, but the signature is ${other}.`);
  }
  const publicKey = await inputs.key.arrayBuffer();
  const claimed = await inputs.signature.arrayBuffer();
  const passes = (verify: typeof verifyLegacy): Promise<boolean> =>
    readingAll(inputs.message, options, (long) => verify(claimed, inputs.message, publicKey, long));
  // Chromium does not notice that an empty file has grown, so the verdict says what it read.
  const subject = `this message of ${bytes(message.size)}${context && ` in the context “${context}”`}`;
  try {
    if (await passes((s, m, k, long) => scheme.verify(s, m, k, { ...long, context }))) {
      return verdict('valid', `The holder of this key signed exactly ${subject}.`);
    }
    if (isPlain(scheme) && !context) {
      onSecondPass();
      if (await passes(verifyLegacy))
        return verdict('old', `It fits this key and ${subject}. ${OLD_FORM}`);
    }
    return verdict(
      'invalid',
      `This signature was not made for ${subject} with this key.${flipped ? '' : contextHint(context)}`,
    );
  } catch (error) {
    // A flip can push a coefficient of the key out of range.
    if (!hasCode(error, 'ERR_INVALID_KEY')) throw error;
    return verdict('invalid', 'With that bit flipped, it is no longer a public key at all.');
  }
}
