import { QteslaError } from '../errors.js';
import { checkOptions } from '../internal/index.js';
import { LENGTHS } from '../sets.js';
import { checkVerifier, readPayload } from './arguments.js';
import { checkClaims, readExpected } from './claims.js';
import { type Parts, parseToken } from './compact.js';
import { noKeyFits, shown } from './errors.js';
import { parseObject } from './json.js';
import type {
  KeyLookup,
  ProtectedHeader,
  TokenVerifier,
  VerifiedJws,
  VerifiedJwt,
  VerifyJwsOptions,
  VerifyJwtOptions,
} from './types.js';

/** A verifier, or a function that finds one from the header. */
type Keys = TokenVerifier | KeyLookup;

async function lookUp(lookup: KeyLookup, header: ProtectedHeader): Promise<TokenVerifier> {
  const { alg, kid } = header;
  // The caller's function may put it in a query, where an object could be an operator.
  if (kid !== undefined && typeof kid !== 'string') {
    throw noKeyFits(`The token's "kid" must be a string; got ${shown(kid)}.`);
  }
  const found = await lookup({ ...header });
  if (found !== undefined && found !== null) return checkVerifier(found, 'The result of keys');
  throw noKeyFits(`No key fits the token's "alg", ${shown(alg)}, and "kid", ${shown(kid)}.`);
}

function lengthHint({ length }: Uint8Array, scheme: string): string {
  const whole = Object.entries(LENGTHS).find(([name]) => name === scheme)?.[1].signature ?? length;
  if (length === whole) return '';
  const cause = length < whole ? 'the token was cut short' : 'something was added to the token';
  return ` It has ${length} bytes, not ${whole}: ${cause}.`;
}

/** The key decides the algorithm, and the header may only agree (RFC 8725, section 3.1). */
async function checkSignature({ header, signature, signed }: Parts, keys: Keys): Promise<void> {
  const verifier = typeof keys === 'function' ? await lookUp(keys, header) : keys;
  const { name } = verifier.scheme;
  if (header.alg !== name) {
    throw noKeyFits(`The token's "alg" is ${shown(header.alg)}, but the key is for ${name}.`);
  }
  if (await verifier.verify(signature, signed)) return;
  throw new QteslaError(
    'ERR_TOKEN_SIGNATURE',
    `The token's signature is not valid.${lengthHint(signature, name)}`,
  );
}

/**
 * Checks a JWT's signature and then its claims. Of those, only `exp` and `nbf` are checked
 * unasked, so give `issuer` and `audience`. Answer any `ERR_TOKEN_` code with 401.
 *
 * @typeParam Claims Types the payload, and checks nothing more.
 * @param keys A verifier, or a function from the header to one, such as a key set.
 * @throws `ERR_TOKEN_MALFORMED` if it is no compact JWT.
 * @throws `ERR_TOKEN_KEY` unless exactly one key fits its `alg` and `kid`.
 * @throws `ERR_TOKEN_SIGNATURE` if its signature is not valid.
 * @throws `ERR_TOKEN_EXPIRED` if `exp` or `maxTokenAge` has passed.
 * @throws `ERR_TOKEN_CLAIM` if another claim, or `typ`, is not as asked.
 * @throws `ERR_KEY_SET_UNAVAILABLE` if a remote key set can't be had. Answer that with 503.
 * @throws `ERR_INVALID_KEY` if its key in a key set is damaged.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or an unknown option.
 * @example
 * const { payload } = await verifyJwt(token, verifier, { issuer: 'login', audience: 'shop' });
 */
export async function verifyJwt<Claims = unknown>(
  token: string | Uint8Array,
  keys: Keys,
  options?: VerifyJwtOptions,
): Promise<VerifiedJwt<Claims>> {
  if (typeof keys !== 'function') checkVerifier(keys, 'keys');
  const expected = readExpected(options);
  const parts = parseToken(token);
  await checkSignature(parts, keys);
  const payload = parseObject(parts.payload, 'payload');
  checkClaims(payload, parts.header, expected);
  return { payload, protectedHeader: parts.header } as VerifiedJwt<Claims>;
}

/**
 * Checks the signature of a compact JWS, and gives its payload. It checks no claim.
 *
 * @param keys A verifier, or a function from the header to one, such as a key set.
 * @throws `ERR_TOKEN_MALFORMED` if it is no compact JWS. A detached one needs `options.payload`,
 * and an attached one must not have it.
 * @throws `ERR_TOKEN_KEY` unless exactly one key fits its `alg` and `kid`.
 * @throws `ERR_TOKEN_SIGNATURE` if its signature is not valid.
 * @throws `ERR_KEY_SET_UNAVAILABLE` if a remote key set can't be had. Answer that with 503.
 * @throws `ERR_INVALID_KEY` if its key in a key set is damaged.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or an unknown option.
 * @example
 * await verifyJws(request.headers['x-signature'], verifier, { payload: rawBody });
 */
export async function verifyJws(
  jws: string | Uint8Array,
  keys: Keys,
  options?: VerifyJwsOptions,
): Promise<VerifiedJws> {
  if (typeof keys !== 'function') checkVerifier(keys, 'keys');
  const members = checkOptions(options, ['payload']);
  // One that is present but unset, as an unread body is, must not let an attached JWS pass.
  const detached =
    'payload' in members ? readPayload(members.payload, 'options.payload') : undefined;
  const parts = parseToken(jws, detached);
  await checkSignature(parts, keys);
  return { payload: parts.payload, protectedHeader: parts.header };
}
