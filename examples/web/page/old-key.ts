// Reads the plain qTESLA-p-III key that earlier versions of this app stored.
import { QteslaError, qteslaP3, type Signer } from 'qtesla';
import { importKey } from 'qtesla/keys';
import { type Key, subtle } from 'qtesla/webcrypto';

export interface OldRecord {
  wrappingKey: Key;
  wrapping: { name: 'AES-GCM'; iv: Uint8Array };
  wrapped: ArrayBuffer;
}

async function unwrap({ wrapped, wrappingKey, wrapping }: OldRecord): Promise<Key> {
  return subtle.unwrapKey('pkcs8', wrapped, wrappingKey, wrapping, qteslaP3.name, true, ['sign']);
}

export async function openOldKey(record: OldRecord): Promise<Signer> {
  // A browser that can't run qTESLA fails here, so that its key is not taken for a damaged one.
  await qteslaP3.backend();
  const privateKey = await unwrap(record).catch((cause) => {
    throw new QteslaError('ERR_INVALID_KEY', 'The stored key is damaged.', { cause });
  });
  const pkcs8 = new Uint8Array(await subtle.exportKey('pkcs8', privateKey));
  const { key } = await importKey(pkcs8).finally(() => pkcs8.fill(0));
  return qteslaP3.signer(key).finally(() => key.fill(0));
}
