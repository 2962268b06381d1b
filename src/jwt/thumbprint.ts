import { encodeText } from '../encoding/utf8.js';
import { platformSubtle } from '../internal/index.js';
import type { Bytes } from '../types.js';
import { encode } from './base64url.js';

/** RFC 7638: the SHA-256 of a JWK's required members, in the order of their names. */
export async function thumbprint(alg: string, pub: string): Promise<string> {
  const subtle = platformSubtle("Without a kid of your own, a key's thumbprint");
  const json = encodeText(JSON.stringify({ alg, kty: 'AKP', pub }), 'key') as Bytes;
  return encode(new Uint8Array(await subtle.digest('SHA-256', json)));
}
