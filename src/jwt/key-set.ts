// JWK Sets (RFC 7517, section 5): writing one, and finding a token's key in one.
import { decodeBase64Url, withoutPadding } from '../encoding/base64.js';
import { copyOf, lengthOf } from '../encoding/bytes.js';
import { classOf, invalidArgument, QteslaError, wrongType } from '../errors.js';
import { checkPoint } from '../hybrid/curve.js';
import { qteslaP1, qteslaP3 } from '../index.js';
import { checkKeyBytes, checkOptions, IMPORT_HINT } from '../internal/index.js';
import type { BytesLike } from '../internal/types.js';
import { whyNotForVerifying } from '../keys/jwk-use.js';
import { describeLength, LENGTHS } from '../sets.js';
import { readString } from './arguments.js';
import { encode, encodedLength } from './base64url.js';
import { noKeyFits, shown } from './errors.js';
import type { Members } from './json.js';
import { thumbprint } from './thumbprint.js';
import type { KeySet, TokenScheme, TokenVerifier } from './types.js';

const MAX_KEYS = 1000;

const invalidKey = (message: string): QteslaError => new QteslaError('ERR_INVALID_KEY', message);

const isObject = (value: unknown): value is Members => classOf(value) === 'Object';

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
 * @example
 * const jwks = await exportKeySet([signer.publicKey, { publicKey: oldKey, kid: '2026' }]);
 */
export async function exportKeySet(
  publicKeys: readonly (BytesLike | { publicKey: BytesLike; kid?: string | undefined })[],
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

function readSchemes(options: unknown): readonly TokenScheme[] {
  const { schemes = [qteslaP1, qteslaP3] } = checkOptions(options, ['schemes']);
  const isScheme = (scheme: Partial<TokenScheme> | null | undefined): boolean =>
    typeof scheme?.verifier === 'function' && typeof scheme.lengths?.publicKey === 'number';
  if (Array.isArray(schemes) && schemes.length > 0 && [...schemes].every(isScheme)) {
    return [...schemes];
  }
  throw wrongType('options.schemes', 'a list of one or more schemes, such as [qteslaP3]', schemes);
}

interface Member {
  alg: unknown;
  kid: unknown;
  /** In base64url. */
  pub: string | undefined;
  /** Why it verifies no token, whatever the token's `alg`. */
  objection: string | undefined;
}

function readSet(jwks: unknown): Member[] {
  if (!isObject(jwks)) {
    const hint = typeof jwks === 'string' ? ' If this is its JSON, parse it first.' : '';
    throw wrongType('jwks', 'a JWK Set, { keys: [...] }', jwks, hint);
  }
  const { keys } = jwks;
  if (!Array.isArray(keys)) throw invalidKey('This is not a JWK Set: it has no "keys" array.');
  if (keys.length > MAX_KEYS) {
    throw invalidKey(`The key set has ${keys.length} keys; the limit is 1,000.`);
  }
  return [...keys].map((jwk: unknown, i) => {
    if (!isObject(jwk)) throw invalidKey(`The key set's keys[${i}] is not a JWK.`);
    const { kty, alg, kid, pub, priv } = jwk;
    if (kty !== 'AKP')
      return { alg, kid, pub: undefined, objection: `its "kty" is ${shown(kty)}, not "AKP"` };
    const isOurs = typeof alg === 'string' && alg.startsWith('qTESLA-');
    if (isOurs && priv !== undefined && priv !== null) {
      throw invalidKey(
        `The key set's keys[${i}] is a secret key. If the set was published, replace that key.`,
      );
    }
    // Base64 in either alphabet, padded or not, as importKey takes it.
    const digits =
      typeof pub === 'string' && withoutPadding(pub).replaceAll('+', '-').replaceAll('/', '_');
    return { alg, kid, pub: digits || undefined, objection: whyNotForVerifying(jwk) };
  });
}

const bytesOf = ({ pub }: Member) => (pub === undefined ? pub : decodeBase64Url(pub, 'any'));

function isSameKey(one: Member, other: Member): boolean {
  if (one.pub === other.pub) return true;
  // Only the last digit has spare bits.
  if (one.pub?.slice(0, -1) !== other.pub?.slice(0, -1)) return false;
  return bytesOf(one)?.at(-1) === bytesOf(other)?.at(-1);
}

/** A sentence on why no key fits, if the set has one that may have been meant. */
function hintFor(keys: readonly Member[], alg: string, kid: string | undefined): string {
  const named = keys.filter((key) => (kid === undefined ? key.alg === alg : key.kid === kid));
  const meant = named.find((key) => key.alg === alg) ?? named[0];
  if (meant) {
    const why = meant.objection ?? `its "alg" is ${shown(meant.alg)}`;
    return ` It passed over keys[${keys.indexOf(meant)}], as ${why}.`;
  }
  const isUnnamed = keys.some((key) => key.alg === alg && !key.objection && key.kid === undefined);
  return isUnnamed ? ' One of its keys has no "kid"; exportKeySet gives each one.' : '';
}

async function prepare(scheme: TokenScheme, member: Member): Promise<TokenVerifier> {
  const length = scheme.lengths.publicKey;
  const key = member.pub?.length === encodedLength(length) && bytesOf(member);
  if (key) return scheme.verifier(key);
  throw invalidKey(
    `The key set's ${scheme.name} key whose "kid" is ${shown(member.kid)} is damaged: ` +
      `its "pub" must be ${length} bytes in base64url.`,
  );
}

/**
 * Reads a JWK Set, and resolves to a function for the `keys` of `verifyJwt` and `verifyJws`. It
 * passes over keys that are not for signatures, or not of `schemes`: by default the two plain sets.
 *
 * @example
 * const keys = await createKeySet(await (await fetch(jwksUrl)).json());
 * const { payload } = await verifyJwt(token, keys, { audience: 'shop' });
 */
export async function createKeySet(
  jwks: { readonly keys: readonly object[] },
  options?: { schemes?: readonly TokenScheme[] | undefined },
): Promise<(header: { alg: string; kid?: string | undefined }) => Promise<TokenVerifier>> {
  const schemes = readSchemes(options);
  const keys = readSet(jwks);
  const verifiers = new Map<object, Promise<TokenVerifier>>();

  return async ({ alg, kid }) => {
    const scheme = schemes.find(({ name }) => name === alg);
    if (!scheme) {
      const accepted = schemes.map(({ name }) => name).join(', ');
      throw noKeyFits(
        `The token's "alg" is ${shown(alg)}, but the key set's options.schemes has only ${accepted}.`,
      );
    }
    const fitting = keys.filter(
      (key) => key.alg === alg && !key.objection && (kid === undefined || key.kid === kid),
    );
    const [key] = fitting;
    if (!key || !fitting.every((other) => isSameKey(key, other))) {
      const which =
        kid === undefined ? 'and the token has no "kid"' : `with the "kid" ${shown(kid)}`;
      const hint = key ? '' : hintFor(keys, alg, kid);
      throw noKeyFits(`The key set has ${fitting.length || 'no'} ${alg} keys ${which}.${hint}`);
    }
    let verifier = verifiers.get(key);
    if (!verifier) {
      verifier = prepare(scheme, key);
      verifiers.set(key, verifier);
      // A back end that failed to load may load later.
      verifier.catch(() => verifiers.delete(key));
    }
    return verifier;
  };
}
