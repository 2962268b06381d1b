import type { ManifestSigner } from '../manifest/types.js';
import type { Arguments } from './arguments.js';
import { type OpenKey, withKey } from './files/key-file.js';

export interface SigningKey extends OpenKey {
  readonly signer: ManifestSigner;
  /** The content of a signature file: raw or, with --armor, lines of base64. */
  encode(signature: Uint8Array): Uint8Array | string;
}

function armor(signature: Uint8Array): string {
  return Buffer.from(signature)
    .toString('base64')
    .replace(/.{1,76}/g, '$&\n');
}

/** Calls `use` with the key in --key, and wipes it afterwards. */
export function withSigningKey<T>(
  args: Arguments,
  use: (key: SigningKey) => Promise<T>,
): Promise<T> {
  return withKey(args.required('key'), 'secret', args.optional('passphrase-file'), async (key) => {
    const signer = await key.scheme.signer(key.key);
    const encode = (signature: Uint8Array) =>
      args.flags.has('armor') ? armor(signature) : signature;
    return use({ ...key, signer, encode }).finally(() => signer.destroy());
  });
}
