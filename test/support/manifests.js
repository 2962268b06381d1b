// Keys, manifests and lists of signatures, written from the format and not by the code under test.
import { createHash } from 'node:crypto';
import { qteslaP1, qteslaP3 } from 'qtesla';
import { qteslaP1Ed25519 } from 'qtesla/hybrid';
import { fingerprint } from 'qtesla/keys';

export const CONTEXT = 'qtesla manifest 1';
export const SIGNED = '2027-01-31T12:00:00Z';

export async function maintainer(scheme = qteslaP1) {
  const { publicKey, secretKey } = await scheme.generateKeyPair();
  const [signer, verifier] = [await scheme.signer(secretKey), await scheme.verifier(publicKey)];
  const name = await fingerprint(publicKey);
  const sign = (text, context = CONTEXT) => signer.sign(text, { context });
  const line = async (text, context) =>
    `${name} ${Buffer.from(await sign(text, context)).toString('base64')}`;
  return { publicKey, secretKey, signer, verifier, name, sign, line };
}

/** Two of one set, one of the other, and a hybrid. */
export const [ann, bob, cy, dee] = await Promise.all(
  [qteslaP1, qteslaP1, qteslaP3, qteslaP1Ed25519].map(maintainer),
);

export const sha512 = (content) => createHash('sha512').update(content).digest('hex');

/** `files` are pairs of a path and its content, in order. */
export function manifestOf({ name }, files = [['a', 'alpha']], comment = 'app 2.0.1') {
  const lines = files.map(([path, content]) => `${sha512(content)}  ${path}\n`).join('');
  return `# qtesla manifest 1\n# key: ${name}\n# signed: ${SIGNED}\n# comment: ${comment}\n${lines}`;
}

export const listOf = (...lines) => `# qtesla signatures 1\n${lines.join('\n')}\n`;

/** Lines in good form, of keys that nobody has. */
export const strangers = (count) =>
  Array.from({ length: count }, (_, i) => `SHA256:${`${i}A`.padStart(43, 'B')} AAAA`);
