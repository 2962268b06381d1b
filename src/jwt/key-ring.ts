// Reads a JWK Set (RFC 7517, section 5), and finds a token's key in it.
import { decodeBase64Url, withoutPadding } from '../encoding/base64.js';
import { wrongType } from '../errors.js';
import { qteslaP1, qteslaP3 } from '../index.js';
import { whyNotForVerifying } from '../keys/jwk-use.js';
import { encodedLength } from './base64url.js';
import { invalidKey, noKeyFits, shown } from './errors.js';
import { isObject } from './json.js';
import type { TokenScheme, TokenVerifier } from './types.js';

export const MAX_KEYS = 1000;

export function readSchemes(schemes: unknown = [qteslaP1, qteslaP3]): readonly TokenScheme[] {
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
  /** Filled at the key's first use. */
  prepared: { verifier?: Promise<TokenVerifier> | undefined };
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
    if (kty !== 'AKP') {
      const objection = `its "kty" is ${shown(kty)}, not "AKP"`;
      return { alg, kid, pub: undefined, objection, prepared: {} };
    }
    const isOurs = typeof alg === 'string' && alg.startsWith('qTESLA-');
    if (isOurs && priv !== undefined && priv !== null) {
      throw invalidKey(
        `The key set's keys[${i}] is a secret key. If the set was published, replace that key.`,
      );
    }
    // Base64 in either alphabet, padded or not, as importKey takes it.
    const digits =
      typeof pub === 'string' && withoutPadding(pub).replaceAll('+', '-').replaceAll('/', '_');
    return { alg, kid, pub: digits || undefined, objection: whyNotForVerifying(jwk), prepared: {} };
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

/** What a token's header says of its key. */
interface Wanted {
  alg: string;
  kid?: string | undefined;
}

/** The keys of one set. Each is prepared at its first use. */
export class KeyRing {
  private readonly schemes: readonly TokenScheme[];
  private readonly keys: readonly Member[];

  /** A key that `earlier` has too stays prepared. */
  constructor(jwks: unknown, schemes: readonly TokenScheme[], earlier?: KeyRing) {
    this.schemes = schemes;
    this.keys = readSet(jwks);
    const used = earlier?.keys.filter(({ prepared }) => prepared.verifier) ?? [];
    for (const key of this.keys) {
      const same = used.find(({ alg, pub }) => alg === key.alg && pub === key.pub);
      if (same) key.prepared = same.prepared;
    }
  }

  private fitting({ alg, kid }: Wanted): Member[] {
    return this.keys.filter(
      (key) => key.alg === alg && !key.objection && (kid === undefined || key.kid === kid),
    );
  }

  /** Whether no key fits, though one of a later set could. */
  lacks(wanted: Wanted): boolean {
    const isAccepted = this.schemes.some(({ name }) => name === wanted.alg);
    return isAccepted && this.fitting(wanted).length === 0;
  }

  /** Throws at once unless exactly one key fits, however often it is listed. */
  find(wanted: Wanted): Promise<TokenVerifier> {
    const { alg, kid } = wanted;
    const scheme = this.schemes.find(({ name }) => name === alg);
    if (!scheme) {
      const accepted = this.schemes.map(({ name }) => name).join(', ');
      throw noKeyFits(
        `The token's "alg" is ${shown(alg)}, but the key set's options.schemes has only ${accepted}.`,
      );
    }
    const fitting = this.fitting(wanted);
    const [key] = fitting;
    if (!key || !fitting.every((other) => isSameKey(key, other))) {
      const which =
        kid === undefined ? 'and the token has no "kid"' : `with the "kid" ${shown(kid)}`;
      const hint = key ? '' : hintFor(this.keys, alg, kid);
      throw noKeyFits(`The key set has ${fitting.length || 'no'} ${alg} keys ${which}.${hint}`);
    }
    const { prepared } = key;
    prepared.verifier ??= prepare(scheme, key).catch((error: unknown) => {
      prepared.verifier = undefined; // a back end that failed to load may load later
      throw error;
    });
    return prepared.verifier;
  }
}
