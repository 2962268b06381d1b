// Names the things that people mistake for a qTESLA key.
import { invalidKey } from './key.js';
import { OQS_ARC } from './oqs.js';

export const X509_RECIPE =
  " To check one with @peculiar/x509, see the recipe in the package's docs/interop.md.";
export const CONVERT_WITH_JAVA =
  " The package's docs/KeyToPem.java converts it to a PEM file: see docs/interop.md.";

const oqs = (...arcs: number[]): string[] => arcs.map((arc) => OQS_ARC + arc);

/** Other algorithms' keys, by OID. An OID that ends in a dot is a prefix. */
const KEYS: readonly (readonly [name: string, ...oids: string[]])[] = [
  ['an RSA key', '1.2.840.113549.1.1.'],
  ['an EC (elliptic-curve) key', '1.2.840.10045.2.1'],
  ['a DSA key', '1.2.840.10040.4.1'],
  ['a Diffie-Hellman key', '1.2.840.113549.1.3.1', '1.2.840.10046.2.1'],
  ['an X25519 key', '1.3.101.110'],
  ['an X448 key', '1.3.101.111'],
  ['an Ed25519 key', '1.3.101.112'],
  ['an Ed448 key', '1.3.101.113'],
  ['an ML-DSA-44 key', '2.16.840.1.101.3.4.3.17', '2.16.840.1.101.3.4.3.32'],
  ['an ML-DSA-65 key', '2.16.840.1.101.3.4.3.18', '2.16.840.1.101.3.4.3.33'],
  ['an ML-DSA-87 key', '2.16.840.1.101.3.4.3.19', '2.16.840.1.101.3.4.3.34'],
  ['an SLH-DSA key', ...Array.from({ length: 12 }, (_, i) => `2.16.840.1.101.3.4.3.${20 + i}`)],
  ['an ML-KEM key', '2.16.840.1.101.3.4.4.'],
  [
    'a key of a withdrawn first-round qTESLA set (Bouncy Castle 1.62 or older)',
    ...[1, 2, 3, 4, 5].map((arc) => `1.3.6.1.4.1.22554.2.4.${arc}`),
  ],
  ['an OQS-OpenSSL key of a withdrawn heuristic qTESLA set', ...oqs(1, 4, 6, 7)],
  ['an OQS-OpenSSL hybrid key of qTESLA with ECDSA or RSA', ...oqs(5, 11, 12, 21)],
  [
    'an OQS-OpenSSL hybrid key of qTESLA with ECDSA or RSA, or one of a withdrawn heuristic set',
    ...oqs(2, 3),
  ],
];

export function foreign(thing: string, advice = '', shellAdvice = advice): Error {
  const cause = `This is ${thing}; expected a qTESLA-p-I or qTESLA-p-III key.`;
  return invalidKey(cause, advice, shellAdvice);
}

export function foreignAlgorithm(oid: string): Error {
  const matches = (known: string): boolean =>
    known.endsWith('.') ? oid.startsWith(known) : oid === known;
  const [name] = KEYS.find(([, ...oids]) => oids.some(matches)) ?? [];
  return foreign(name ?? `a key of another algorithm (OID ${oid})`);
}
