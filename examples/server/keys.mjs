// Loads the keys: one that signs anything, and others for tokens alone.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { allSchemes, qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { createKeySet, exportKeySet } from 'qtesla/jwt';
import { exportKey, fingerprint, importKey } from 'qtesla/keys';
import { setting, wholeNumber } from './settings.mjs';

const { env } = process;

/** @typedef {(typeof allSchemes)[number]} AnyScheme */

/** @param {AnyScheme} scheme */
const configured = (scheme) =>
  scheme.with({
    backend: /** @type {import('qtesla').BackendName | undefined} */ (setting('QTESLA_BACKEND')),
    threads: env.QTESLA_THREADS === undefined ? undefined : wholeNumber('QTESLA_THREADS', 1, 1),
  });

/** @param {string} path @param {string} variable The one that names it. */
async function readKey(path, variable) {
  const file = readFileSync(resolve(env.INIT_CWD ?? '.', path));
  try {
    return await importKey(file, {
      schemes: allSchemes,
      passphrase: env.QTESLA_PASSPHRASE || undefined,
    });
  } catch (cause) {
    throw new Error(`${variable}, ${path}: ${/** @type {Error} */ (cause).message}`, { cause });
  } finally {
    file.fill(0);
  }
}

/** Wipes the key. @param {AnyScheme} scheme @param {Uint8Array} key */
const signerOf = (scheme, key) =>
  configured(scheme)
    .signer(key)
    .finally(() => key.fill(0));

/** @param {string} path @param {string} variable */
async function readSigner(path, variable) {
  const { scheme, type, key } = await readKey(path, variable);
  if (type === 'secret') return signerOf(scheme, key);
  throw new Error(`${variable} holds a public key; signing needs the secret one.`);
}

/** A key file that is made on the first start, for trying the service out. */
async function trialKeyFile() {
  const file = fileURLToPath(new URL('trial.key', import.meta.url));
  if (!existsSync(file)) {
    const { secretKey } = await qteslaP3Ed25519.generateKeyPair();
    writeFileSync(file, await exportKey(secretKey, 'pem'), { mode: 0o600, flag: 'wx' });
    secretKey.fill(0);
  }
  console.log(`QTESLA_KEY_FILE is not set, so the key is ${file}`);
  return file;
}

/** The key of /sign and /verify. */
export async function prepareKeys() {
  const path = setting('QTESLA_KEY_FILE') ?? (await trialKeyFile());
  const signer = await readSigner(path, 'QTESLA_KEY_FILE');
  const { scheme, publicKey } = signer;
  const { name, threads } = await scheme.backend();
  console.log(`${scheme.name} ${await fingerprint(publicKey)} on ${name}, threads: ${threads}`);
  return {
    signer,
    verifier: await scheme.verifier(publicKey),
    publicPem: await exportKey(publicKey, 'pem'),
  };
}

async function tokenSigner() {
  const path = setting('QTESLA_JWT_KEY_FILE');
  if (path) return readSigner(path, 'QTESLA_JWT_KEY_FILE');
  console.log('QTESLA_JWT_KEY_FILE is not set, so only this process will accept its tokens.');
  return signerOf(qteslaP1Ed25519, (await qteslaP1Ed25519.generateKeyPair()).secretKey);
}

/** @param {string} path */
async function readAcceptedKey(path) {
  const { scheme, type, key } = await readKey(path, 'QTESLA_JWT_ACCEPTED_FILES');
  return type === 'public' ? key : scheme.getPublicKey(key).finally(() => key.fill(0));
}

/** @param {Uint8Array} one @param {Uint8Array} other */
const isSame = (one, other) => Buffer.compare(one, other) === 0;

/** A hybrid's key starts with a plain one. @param {Uint8Array} one @param {Uint8Array} other */
const overlap = (one, other) =>
  isSame(one.subarray(0, other.length), other.subarray(0, one.length));

/**
 * The key that issues tokens, and the set of all those whose tokens are accepted.
 * @param {Uint8Array} signsAnything The public key of /sign.
 */
export async function prepareTokenKeys(signsAnything) {
  const signer = await tokenSigner();
  const publicKeys = [signer.publicKey];
  for (const path of setting('QTESLA_JWT_ACCEPTED_FILES')?.split(delimiter) ?? []) {
    if (path.trim() === '') continue;
    const key = await readAcceptedKey(path.trim());
    if (!publicKeys.some((other) => isSame(key, other))) publicKeys.push(key);
  }
  if (publicKeys.some((key) => overlap(key, signsAnything))) {
    throw new Error(
      "The key of QTESLA_KEY_FILE can't be a key for tokens too: /sign would sign any token with it.",
    );
  }
  const jwks = await exportKeySet(publicKeys);
  const schemes = allSchemes.map(configured);
  return { signer, jwks, keys: await createKeySet(jwks, { schemes }) };
}
