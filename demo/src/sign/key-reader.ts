// The first view reads no key, so the reader is a download of its own.
import { notDownloaded } from '../lib/format.js';

export const loadKeyReader = () => import('../lib/key-file.js').catch(notDownloaded);

// It is fetched at the first sign of use, as a careful visitor goes offline before giving a key.
// Whoever needs it reports a failure.
for (const type of ['pointerdown', 'keydown', 'blur']) {
  addEventListener(type, () => loadKeyReader().catch(() => undefined), { once: true });
}
