// This browser's signing key. docs/web-apps.md says what storing it does not protect against.
import { del, get } from 'idb-keyval';
import { QteslaError, type Signer } from 'qtesla';
import { type HybridSigner, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { deleteStoredKey, storedSigner } from 'qtesla/keys';
import type { OldRecord } from './old-key.js';

export type AnySigner = Signer | HybridSigner;

const NAME = 'signing key';

/** Opens the key, which the first visit makes. */
export async function openKey(): Promise<AnySigner> {
  // A new app needs only the last line.
  const old = await get<OldRecord>(NAME);
  if (old !== undefined) return (await import('./old-key.js')).openOldKey(old);
  return (await storedSigner(NAME, qteslaP3Ed25519)).signer;
}

export const isDamagedKey = (error: unknown): boolean =>
  error instanceof QteslaError && error.code === 'ERR_INVALID_KEY';

/** Looks again first, since another tab may have replaced the key by now. */
export function replaceDamagedKey(): Promise<AnySigner> {
  return openKey().catch(async (error) => {
    if (!isDamagedKey(error)) throw error;
    await Promise.all([del(NAME), deleteStoredKey(NAME)]);
    return openKey();
  });
}
