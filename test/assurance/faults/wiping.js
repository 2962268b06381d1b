// Wipes to leave out, which a scan of the process must notice.
import { edit } from './notation.js';

const without = (place, wipe, step, secret) => ({
  wipe,
  edit: edit(place, wipe, ''),
  step,
  secret,
});

/** After `step`, the scan must find `secret`. */
export const IN_TYPESCRIPT = [
  without('src/backends/engine.ts', 'this.#fields.seeds.fill(0);', 'key generation', 'seed'),
  without('src/backends/engine.ts', 'this.#fields.secretKey.fill(0);', 'a refused key', 's or e'),
  without('src/scheme/random.ts', 'fresh.fill(0);', 'signing', 'r'),
  without('src/runtime/perform.ts', 'wipeRequest(copy);', 'an abort', 'seed_y'),
  without(
    'src/runtime/capture.ts',
    'if (!request.prepared) request.secretKey.fill(0);',
    'an abort',
    'seed_y',
  ),
  without(
    'src/runtime/batch.ts',
    'for (const request of this.#requests) wipeRequest(request);',
    'a stopped batch',
    'r',
  ),
  without(
    'src/runtime/batch.ts',
    "if (request.kind === 'sign') request.random.fill(0);",
    'a stopped batch',
    'r',
  ),
  without('src/scheme/signer.ts', 'key.fill(0);', 'destroy()', 's or e'),
  without('src/hybrid/keys.ts', 'seeds.fill(0);', 'key generation', "Ed25519's seed"),
  without('src/hybrid/ed25519.ts', 'pkcs8.fill(0);', 'signing', "Ed25519's seed"),
  without('src/keys/accept.ts', 'seed?.fill(0);', 'a short key', 'seed'),
];

/** Both go into one addon: it wipes nothing, and signing copies a secret to the stack. */
export const IN_ADDON = [
  edit('csrc/support.h', 'clear(secret, length);', '(void)length;'),
  edit(
    'csrc/scheme.c',
    'if (finished < count) clear(',
    'uint8_t spilt[8192]; copy(spilt, work->requests->rand, 32); wipe(spilt, 0); $',
  ),
];
