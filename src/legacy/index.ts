import { lengthOf } from '../encoding/bytes.js';
import { qteslaP1, qteslaP3 } from '../index.js';
import { checkKeyBytes, IMPORT_HINT } from '../internal/index.js';
import type { BytesLike } from '../internal/types.js';
import { QteslaError } from '../qtesla-error.js';
import { describeLength } from '../sets.js';
import type { Long, Message, Scheme } from '../types.js';
import { matchLegacy } from './match.js';

function schemeOf(publicKey: unknown): Scheme {
  const length = lengthOf(checkKeyBytes(publicKey, 'publicKey'));
  const scheme = [qteslaP1, qteslaP3].find(({ lengths }) => lengths.publicKey === length);
  if (scheme) return scheme;
  const thing = describeLength(length);
  throw new QteslaError(
    'ERR_INVALID_KEY',
    `publicKey must be a qTESLA-p-I or qTESLA-p-III public key; got ${length} bytes.` +
      (thing ? ` By its length, this is ${thing}.` : IMPORT_HINT),
  );
}

/**
 * Verifies a signature in the form from before November 2019, as Bouncy Castle 1.63 to 1.65 and
 * liboqs 0.2 made them. It never accepts a current one. The key's length tells the set.
 * That form does not bind the public key, so it has no protection against key substitution.
 *
 * @param publicKey A raw key. Read a key file with `importKey` of `qtesla/keys` first.
 * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option. The old form has no context.
 * @throws `ERR_INVALID_KEY` if the key has the wrong length or is not well formed.
 * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
 *
 * @example
 * const { key } = await importKey(await readFile('old.pub'));
 * await verifyLegacy(signature, message, key); // true
 */
export async function verifyLegacy(
  signature: BytesLike,
  message: Message,
  publicKey: BytesLike,
  options?: Long,
): Promise<boolean> {
  return (await matchLegacy(schemeOf(publicKey), signature, message, [publicKey], options)) === 0;
}
