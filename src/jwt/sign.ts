import { encodeText } from '../encoding/utf8.js';
import { invalidArgument, wrongType } from '../errors.js';
import { checkOptions, decodeUtf8 } from '../internal/index.js';
import type { BytesLike } from '../internal/types.js';
import { checkSigner, readPayload, readString } from './arguments.js';
import { encode, encodedLength } from './base64url.js';
import { issueClaims } from './claims.js';
import { MAX_TOKEN_LENGTH, signingInput } from './compact.js';
import { copyAsJson, hasTooManyValues, type Members } from './json.js';
import { thumbprint } from './thumbprint.js';
import type { SignJwsOptions, SignJwtOptions, TokenSigner } from './types.js';

const thumbprints = /* @__PURE__ */ new WeakMap<TokenSigner, Promise<string>>();

/** Kept, since hashing a public key takes about as long as signing. */
async function defaultKid(signer: TokenSigner): Promise<string> {
  const kid = thumbprints.get(signer) ?? thumbprint(signer.scheme.name, encode(signer.publicKey));
  thumbprints.set(signer, kid);
  return kid.catch((error: unknown) => {
    thumbprints.delete(signer);
    throw error;
  });
}

/** The members of the header that the caller chose. `kid` and `typ` may be given in either place. */
function readHeader(options: Members): Members {
  const header = options.header === undefined ? {} : copyAsJson(options.header, 'options.header');
  if (header.alg !== undefined) {
    throw invalidArgument('options.header can\'t set "alg": the key decides it.');
  }
  if (header.crit !== undefined || header.b64 !== undefined) {
    throw invalidArgument('options.header can\'t set "crit" or "b64": no extension is supported.');
  }
  for (const name of ['kid', 'typ']) {
    const inHeader = readString(header[name], `options.header.${name}`);
    const value = readString(options[name], `options.${name}`);
    if (value === undefined) continue;
    if (value !== (inHeader ?? value)) {
      throw invalidArgument(`options.${name} and options.header.${name} differ. Give only one.`);
    }
    header[name] = value;
  }
  return header;
}

const encodeJson = (members: Members): Uint8Array => encodeText(JSON.stringify(members), 'JSON');

/** No token is issued that verifying would refuse for its size. */
function checkLength(length: number): void {
  if (length <= MAX_TOKEN_LENGTH) return;
  throw invalidArgument(
    'The token would be over the limit of 16 MiB. Sign a large payload with signJws and detached.',
  );
}

function encodeHeader(header: Members): string {
  const json = encodeJson(header);
  if (!hasTooManyValues(json)) return encode(json);
  throw invalidArgument('The header would be over the limit of 100,000 JSON values.');
}

async function signCompact(
  signer: TokenSigner,
  header: Members,
  payload: Uint8Array,
  detached = false,
): Promise<string> {
  if (!detached) checkLength(encodedLength(payload.length));
  const kid = header.kid ?? (await defaultKid(signer));
  const prefix = `${encodeHeader({ alg: signer.scheme.name, ...header, kid })}.`;
  const input = signingInput(prefix, payload);
  const signature = encode(await signer.sign(input));
  const token = `${detached ? prefix : decodeUtf8(input)}.${signature}`;
  checkLength(token.length);
  return token;
}

/**
 * Signs claims as a JWT, and adds `iat` unless they have one. Use the key for nothing else:
 * whoever can have bytes signed with it can have a token signed.
 *
 * @param claims A plain object. Anyone can read it: a token is signed, not encrypted.
 * @throws `ERR_INVALID_ARGUMENT` for a value that JSON would lose, such as `NaN` or a `Map`; an
 * `iat`, `nbf` or `exp` that looks like milliseconds; or a token over 16 MiB.
 * @throws `ERR_BACKEND_UNAVAILABLE` if there is no `kid`, and no `crypto.subtle` to make one.
 * @throws `ERR_DESTROYED` or `ERR_NO_RANDOMNESS`, as the signer does.
 * @example
 * const token = await signJwt({ sub: 'alice', aud: 'shop' }, signer, { expiresIn: 900 });
 */
export async function signJwt(
  claims: object,
  signer: TokenSigner,
  options?: SignJwtOptions,
): Promise<string> {
  const members = checkOptions(options, ['expiresIn', 'kid', 'typ', 'header']);
  const payload = encodeJson(issueClaims(claims, members.expiresIn));
  return signCompact(checkSigner(signer), { typ: 'JWT', ...readHeader(members) }, payload);
}

/**
 * Signs bytes, or a string's UTF-8, as a compact JWS. Don't use a key that signs JWTs: a JWS of
 * someone's JSON is a JWT too.
 *
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type, an unknown option or a result over 16 MiB.
 * @throws `ERR_BACKEND_UNAVAILABLE` if there is no `kid`, and no `crypto.subtle` to make one.
 * @throws `ERR_DESTROYED` or `ERR_NO_RANDOMNESS`, as the signer does.
 * @example
 * const signature = await signJws(body, signer, { detached: true });
 */
export async function signJws(
  payload: BytesLike | string,
  signer: TokenSigner,
  options?: SignJwsOptions,
): Promise<string> {
  const members = checkOptions(options, ['kid', 'header', 'detached']);
  const { detached } = members;
  if (detached !== undefined && typeof detached !== 'boolean') {
    throw wrongType('options.detached', 'true or false', detached);
  }
  const bytes = readPayload(payload, 'payload');
  return signCompact(checkSigner(signer), readHeader(members), bytes, detached);
}
