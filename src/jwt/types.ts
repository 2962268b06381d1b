import type { BytesLike } from '../internal/types.js';
import type { Bytes } from '../types.js';
import type { Fetch, HeadersLike } from './web-types.js';

/** A prepared secret key, plain or hybrid. */
export interface TokenSigner {
  /** The scheme that made it. */
  readonly scheme: {
    /** The `alg` of its tokens. */
    readonly name: string;
  };
  /** The raw public key, whose thumbprint is the default `kid`. */
  readonly publicKey: Uint8Array;
  /** Resolves to a detached signature, with no context. */
  sign(message: Uint8Array): Promise<Uint8Array>;
}

/** A prepared public key, plain or hybrid. */
export interface TokenVerifier {
  /** The scheme that made it. */
  readonly scheme: {
    /** The `alg` of its tokens. */
    readonly name: string;
  };
  /** Resolves to whether the signature is valid, with no context. */
  verify(signature: Uint8Array, message: Uint8Array | string): Promise<boolean>;
}

/** A plain or hybrid scheme. */
export interface TokenScheme {
  /** The `alg` of its tokens and keys. */
  readonly name: string;
  /** In bytes. */
  readonly lengths: {
    /** Of a raw public key. */
    readonly publicKey: number;
  };
  /** Checks and prepares a raw public key. */
  verifier(publicKey: Uint8Array): Promise<TokenVerifier>;
}

/** The members besides `alg` are as the token has them: check the type of any that you use. */
export interface ProtectedHeader {
  /** The scheme's name. */
  alg: string;
  /** The key's name. */
  kid?: string;
  /** The token's media type, such as `JWT`. */
  typ?: string;
  /** Any other member. */
  [member: string]: unknown;
}

/** Times are in seconds since 1970. The other claims are checked only as the options ask. */
export interface JwtPayload {
  /** Who issued the token. */
  iss?: string;
  /** Whom it is about. */
  sub?: string;
  /** Whom it is for. */
  aud?: string | string[];
  /** Its unique ID. */
  jti?: string;
  /** When it was issued. */
  iat?: number;
  /** When it becomes valid. */
  nbf?: number;
  /** When it expires. */
  exp?: number;
  /** Any other claim. */
  [claim: string]: unknown;
}

/** Chooses the key for a header that is not verified yet. Returns nothing if there is none. */
export type KeyLookup = (
  header: ProtectedHeader,
) => TokenVerifier | undefined | null | PromiseLike<TokenVerifier | undefined | null>;

/** Seconds, or text such as `'15m'` or `'2 hours'`. */
export type Duration = number | string;

/** The options that `signJwt` and `signJws` share. */
interface HeaderOptions {
  /** Names the key. The default is its RFC 7638 thumbprint. */
  kid?: string | undefined;
  /** Further members of the header, but not `alg`, `crit` or `b64`. */
  header?: object | undefined;
}

/** The options of `signJwt`. */
export interface SignJwtOptions extends HeaderOptions {
  /** Sets `exp` to this long after `iat`. A token with no `exp` never expires. */
  expiresIn?: Duration | undefined;
  /** The default is `JWT`. */
  typ?: string | undefined;
}

/** The options of `signJws`. */
export interface SignJwsOptions extends HeaderOptions {
  /** Leaves the payload out of the result, so that it can travel by itself. */
  detached?: boolean | undefined;
}

/** What `verifyJwt` asks of a token. An option that is `undefined` asks nothing. */
export interface VerifyJwtOptions {
  /** `iss` must be one of these. */
  issuer?: string | readonly string[] | undefined;
  /** `aud` must hold one of these. */
  audience?: string | readonly string[] | undefined;
  /** `sub` must be this. */
  subject?: string | undefined;
  /** The header's `typ` must be this media type. Case and `application/` make no difference. */
  typ?: string | undefined;
  /** Claims that must be present, such as `exp`. */
  requiredClaims?: readonly string[] | undefined;
  /** `iat` must be in the past, by at most this much. */
  maxTokenAge?: Duration | undefined;
  /** How far the issuer's clock may differ from this one. The default is 0. */
  clockTolerance?: Duration | undefined;
  /** Stands in for the clock. */
  currentDate?: Date | undefined;
}

/** The options of `verifyJws`. */
export interface VerifyJwsOptions {
  /** The payload of a detached JWS. A string stands for its UTF-8 bytes. */
  payload?: BytesLike | string;
}

/** A JWT that has passed every check. */
export interface VerifiedJwt<Claims = unknown> {
  /** Its claims. */
  payload: Claims & JwtPayload;
  /** Its header, which the signature covers too. */
  protectedHeader: ProtectedHeader;
}

/** A JWS whose signature is valid. */
export interface VerifiedJws {
  /** The bytes that were signed. */
  payload: Bytes;
  /** Its header, which the signature covers too. */
  protectedHeader: ProtectedHeader;
}

/** A JWK Set of public keys, ready for `JSON.stringify`. */
export interface KeySet {
  /** In the order that they were given. */
  keys: {
    /** The key type, "algorithm key pair". */
    kty: 'AKP';
    /** The scheme's name. */
    alg: string;
    /** The raw public key in base64url. */
    pub: string;
    /** The name by which a token asks for it. */
    kid: string;
    /** It is for signatures. */
    use: 'sig';
  }[];
}

/** The options of `createKeySet`. */
export interface KeySetOptions {
  /** The default is the two plain sets. For hybrids too, give `allSchemes` of `qtesla/hybrid`. */
  schemes?: readonly TokenScheme[] | undefined;
}

/** The options of `createRemoteKeySet`. Times are **milliseconds**, or text such as `'10m'`. */
export interface RemoteKeySetOptions extends KeySetOptions {
  /** How long a set serves, and so how long a dropped key may verify. The default is 10 minutes. */
  cacheMaxAge?: number | string | undefined;
  /** How long after a fetch starts an unknown key causes no other. The default is 30 s. */
  cooldownDuration?: number | string | undefined;
  /** How long a fetch may take, with its body. The default is 5 s. */
  timeoutDuration?: number | string | undefined;
  /** Sent with each request. No message shows them. */
  headers?: Readonly<Record<string, string>> | HeadersLike | undefined;
  /** Stands in for the platform's `fetch`, as for a proxy. It should pass its options on. */
  fetch?: Fetch | undefined;
}

/** A {@link KeyLookup} that follows the key set at a URL. */
export interface RemoteKeySet {
  /** Resolves to the verifier for a token's header, after a fetch if one is due. */
  (header: ProtectedHeader): Promise<TokenVerifier>;
  /**
   * Fetches the set now, even if a fetch is under way: that one may be from before a change.
   *
   * @throws `ERR_KEY_SET_UNAVAILABLE` if that fails. A set within its age goes on serving.
   */
  reload(): Promise<void>;
}
