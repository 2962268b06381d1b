import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { inProject } from '../../../scripts/lib/project.mjs';

// The package can be asked for by name only from its own root.
const require = createRequire(inProject('package.json'));
const { exportKey, exportSeed, fingerprint } = require('qtesla/keys');
const SCHEMES = { ...require('qtesla'), ...require('qtesla/hybrid') };

export const MESSAGE = 'Pay 10 coins to the bearer.';

/** A key pair as PEM, its signature of MESSAGE, and a way to sign more. */
export async function sampleOf(schemeExport) {
  const scheme = SCHEMES[schemeExport];
  const seed = crypto.getRandomValues(new Uint8Array(32));
  const { publicKey, secretKey } = await scheme.generateKeyPair({ seed });
  const sign = async (message, options) =>
    Buffer.from(await scheme.sign(message, secretKey, options));
  return {
    publicPem: await exportKey(publicKey, 'pem'),
    secretPem: await exportKey(secretKey, 'pem'),
    publicDer: Buffer.from(await exportKey(publicKey, 'der')),
    shortPem: await exportSeed(seed, scheme, 'pem'),
    fingerprint: await fingerprint(publicKey),
    signature: await sign(MESSAGE),
    sign,
  };
}

export const PICTURE = Buffer.concat([
  Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
  Buffer.alloc(900),
]);

/** Files from a version of Bouncy Castle, by their names. 1.65 signs in the old form. */
export const fromBouncyCastle = (version, ...names) =>
  Object.fromEntries(
    names.map((name) => [
      name,
      readFileSync(inProject('test/vectors/bouncy-castle-jca', `${version}-p-I`, name)),
    ]),
  );
