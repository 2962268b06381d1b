// Finds the certificates in whatever importCertificateKey was given. A secret key may lie beside
// them, or be there by mistake, so the copies are wiped as importKey's are.
import { extentOf, Tag } from '../../encoding/der.js';
import { wrongType } from '../../errors.js';
import { endsAt, identifyRaw } from '../binary.js';
import { type Certificate, decodeCertificate } from '../certificate.js';
import {
  CERTIFICATE,
  type Container,
  containerLabelled,
  identifyContainer,
} from '../containers.js';
import { readAndWipe, readInput } from '../input.js';
import { invalidKey } from '../key.js';
import { checkIsContent, checkNoBytesLost } from '../mistakes.js';
import { findBase64OrHex } from './base64-or-hex.js';
import { type Block, findBlocks, holdsData, readBlock } from './pem.js';
import { normalise, textOf } from './text.js';

const KEY: Container = { name: 'a key', advice: ' Read it with importKey.', shellAdvice: '' };
const NONE = 'The input holds no certificate: expected X.509 in PEM or DER.';

function unexpected({ name, advice, shellAdvice = advice }: Container): Error {
  return invalidKey(`This is ${name}; expected a certificate.`, advice, shellAdvice);
}

function fromDer(der: Uint8Array): Certificate {
  const container = identifyContainer(der) ?? CERTIFICATE;
  if (container !== CERTIFICATE) throw unexpected(container);
  return decodeCertificate(der);
}

function fromBlock(text: string, block: Block): Certificate {
  // OpenSSL puts its trust settings after the certificate.
  const hasSettings = block.label.startsWith('TRUSTED');
  return readAndWipe(readBlock(text, block), (der) =>
    fromDer(hasSettings ? der.subarray(0, extentOf(der).end) : der),
  );
}

/** Undefined if the text has no PEM. */
function fromPem(text: string): Certificate[] | undefined {
  const all = findBlocks(text);
  const real = all.filter((block) => holdsData(text, block));
  const blocks = real.length > 0 ? real : all;
  const wanted = blocks.filter(({ label }) => containerLabelled(label) === CERTIFICATE);
  if (wanted.length > 0) return wanted.map((block) => fromBlock(text, block));
  if (!blocks[0]) return undefined;
  throw unexpected(blocks[0].label.includes('KEY') ? KEY : containerLabelled(blocks[0].label));
}

/** `nested` says that the text was itself decoded from base64 or hex. Only one such layer is read. */
function fromText(text: string, nested = false): Certificate[] {
  const plain = normalise(text);
  const certificates = fromPem(plain);
  if (certificates) return certificates;
  if (plain.includes('"kty"')) throw unexpected(KEY);
  checkIsContent(text, plain, 'certificate');
  const bytes = nested ? undefined : findBase64OrHex(plain);
  if (!bytes) throw invalidKey(NONE);
  return readAndWipe(bytes, () => fromBytes(bytes, true));
}

/** A key's DER opens with a version, or with an algorithm. */
function opensAsKey(bytes: Uint8Array): boolean {
  const inner = bytes.subarray(extentOf(bytes).start);
  const isAlgorithm = inner[0] === Tag.sequence && inner[extentOf(inner).start] === Tag.oid;
  return bytes[0] === Tag.sequence && (inner[0] === Tag.integer || isAlgorithm);
}

function fromBytes(bytes: Uint8Array, nested = false): Certificate[] {
  const isDer = bytes[0] === Tag.sequence && (bytes[1] ?? 0) >= 0x80;
  const text = isDer ? undefined : textOf(bytes);
  if (text !== undefined) return fromText(text, nested);
  checkNoBytesLost(bytes);
  if (!identifyContainer(bytes)) {
    if (identifyRaw(bytes) || opensAsKey(bytes)) throw unexpected(KEY);
    if (!isDer) throw invalidKey(NONE);
  }
  // A chain may be one DER after another.
  const certificates: Certificate[] = [];
  for (let rest = bytes; !endsAt(rest, 0); ) {
    const { end } = extentOf(rest);
    const isWhole = endsAt(rest, end) || rest[end] === Tag.sequence;
    certificates.push(fromDer(isWhole ? rest.subarray(0, end) : rest));
    rest = rest.subarray(end);
  }
  return certificates;
}

export function readCertificates(data: unknown): Certificate[] | Promise<Certificate[]> {
  const certificates = readInput(data, fromText, fromBytes);
  if (certificates) return certificates;
  const isParsed =
    typeof data === 'object' && data !== null && ('rawData' in data || 'raw' in data);
  const hint = isParsed ? ' Pass its DER: the rawData or raw of a parsed certificate.' : '';
  throw wrongType('data', 'a string, Uint8Array, ArrayBuffer or Blob', data, hint);
}
