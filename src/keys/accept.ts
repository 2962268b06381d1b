// The last step of every import: from a key as its file has it to a checked one.
import { copyOf } from '../encoding/bytes.js';
import {
  type AnyScheme,
  type DecodedKey,
  type ImportedKey,
  invalidKey,
  validateKey,
} from './key.js';
import { completeKey } from './old-key.js';
import { isShortKey } from './short-key.js';

function notAccepted({ scheme: { name }, type }: DecodedKey, schemes: readonly AnyScheme[]): Error {
  const isHybrid = name.endsWith('-Ed25519');
  const exported = `qteslaP${name.includes('III') ? 3 : 1}${isHybrid ? 'Ed25519' : ''}`;
  const error = invalidKey(
    `This is a ${name} ${type} key; expected ${schemes.map((scheme) => scheme.name).join(' or ')}.`,
    ` To accept it, list ${exported} from '${isHybrid ? 'qtesla/hybrid' : 'qtesla'}' in options.schemes.`,
  );
  // For the demo, which then fetches the hybrids.
  return Object.defineProperty(error, 'unlistedScheme', { value: name });
}

/** Completes and checks the key with the caller's own scheme of that name. Wipes it on failure. */
export async function acceptKey<S extends AnyScheme>(
  decoded: DecodedKey,
  schemes: readonly S[],
): Promise<ImportedKey<S>> {
  const { type } = decoded;
  const seed = isShortKey(decoded) ? copyOf(decoded.key) : undefined;
  let { key } = decoded;
  try {
    const scheme = schemes.find(({ name }) => name === decoded.scheme.name);
    if (!scheme) throw notAccepted(decoded, schemes);
    key = await completeKey(scheme, decoded);
    await validateKey(scheme, { ...decoded, key });
    return seed ? { scheme, type, key, seed } : { scheme, type, key };
  } catch (error) {
    key.fill(0);
    seed?.fill(0);
    throw error;
  }
}
