// Tells the binary forms apart: raw keys, the three DER structures, and their look-alikes.
import { copyOf } from '../encoding/bytes.js';
import { extentOf, Tag } from '../encoding/der.js';
import { identifyContainer } from './containers.js';
import { type KeyLabel, keyFields, readAlgorithm } from './der.js';
import { decrypt } from './encryption.js';
import { foreign } from './foreign.js';
import { readAndWipe } from './input.js';
import {
  type DecodedKey,
  identifyKey,
  invalidKey,
  SCHEMES,
  severalKeys,
  wrongLength,
} from './key.js';
import { decodePkcs8, decodeSpki } from './key-info.js';
import { checkNoBytesLost } from './mistakes.js';
import { oldKeyLength } from './old-key.js';
import { isEncryption } from './pbes2.js';

/** Whether the bytes from `end` on are only the line end that an editor or `echo` adds. */
export function endsAt(bytes: Uint8Array, end: number): boolean {
  const extra = bytes.length - end;
  return (
    extra === 0 || (bytes.at(-1) === 10 && (extra === 1 || (extra === 2 && bytes[end] === 13)))
  );
}

function checkNotContainer(bytes: Uint8Array): void {
  const container = identifyContainer(bytes);
  if (container) throw foreign(container.name, container.advice, container.shellAdvice);
}

/** Which of the three structures this DER is. Throws for any other. */
function labelOf(der: Uint8Array): KeyLabel {
  checkNotContainer(der);
  const fields = keyFields(der);
  if (fields.nextTag === Tag.integer) {
    fields.take(Tag.integer, 'the version');
    const next: number | undefined = fields.nextTag;
    if (next === Tag.integer) throw foreign('an RSA or DSA key');
    if (next === Tag.octetString) throw foreign('an EC (elliptic-curve) key');
    return 'PRIVATE KEY';
  }
  const { oid } = readAlgorithm(fields, 'the algorithm');
  const isEncrypted = isEncryption(oid) || fields.nextTag === Tag.octetString;
  return isEncrypted ? 'ENCRYPTED PRIVATE KEY' : 'PUBLIC KEY';
}

/** Reads `der` before its first await. `claimed` is its PEM label, if it came with one. */
export async function readDer(
  der: Uint8Array,
  passphrase: string | undefined,
  claimed?: KeyLabel,
): Promise<DecodedKey> {
  const label = labelOf(der);
  if (claimed && claimed !== label) {
    throw invalidKey(`The PEM is labelled ${claimed}, but what it holds is a ${label} block.`);
  }
  if (label === 'PUBLIC KEY') return decodeSpki(der);
  if (label === 'PRIVATE KEY') return decodePkcs8(der);
  return readAndWipe(await decrypt(der, passphrase), decodePkcs8);
}

/**
 * Whether the bytes start as a key's DER does, whole or not: a SEQUENCE that opens with a version,
 * or with an OID or a version one level down. Fewer than one raw public key in 2^32 does.
 */
function startsAsDer(bytes: Uint8Array): boolean {
  if (bytes[0] !== Tag.sequence || (bytes[1] ?? 0) > 0x83) return false;
  const { start, end } = extentOf(bytes);
  if (!identifyRaw(bytes) && (end === bytes.length || bytes[1] === 0x82)) return true;
  const inner = bytes.subarray(start);
  if (inner[0] === Tag.integer) return inner[1] === 1 && inner[3] === Tag.sequence;
  const next = inner.subarray(extentOf(inner).start);
  return inner[0] === Tag.sequence && next[0] === Tag.oid && (next[1] ?? 0) < 16;
}

/** The set and type of a raw key, and where it ends: a line end may follow it. */
export function identifyRaw(
  bytes: Uint8Array,
): (Omit<DecodedKey, 'key'> & { end: number }) | undefined {
  for (let end = bytes.length; end >= bytes.length - 2; end--) {
    const old = SCHEMES.find((scheme) => oldKeyLength(scheme) === end);
    const kind = old ? ({ scheme: old, type: 'secret' } as const) : identifyKey(end);
    if (kind && endsAt(bytes, end)) return { ...kind, end };
  }
  return undefined;
}

/** Reads `bytes` before its first await. */
export async function readBinary(
  bytes: Uint8Array,
  passphrase: string | undefined,
  wasText: boolean,
): Promise<DecodedKey> {
  const raw = identifyRaw(bytes);
  if (!raw) checkNotContainer(bytes);
  if (startsAsDer(bytes)) {
    const { end } = extentOf(bytes);
    if (startsAsDer(bytes.subarray(end))) throw severalKeys('at least 2');
    return readDer(endsAt(bytes, end) ? bytes.subarray(0, end) : bytes, passphrase);
  }
  if (raw) return { scheme: raw.scheme, type: raw.type, key: copyOf(bytes.subarray(0, raw.end)) };
  checkNoBytesLost(bytes);
  const counted = wasText ? 'its base64 or hex decodes to' : 'it has';
  const cause = `The input is neither DER nor a raw key: ${counted} ${bytes.length} bytes.`;
  throw wrongLength(cause, bytes);
}
