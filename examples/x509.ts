// X.509 with qTESLA keys: teaches @peculiar/x509 the two OIDs, and checks chains and revocation lists.
// Copy this file into your project. docs/interop.md says what to install, and shows it in use.
import 'reflect-metadata';
import { AlgorithmIdentifier } from '@peculiar/asn1-x509';
import * as x509 from '@peculiar/x509';
import { verifyLegacy } from 'qtesla/legacy';
import { subtle } from 'qtesla/webcrypto';
import { container } from 'tsyringe';

const SETS = [
  { name: 'qTESLA-p-I', oid: '1.3.6.1.4.1.22554.2.4.11' },
  { name: 'qTESLA-p-III', oid: '1.3.6.1.4.1.22554.2.4.12' },
];

container.registerInstance<x509.IAlgorithm>(x509.diAlgorithm, {
  toAsnAlgorithm({ name }) {
    const set = SETS.find((set) => set.name === name);
    return set ? new AlgorithmIdentifier({ algorithm: set.oid }) : null;
  },
  toWebAlgorithm({ algorithm }) {
    const set = SETS.find((set) => set.oid === algorithm);
    return set ? { name: set.name } : null;
  },
});

function providerOf(subtle: SubtleCrypto): Crypto {
  return {
    subtle,
    getRandomValues: crypto.getRandomValues.bind(crypto),
    randomUUID: crypto.randomUUID.bind(crypto),
  };
}

x509.cryptoProvider.set(providerOf(subtle));

/** The library, ready for qTESLA. */
export { x509 };

function bytesOf(source: BufferSource): Uint8Array {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

/** The provider for what Bouncy Castle 1.63 to 1.65 signed. It accepts no other signature. */
export const oldForm = providerOf({
  ...subtle,
  async verify(_algorithm, key, signature, data) {
    const publicKey = await subtle.exportKey('raw-public', key);
    return verifyLegacy(bytesOf(signature), bytesOf(data), publicKey);
  },
});

/** A certificate that lists no uses allows them all. */
function allows(certificate: x509.X509Certificate, use: x509.KeyUsageFlags): boolean {
  const listed = certificate.getExtension(x509.KeyUsagesExtension);
  return !listed || (listed.usages & use) !== 0;
}

/**
 * Resolves to the chain from the leaf to a root that you trust, or rejects. The library finds the
 * chain and verifies its signatures. This adds the dates and the right to issue.
 *
 * That is less than all of RFC 5280. It knows no name constraints or policies, and refuses a
 * certificate that marks them critical. You must check the leaf's name and uses yourself.
 *
 * @param provider `oldForm`, for a chain that was signed in the old form.
 */
export async function checkChain(
  leaf: x509.X509Certificate,
  root: x509.X509Certificate,
  intermediates: x509.X509Certificate[] = [],
  provider?: Crypto,
): Promise<x509.X509Certificates> {
  const builder = new x509.X509ChainBuilder({ certificates: intermediates });
  const chain = await builder.buildToAnchor(leaf, { trustAnchors: root }, provider);
  const now = new Date();
  for (const [depth, certificate] of chain.entries()) {
    const { subject, notBefore, notAfter, extensions } = certificate;
    const basic = certificate.getExtension(x509.BasicConstraintsExtension);
    const uses = certificate.getExtension(x509.KeyUsagesExtension);
    const mayIssue =
      basic?.ca &&
      depth - 1 <= (basic.pathLength ?? Infinity) &&
      allows(certificate, x509.KeyUsageFlags.keyCertSign);
    if (depth > 0 && !mayIssue) throw new Error(`${subject} may not issue this chain`);
    if (now < notBefore || now > notAfter) throw new Error(`${subject} is not valid now`);
    if (extensions.some((it) => it.critical && it !== basic && it !== uses)) {
      throw new Error(`${subject} has an unknown critical extension`);
    }
  }
  return chain;
}

/**
 * Whether the list revokes the certificate. Rejects unless it is the issuer's current, complete list.
 * A list without `nextUpdate` never expires, so you must know that such a list is the latest.
 *
 * @param issuer The certificate after this one in the result of `checkChain`.
 * @param provider `oldForm`, for a list that was signed in the old form.
 */
export async function isRevoked(
  certificate: x509.X509Certificate,
  issuer: x509.X509Certificate,
  list: x509.X509Crl,
  provider?: Crypto,
): Promise<boolean> {
  const isSigned = await list.verify({ publicKey: issuer.publicKey }, provider);
  if (!isSigned || list.issuer !== issuer.subject || list.issuer !== certificate.issuer) {
    throw new Error("The list is not the issuer's");
  }
  if (!allows(issuer, x509.KeyUsageFlags.cRLSign)) {
    throw new Error(`${issuer.subject} may not sign a list`);
  }
  if (list.nextUpdate && list.nextUpdate < new Date()) throw new Error('The list is out of date');
  if (list.extensions.some((it) => it.critical)) throw new Error('The list may be partial');
  return list.findRevoked(certificate) !== null;
}
