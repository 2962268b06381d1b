// Starts a service as a child process on a free loopback port, for the tests and the load test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { qteslaP3Ed25519 } from 'qtesla/hybrid';
import { exportKey } from 'qtesla/keys';

export const TOKEN = 'a token for tests only';

/** @param {string} file @param {Record<string, string>} settings */
export async function startService(file, settings) {
  const child = spawn(process.execPath, [resolve(fileURLToPath(import.meta.url), '..', file)], {
    env: { PORT: '0', ...settings },
  });
  const exited = once(child, 'close');
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  for await (const line of createInterface(child.stdout)) {
    const url = /^Listening on (.*)/.exec(line)?.[1];
    if (url) return { url, child, exited };
  }
  await exited;
  throw new Error(errors);
}

/**
 * Starts the first service with a new key for /sign.
 * @param {Record<string, string>} settings
 * @param {import('./keys.mjs').AnyScheme} scheme
 */
export async function launch(settings = {}, scheme = qteslaP3Ed25519) {
  const { publicKey, secretKey } = await scheme.generateKeyPair();
  const folder = mkdtempSync(join(tmpdir(), 'qtesla-'));
  const QTESLA_KEY_FILE = join(folder, 'test.key');
  writeFileSync(QTESLA_KEY_FILE, await exportKey(secretKey, 'pem'));
  try {
    const env = { QTESLA_KEY_FILE, QTESLA_TOKEN: TOKEN, ...settings };
    return { ...(await startService('main.mjs', env)), publicKey };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
