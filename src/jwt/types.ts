import type { BytesLike } from '../internal/types.js';
import type { Bytes } from '../types.js';

/** A prepared secret key, plain or hybrid. */
export interface TokenSigner {
  readonly scheme: { readonly name: string };
  readonly publicKey: Uint8Array;
  sign(message: Uint8Array): Promise<Uint8Array>;
}

/** A prepared public key, plain or hybrid. */
export interface TokenVerifier {
  readonly scheme: { readonly name: string };
  verify(signature: Uint8Array, message: Uint8Array | string): Promise<boolean>;
}

/** A plain or hybrid scheme. */
export interface TokenScheme {
  readonly name: string;
  readonly lengths: { readonly publicKey: number };
  verifier(publicKey: Uint8Array): Promise<TokenVerifier>;
}

/** The members besides `alg` are as the token has them: check the type of any that you use. */
export interface ProtectedHeader {
  alg: string;
  kid?: string;
  typ?: string;
  [member: string]: unknown;
}

/** Times are in seconds since 1970. The other claims are checked only as the options ask. */
export interface JwtPayload {
  iss?: string;
  sub?: string;
  aud?: string | string[];
  jti?: string;
  iat?: number;
  nbf?: number;
  exp?: number;
  [claim: string]: unknown;
}

/** Chooses the key for a header that is not verified yet. Returns nothing if there is none. */
export type KeyLookup = (
  header: ProtectedHeader,
) => TokenVerifier | undefined | null | PromiseLike<TokenVerifier | undefined | null>;

/** Seconds, or text such as `'15m'` or `'2 hours'`. */
export type Duration = number | string;

interface HeaderOptions {
  /** Names the key. The default is its RFC 7638 thumbprint. */
  kid?: string | undefined;
  /** Further members of the header, but not `alg`, `crit` or `b64`. */
  header?: object | undefined;
}

export interface SignJwtOptions extends HeaderOptions {
  /** Sets `exp` to this long after `iat`. A token with no `exp` never expires. */
  expiresIn?: Duration | undefined;
  /** The default is `JWT`. */
  typ?: string | undefined;
}

export interface SignJwsOptions extends HeaderOptions {
  /** Leaves the payload out of the result, so that it can travel by itself. */
  detached?: boolean | undefined;
}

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

export interface VerifyJwsOptions {
  /** The payload of a detached JWS. A string stands for its UTF-8 bytes. */
  payload?: BytesLike | string;
}

export interface VerifiedJwt<Claims = unknown> {
  payload: Claims & JwtPayload;
  protectedHeader: ProtectedHeader;
}

export interface VerifiedJws {
  payload: Bytes;
  protectedHeader: ProtectedHeader;
}

/** A JWK Set of public keys, ready for `JSON.stringify`. */
export interface KeySet {
  keys: { kty: 'AKP'; alg: string; pub: string; kid: string; use: 'sig' }[];
}
