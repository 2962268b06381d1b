// Checks the arguments of the calls, and takes its own copy of each. An option that decides trust
// is refused if it is present but unset, or a missing setting would quietly weaken the check.
import { checkBytes, isArrayBuffer, isBytes, lengthOf, viewOf } from '../encoding/bytes.js';
import { encodeText } from '../encoding/utf8.js';
import { describe, invalidArgument, wrongType } from '../errors.js';
import { readWhole } from '../internal/index.js';
import type { Bytes } from '../types.js';
import { isComment, MAX_CONTEXT_BYTES, MAX_MANIFEST_BYTES, signingContext } from './format.js';
import { MAX_SIGNATURES_BYTES } from './signatures.js';
import type { ManifestSigner, ManifestVerifier } from './types.js';

type Members = Record<string, unknown>;

function isPrepared(key: unknown, method: 'sign' | 'verify'): boolean {
  const candidate = key as Partial<ManifestSigner & ManifestVerifier> | null | undefined;
  return typeof candidate?.[method] === 'function' && typeof candidate.scheme?.name === 'string';
}

export function checkSigner(signer: unknown): ManifestSigner {
  if (isPrepared(signer, 'sign')) return signer as ManifestSigner;
  throw wrongType('signer', 'a signer', signer, ' Make one with await scheme.signer(secretKey).');
}

export function readVerifiers(verifiers: unknown): ManifestVerifier[] {
  const isList = Array.isArray(verifiers);
  if (isList && verifiers.length === 0) throw invalidArgument('verifiers is empty.');
  return Array.from(isList ? verifiers : [verifiers], (verifier: unknown, i) => {
    if (isPrepared(verifier, 'verify')) return verifier as ManifestVerifier;
    const hint = ' Make one with await scheme.verifier(publicKey).';
    if (isList) throw wrongType(`verifiers[${i}]`, 'a verifier', verifier, hint);
    throw wrongType('verifiers', 'a verifier or an array of them', verifier, hint);
  });
}

/** The manifest and its signature file. Each stops one byte past its limit. */
export function readFiles(manifest: unknown, signature: unknown): Promise<[Bytes, Bytes]> {
  return Promise.all([
    readWhole(manifest, 'manifest', MAX_MANIFEST_BYTES),
    readWhole(signature, 'signature', MAX_SIGNATURES_BYTES),
  ]);
}

/** The whole context of the signatures. */
export function readContext(members: Members): Uint8Array {
  if (!('context' in members)) return signingContext();
  const [{ context }, name] = [members, 'options.context'];
  const advice = ' Leave the option out to have none.';
  if (typeof context !== 'string' && !isBytes(context) && !isArrayBuffer(context)) {
    throw wrongType(name, 'a string or a Uint8Array', context, advice);
  }
  const bytes = typeof context === 'string' ? encodeText(context, name) : checkBytes(context, name);
  const length = lengthOf(bytes);
  if (length === 0) throw invalidArgument(`${name} is empty.${advice}`);
  if (length <= MAX_CONTEXT_BYTES) return signingContext(viewOf(bytes, 0, length));
  throw invalidArgument(`${name} may have at most ${MAX_CONTEXT_BYTES} bytes; got ${length}.`);
}

export function readThreshold(members: Members): number {
  if (!('threshold' in members)) return 1;
  const { threshold } = members;
  if (Number.isInteger(threshold) && (threshold as number) >= 1) return threshold as number;
  const got = typeof threshold === 'number' ? threshold : describe(threshold);
  throw invalidArgument(`options.threshold must be a whole number from 1 up; got ${got}.`);
}

/** In milliseconds since 1970. */
export function readNotBefore(members: Members): number {
  if (!('notBefore' in members)) return -Infinity;
  const { notBefore } = members;
  let time: number;
  try {
    time = Date.prototype.getTime.call(notBefore); // takes another realm's Date too
  } catch {
    throw wrongType('options.notBefore', 'a Date', notBefore);
  }
  if (Number.isNaN(time)) throw invalidArgument('options.notBefore is an invalid Date.');
  return time;
}

export function readComment({ comment }: Members): string | undefined {
  if (comment === undefined) return undefined;
  if (typeof comment !== 'string') throw wrongType('options.comment', 'a string', comment);
  encodeText(comment, 'options.comment'); // refuses a lone surrogate
  if (isComment(comment)) return comment;
  throw invalidArgument(
    'options.comment must be one line, with no tab or other control character.',
  );
}
