// JWK Sets (RFC 7517, section 5): writing one, and using one that is at hand.
import { copyOf, lengthOf } from '../encoding/bytes.js';
import { invalidArgument, wrongType } from '../errors.js';
import { checkPoint } from '../hybrid/curve.js';
import { qteslaP1, qteslaP3 } from '../index.js';
import { checkKeyBytes, checkOptions, IMPORT_HINT } from '../internal/index.js';
import type { BytesLike } from '../internal/types.js';
import { describeLength, LENGTHS } from '../sets.js';
import { readString } from './arguments.js';
import { encode } from './base64url.js';
import { invalidKey, shown } from './errors.js';
import { isObject } from './json.js';
import { KeyRing, MAX_KEYS, readSchemes } from './key-ring.js';
import { thumbprint } from './thumbprint.js';
import type { KeySet, KeySetOptions, TokenVerifier } from './types.js';

/** A public key's length tells its scheme. */
function readPublicKey(item: unknown, place: string) {
  const { publicKey, kid } = isObject(item) ? item : { publicKey: item, kid: undefined };
  const name = isObject(item) ? `${place}.publicKey` : place;
  const bytes = checkKeyBytes(publicKey, name);
  const length = lengthOf(bytes);
  const [alg] = Object.entries(LENGTHS).find(([, lengths]) => lengths.publicKey === length) ?? [];
  if (alg) return { alg, key: copyOf(bytes), kid: readString(kid, `${place}.kid`) };
  const thing = describeLength(length);
  throw invalidKey(
    `${name} must be a raw public key; got ${length} bytes.` +
      (thing ? ` By its length, this is ${thing}.` : IMPORT_HINT),
  );
}

/**
 * Writes public keys as a JWK Set. A key's `kid` defaults to its thumbprint, as in `signJwt`.
 *
 * @param publicKeys Up to 1,000 raw public keys, plain or hybrid, each alone or with its `kid`.
 * @throws `ERR_INVALID_KEY` if one is no raw public key.
 * @throws `ERR_INVALID_ARGUMENT` for too many keys, or two of one scheme with the same `kid`.
 * @throws `ERR_BACKEND_UNAVAILABLE` if a thumbprint is needed and there is no `crypto.subtle`.
 * @example
 * const jwks = await exportKeySet([signer.publicKey, { publicKey: oldKey, kid: '2026' }]);
 */
export async function exportKeySet(
  publicKeys: readonly (
    | BytesLike
    | {
        /** The raw public key. */
        publicKey: BytesLike;
        /** Its name in the set. Give `signJwt` the same. */
        kid?: string | undefined;
      }
  )[],
): Promise<KeySet> {
  if (!Array.isArray(publicKeys)) throw wrongType('publicKeys', 'an array', publicKeys);
  if (publicKeys.length > MAX_KEYS) {
    throw invalidArgument(`publicKeys has ${publicKeys.length} keys; the limit is 1,000.`);
  }
  const given = Array.from(publicKeys, (item, i) => readPublicKey(item, `publicKeys[${i}]`));
  const keys: KeySet['keys'] = [];
  for (const { alg, key, kid: chosen } of given) {
    // A hybrid's key is a plain one and then Ed25519's.
    const plain = alg.startsWith(qteslaP3.name) ? qteslaP3 : qteslaP1;
    await plain.verifier(key.subarray(0, plain.lengths.publicKey));
    if (alg !== plain.name) checkPoint(key.subarray(plain.lengths.publicKey));
    const pub = encode(key);
    const kid = chosen ?? (await thumbprint(alg, pub));
    if (keys.some((other) => other.alg === alg && other.kid === kid)) {
      throw invalidArgument(
        `publicKeys has two ${alg} keys with the kid ${shown(kid)}, so no token could name either.`,
      );
    }
    keys.push({ kty: 'AKP', alg, pub, kid, use: 'sig' });
  }
  return { keys };
}

/**
 * Reads a JWK Set, and resolves to a function for the `keys` of `verifyJwt` and `verifyJws`. It
 * passes over keys that are not for signatures, or not of `schemes`. For a set at a URL, use
 * {@link createRemoteKeySet}.
 *
 * @param jwks The set, parsed from its JSON.
 * @throws `ERR_INVALID_KEY` if it is no JWK Set, has over 1,000 keys, or has a secret qTESLA key.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or an unknown option.
 * @example
 * const keys = await createKeySet(JSON.parse(await readFile('jwks.json', 'utf8')));
 * const { payload } = await verifyJwt(token, keys, { audience: 'shop' });
 */
export async function createKeySet(
  jwks: {
    /** The JWKs, of any algorithms. */
    readonly keys: readonly object[];
  },
  options?: KeySetOptions,
): Promise<
  (header: {
    /** The scheme's name. */
    alg: string;
    /** The key's name. */
    kid?: string | undefined;
  }) => Promise<TokenVerifier>
> {
  const ring = new KeyRing(jwks, readSchemes(checkOptions(options, ['schemes']).schemes));
  return async (header) => ring.find(header);
}
