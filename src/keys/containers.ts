// Tells X.509 files and keystores by their first bytes or their PEM label, whole or not.
import { extentOf, Tag } from '../encoding/der.js';
import { decodeHex } from '../encoding/hex.js';
import { CONVERT_WITH_JAVA, X509_RECIPE } from './foreign.js';

export interface Container {
  name: string;
  /** What to do with one, as a sentence that starts with a space. */
  advice: string;
  /** For the command, if `advice` names a function. */
  shellAdvice?: string;
}

const keystore = (name: string): Container => ({ name, advice: CONVERT_WITH_JAVA });

export const CERTIFICATE: Container = {
  name: 'a certificate',
  advice: ` importCertificateKey gives its key, and checks nothing.${X509_RECIPE}`,
  shellAdvice: ` Only verify --pub, info and convert take one.${X509_RECIPE}`,
};
const REQUEST: Container = { name: 'a certificate request', advice: X509_RECIPE };
const CRL: Container = { name: 'a certificate revocation list (CRL)', advice: X509_RECIPE };
const PKCS7: Container = {
  name: 'a PKCS#7 bundle',
  advice: ' `openssl pkcs7 -print_certs` writes its certificates as PEM.',
};
const PKCS12 = keystore('a PKCS#12 keystore');

/** A file's first bytes: a magic number and a version, or a version and the length of a salt. */
const MAGIC: readonly (readonly [Container, ...hex: string[]])[] = [
  [keystore('a Java JKS keystore'), 'feedfeed000000'],
  [keystore('a Java JCEKS keystore'), 'cececece000000'],
  [keystore('a Bouncy Castle BKS or UBER keystore'), '0000000100000014', '0000000200000014'],
];

/** The first bytes inside a SEQUENCE, whose length may be BER's: version 3, or signedData's OID. */
const OPENINGS: typeof MAGIC = [
  [PKCS12, '02010330'],
  [PKCS7, '06092a864886f70d010702'],
];

/** By the tags of the first fields of the signed part. 17 and 18 are times. */
const SIGNED: readonly (readonly [RegExp, Container])[] = [
  [/^(a002|02303030)/, CERTIFICATE],
  [/^023030(a0|$)/, REQUEST],
  [/^(02)?30301[78]/, CRL],
];

const LABELS: typeof SIGNED = [
  [/^(X509|TRUSTED)?CERTIFICATE$/, CERTIFICATE],
  [/REQUEST/, REQUEST],
  [/CRL/, CRL],
  [/^(PKCS7|CMS)$/, PKCS7],
  [/^PKCS12$/, PKCS12],
];

const lookUp = (table: typeof SIGNED, text: string): Container | undefined =>
  table.find(([pattern]) => pattern.test(text))?.[1];

/** The bytes may be a damaged secret key's, so each comparison reads all of its bytes. */
function lookUpStart(table: typeof MAGIC, bytes: Uint8Array): Container | undefined {
  const startsWith = (hex: string): boolean =>
    decodeHex(hex)?.reduce((differs, byte, i) => differs | (byte ^ (bytes[i] ?? -1)), 0) === 0;
  return table.find(([, ...starts]) => starts.some(startsWith))?.[0];
}

/** The tags of the first four fields of a SEQUENCE, in hex. */
function tagsIn(sequence: Uint8Array): string {
  const { start, end } = extentOf(sequence);
  let rest = sequence.subarray(start, end);
  let tags = '';
  while (tags.length < 8 && rest[0] !== undefined) {
    tags += rest[0].toString(16).padStart(2, '0');
    rest = rest.subarray(extentOf(rest).end);
  }
  return tags;
}

/** A raw key may by chance start as one of these does. */
export function identifyContainer(bytes: Uint8Array): Container | undefined {
  if (bytes[0] !== Tag.sequence) return lookUpStart(MAGIC, bytes);
  const inner = bytes.subarray(extentOf(bytes).start);
  if (inner[0] === Tag.sequence) return lookUp(SIGNED, tagsIn(inner));
  return lookUpStart(OPENINGS, inner);
}

/** Real labels are a few short words, and anything else could be a secret in hex. */
export function safeLabel(label: string): string {
  return label.length < 32 && !/\w{16}/.test(label) ? label : 'with an unknown name';
}

export function containerLabelled(label: string): Container {
  const other = { name: `a PEM block labelled ${safeLabel(label)}`, advice: '' };
  return lookUp(LABELS, label.replaceAll(' ', '')) ?? other;
}
