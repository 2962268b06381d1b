// Reads what --pub names: a key, a certificate, a file of several, or a folder of such files.
import { readdirSync } from 'node:fs';
import { sep } from 'node:path';
import { shellReasonOf } from '../../errors.js';
import { fingerprint, importCertificateKey } from '../../keys/index.js';
import { whyNotForVerifying } from '../../keys/jwk-use.js';
import { type Entry, readList } from '../../keys/lenient/index.js';
import { isFingerprint } from '../../manifest/format.js';
import { type Arguments, UsageError } from '../arguments.js';
import { statusOf } from '../files/identity.js';
import { importUnlessEncrypted, warnOfCertificate, wipe } from '../files/key-file.js';
import { cannotRead, isStdin, labelOf, readSmallFile } from '../files/read.js';
import { readRegularFile } from '../files/regular.js';
import { type AnyScheme, SCHEMES } from '../schemes.js';
import { complain } from '../terminal/output.js';

/** About 300 keys of p-III, in PEM. */
const MAX_FILE_BYTES = 16 << 20;

export interface PublicKey {
  readonly scheme: AnyScheme;
  readonly key: Uint8Array;
  readonly fingerprint: string;
  /** Its file and, if that has several, its place there. */
  readonly source: string;
  readonly isCertificate: boolean;
}

/** The file holds secret keys, and nothing else. */
class SecretKeyError extends Error {}

function importEntry({ data, fault, isCertificate, line = 1 }: Entry) {
  if (fault || data === undefined) return Promise.reject(new Error(fault));
  const read = (input: Uint8Array | string) =>
    isCertificate
      ? importCertificateKey(input, { schemes: SCHEMES })
      : importUnlessEncrypted(input);
  if (typeof data !== 'string') return read(data);
  // Again from its own line, so that a line that the error names is the file's.
  return read(data).catch(() => read('\n'.repeat(line - 1) + data));
}

/** RFC 7517 has a set's reader ignore these. An AKP key with no `alg` is a damaged one. */
function isOtherAlgorithm({ role, jwk: { kty, alg } = {} }: Entry): boolean {
  if (role !== 'member') return false;
  return typeof alg === 'string' ? !/^qTESLA/i.test(alg) : typeof kty === 'string' && kty !== 'AKP';
}

async function importEntries(entries: readonly Entry[], name: string): Promise<PublicKey[]> {
  const keys: PublicKey[] = [];
  let secret: string | undefined;
  for (const [i, entry] of entries.filter((entry) => !isOtherAlgorithm(entry)).entries()) {
    const { line, jwk, role, isCertificate = false } = entry;
    const source = entries.length > 1 ? `${name} #${i + 1}` : name;
    const place = line ? `${name}: line ${line}` : name;
    const isInList = entries.length > 1 || role === 'member';
    const objection = jwk && isInList && !jwk.priv && whyNotForVerifying(jwk);
    if (objection) {
      complain(`warning: ${place}: passed over a key, as ${objection}`);
      continue;
    }
    const found = await importEntry(entry).catch((error) => {
      throw new Error(`${place}: ${shellReasonOf(error)}`);
    });
    if (found === 'encrypted' || found.type === 'secret') {
      wipe(found);
      secret ??= `${source} holds a secret key${line ? ` on line ${line}` : ''}, but --pub needs the public one. Get that from qtesla pubkey`;
    } else {
      const { scheme, key } = found;
      keys.push({ scheme, key, fingerprint: await fingerprint(key), source, isCertificate });
    }
  }
  if (secret) throw keys.length > 0 ? new Error(secret) : new SecretKeyError(secret);
  if (keys.length === 0) throw new Error(`${name} holds no qTESLA key that is for verifying`);
  return keys;
}

async function keysIn(content: Uint8Array, name: string): Promise<PublicKey[]> {
  try {
    if (content.length > MAX_FILE_BYTES) {
      throw new Error(`${name}: a file of keys may have at most 16 MiB`);
    }
    return await importEntries(readList(content), name);
  } finally {
    content.fill(0);
  }
}

/** Passes over hidden files, folders and secret keys in silence, and other files with a warning. */
async function keysInFolder(folder: string): Promise<PublicKey[]> {
  const keys: PublicKey[] = [];
  let names: string[];
  try {
    names = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
      .map(({ name }) => name);
  } catch (error) {
    throw cannotRead(folder, error);
  }
  for (const name of names.sort()) {
    const path = folder.endsWith(sep) ? folder + name : folder + sep + name;
    try {
      keys.push(...(await keysIn(await readRegularFile(path, MAX_FILE_BYTES), path)));
    } catch (error) {
      if (!(error instanceof SecretKeyError))
        complain(`warning: passed over: ${shellReasonOf(error)}`);
    }
  }
  if (keys.length === 0) throw new Error(`the folder ${folder} holds no public key`);
  return keys;
}

/** A fingerprint that matches no key is harmless while another does, as when a key is being changed. */
function pinned(keys: PublicKey[], fingerprints: readonly string[]): PublicKey[] {
  const found = keys.filter((key) => fingerprints.includes(key.fingerprint));
  if (found.length > 0) return found;
  const { source, fingerprint } = keys[0] as PublicKey;
  const actual = keys.length === 1 ? `: ${source} has ${fingerprint}` : '';
  throw new Error(`no key in --pub has a fingerprint that --fingerprint gives${actual}`);
}

/** The keys that count: those of --pub, less any that --fingerprint leaves out. */
export async function readTrustedKeys(args: Arguments): Promise<PublicKey[]> {
  const fingerprints = args.optional('fingerprint') ? args.all('fingerprint') : undefined;
  if (fingerprints?.some((text) => !isFingerprint(text))) {
    throw new UsageError(
      '--fingerprint must be SHA256: and 43 characters, as qtesla info shows it',
    );
  }
  const all: PublicKey[] = [];
  for (const name of args.all('pub')) {
    if (!isStdin(name) && statusOf(name)?.isDirectory()) all.push(...(await keysInFolder(name)));
    else all.push(...(await keysIn(await readSmallFile(name, MAX_FILE_BYTES), labelOf(name))));
  }
  const keys = fingerprints ? pinned(all, fingerprints) : all;
  for (const { source, isCertificate } of keys) if (isCertificate) warnOfCertificate(source);
  return keys;
}
