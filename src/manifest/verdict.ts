// Decides whether enough trusted keys have signed a manifest, for the entry and the command alike.
import { checkSize, claimedKey, decodeManifest, type Manifest, malformed } from './format.js';
import { type List, readSignatures, type Signatures } from './signatures.js';
import type { ManifestVerifier } from './types.js';

/** The trusted keys by their fingerprints, so that none is there twice. */
export type Keys = ReadonlyMap<string, ManifestVerifier>;

export interface Policy {
  readonly keys: Keys;
  /** From 1 to the number of keys. */
  readonly threshold: number;
  /** From `signingContext`. */
  readonly context: Uint8Array;
}

/** Fingerprints of trusted keys, in the order of `Keys`. */
interface Count {
  readonly signers: string[];
  /** Those that have a line in the list, but no valid one. */
  readonly invalid: string[];
}

/** Only one with `manifest` is good. `cause` says why the signature file can't be read. */
export type Verdict = Count &
  ({ manifest: Manifest } | { signatures: Signatures } | { cause: string });

/** Goes through the trusted keys, not the lines, so each key is tried once and on its own line. */
export async function countList(content: Uint8Array, list: List, policy: Policy): Promise<Count> {
  const count: Count = { signers: [], invalid: [] };
  for (const [key, verifier] of policy.keys) {
    const signature = list.get(key);
    if (!signature) continue;
    const isValid = await verifier.verify(signature, content, { context: policy.context });
    count[isValid === true ? 'signers' : 'invalid'].push(key);
  }
  return count;
}

/** A lone signature counts for one key at most. The key that the manifest names is tried first. */
async function countLone(content: Uint8Array, lone: Uint8Array, policy: Policy): Promise<Count> {
  for (const key of new Set([claimedKey(content) ?? '', ...policy.keys.keys()])) {
    if (policy.keys.get(key)?.scheme.lengths.signature !== lone.length) continue;
    const { signers } = await countList(content, new Map([[key, lone]]), policy);
    if (signers.length > 0) return { signers, invalid: [] };
  }
  return { signers: [], invalid: [] };
}

/** Parses the manifest only if enough keys have signed it. Throws `ERR_MANIFEST_MALFORMED`. */
export async function judge(
  content: Uint8Array,
  signatureFile: Uint8Array,
  policy: Policy,
): Promise<Verdict> {
  checkSize(content);
  const schemes = Array.from(policy.keys.values(), ({ scheme }) => scheme);
  const signatures = readSignatures(signatureFile, schemes);
  if ('cause' in signatures) return { signers: [], invalid: [], cause: signatures.cause };
  const count = await ('list' in signatures
    ? countList(content, signatures.list, policy)
    : countLone(content, signatures.lone, policy));
  if (count.signers.length < policy.threshold) return { ...count, signatures };

  const manifest = decodeManifest(content);
  if ('lone' in signatures && count.signers[0] !== manifest.key) {
    throw malformed('line 2 names another key than the one that signed it');
  }
  return { ...count, manifest };
}

/** Such as "1 of the 3 keys has signed it, and 2 must". */
export function shortfall({ signers }: Count, { keys, threshold }: Policy): string {
  const given = keys.size === 1 ? '1 key' : `the ${keys.size} keys`;
  const verb = signers.length === 1 ? 'has' : 'have';
  return `${signers.length} of ${given} ${verb} signed it, and ${threshold} must`;
}
