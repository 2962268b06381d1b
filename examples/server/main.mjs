// Starts the service. README.md lists its settings.
import { randomBytes } from 'node:crypto';
import { buildApp } from './app.mjs';
import { prepareKeys, prepareTokenKeys } from './keys.mjs';
import { setting, wholeNumber } from './settings.mjs';

const { env } = process;

/** A client that goes quiet must not hold up the drain for ever. */
const DRAIN_MS = 10_000;

async function main() {
  const token = setting('QTESLA_TOKEN') ?? randomBytes(24).toString('base64url');
  if (token.length < 16) throw new Error('QTESLA_TOKEN must have at least 16 characters.');
  const maxBytes = wholeNumber('MAX_BYTES', 16 << 20, 0);
  const maxQueue = wholeNumber('MAX_QUEUE', 256, 1);
  const port = wholeNumber('PORT', 8080, 0);
  const keys = await prepareKeys();
  const tokenKeys = await prepareTokenKeys(keys.signer.publicKey);
  const app = buildApp({ ...keys, tokenKeys, token, maxBytes, maxQueue });

  // Closing stops listening and lets the requests under way finish. A second signal ends it at once.
  const signals = ['SIGTERM', 'SIGINT'];
  const drain = async () => {
    for (const signal of signals) process.off(signal, drain);
    setTimeout(() => app.server.closeAllConnections(), DRAIN_MS).unref();
    await app.close();
    await Promise.all([keys.signer.destroy(), tokenKeys.signer.destroy()]);
  };
  for (const signal of signals) process.on(signal, drain);

  const address = await app.listen({ host: setting('QTESLA_HOST') ?? '127.0.0.1', port });
  if (env.QTESLA_TOKEN === undefined)
    console.log(`QTESLA_TOKEN is not set, so the token is ${token}`);
  console.log(`Listening on ${address}`);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
