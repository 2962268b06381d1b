// Reads the names and the key of an X.509 certificate (RFC 5280). Nothing here validates one.
import { encodeBase64 } from '../encoding/base64.js';
import { DerReader, element, encodeDer, extentOf, Tag } from '../encoding/der.js';
import { shellReasonOf } from '../errors.js';
import type { Bytes } from '../types.js';
import { type DecodedKey, invalidKey } from './key.js';
import { decodeSpki } from './key-info.js';

const VERSION = 0xa0;

export interface Certificate {
  /** The DER of each name, in base64. */
  issuer: string;
  subject: string;
  spki: Bytes;
}

export function decodeCertificate(der: Uint8Array): Certificate {
  const { end } = extentOf(der);
  if (der[0] === Tag.sequence && end > der.length) {
    throw invalidKey(
      `The certificate is cut short or damaged: it has ${der.length} of its ${end} bytes.`,
    );
  }
  const file = new DerReader(der, (cause) =>
    invalidKey(`The certificate's DER is damaged: ${cause}.`),
  );
  const certificate = file.sequence('the certificate');
  file.end('the certificate');
  const fields = certificate.sequence('the signed part');
  certificate.sequence("the signature's algorithm");
  certificate.take(Tag.bitString, 'the signature');
  certificate.end('the signature');

  fields.optional(VERSION, 'the version');
  fields.take(Tag.integer, 'the serial number');
  fields.sequence("the signature's algorithm");
  const issuer = encodeBase64(fields.take(Tag.sequence, 'the issuer'));
  fields.sequence('the validity');
  const subject = encodeBase64(fields.take(Tag.sequence, 'the subject'));
  const spki = encodeDer(element(Tag.sequence, fields.take(Tag.sequence, 'the public key')));
  return { issuer, subject, spki };
}

/** The one certificate that no other names as its issuer, so a chain may come in any order. */
function leafOf(certificates: readonly Certificate[]): Certificate {
  const issuers = new Set(
    certificates.filter(({ issuer, subject }) => issuer !== subject).map(({ issuer }) => issuer),
  );
  const leaves = certificates.filter(({ subject }) => !issuers.has(subject));
  const [leaf] = leaves;
  // The same key may come twice, as when a certificate is put before its own full chain.
  if (leaf && new Set(leaves.map(({ spki }) => encodeBase64(spki))).size === 1) return leaf;
  throw invalidKey(
    `The input holds several certificates (${certificates.length}) that are not one chain; ` +
      'expected one. Keep each in its own file.',
  );
}

/** The leaf's key, not yet checked. */
export function certifiedKey(certificates: readonly Certificate[]): DecodedKey {
  const { spki } = leafOf(certificates);
  try {
    return decodeSpki(spki);
  } catch (error) {
    throw invalidKey(`The certificate's key can't be used. ${shellReasonOf(error)}`);
  }
}
