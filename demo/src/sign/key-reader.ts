// The first view reads no key, so the reader is a download of its own.
export const loadKeyReader = () => import('../lib/key-file.js');

// It is fetched at the first sign of use, as a careful visitor goes offline before giving a key.
// Whoever needs it reports a failure.
for (const type of ['pointerdown', 'keydown', 'blur']) {
  addEventListener(type, () => loadKeyReader().catch(() => undefined), { once: true });
}
