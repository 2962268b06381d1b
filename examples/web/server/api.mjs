// PUT /api/keys enrols a public key. PUT /api/uploads stores a file if its signature holds.
import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { QteslaError, qteslaP3 } from 'qtesla';
import { qteslaP3Ed25519 } from 'qtesla/hybrid';
import { exportKey, fingerprint } from 'qtesla/keys';
import { CONTEXT, MAX_UPLOAD_BYTES } from '../protocol.mjs';

/** @import { IncomingMessage, RequestListener } from 'node:http' */
/** @typedef {import('qtesla').Verifier | import('qtesla/hybrid').HybridVerifier} Verifier */

const MAX_KEYS = 100;

class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Node reads no more than the declared length. @param {IncomingMessage} request @param {number} limit */
function checkLength({ headers }, limit) {
  const length = headers['content-length'];
  if (length === undefined) throw new Refusal(411, 'The request needs a Content-Length.');
  if (Number(length) > limit) throw new Refusal(413, `The limit is ${limit} bytes.`);
}

/**
 * Reads the request once, for both the file and the verifier.
 * @param {IncomingMessage} request @param {string} path @param {Verifier} verifier @param {Uint8Array} signature
 */
async function storeAndVerify(request, path, verifier, signature) {
  const storing = pipeline(request, createWriteStream(path));
  const verifying = verifier.verify(signature, request, { context: CONTEXT });
  // Both must have stopped before the caller removes the file.
  await Promise.allSettled([storing, verifying]);
  const [, isValid] = await Promise.all([storing, verifying]);
  if (!isValid) throw new Refusal(403, 'The signature does not match the file. Nothing was kept.');
}

/** @param {string} folder Gets a folder for each upload. @returns {Promise<RequestListener>} */
export async function createApi(folder) {
  // Uploads wait here until they are verified. What is here now was cut off by a crash.
  const incoming = join(folder, '.incoming');
  await rm(incoming, { recursive: true, force: true });
  await mkdir(incoming, { recursive: true });

  /** @type {Map<string, Verifier>} */
  const verifiers = new Map();

  /**
   * Anyone may enrol here, so a signature shows only which key sent a file. A real service enrols
   * a key once, for a user who has logged in, and keeps it with the account.
   * @param {IncomingMessage} request
   */
  async function enrol(request) {
    checkLength(request, qteslaP3Ed25519.lengths.publicKey);
    const key = await buffer(request);
    // Earlier versions of the page made plain keys, and browsers still hold them.
    const scheme = key.length === qteslaP3.lengths.publicKey ? qteslaP3 : qteslaP3Ed25519;
    const verifier = await scheme.verifier(key);
    const id = await fingerprint(verifier.publicKey);
    if (verifiers.size >= MAX_KEYS && !verifiers.has(id)) {
      throw new Refusal(507, `The server holds ${MAX_KEYS} keys, and takes no more.`);
    }
    verifiers.set(id, verifier);
    return id;
  }

  /** @param {IncomingMessage} request */
  async function receive(request) {
    checkLength(request, MAX_UPLOAD_BYTES);
    const verifier = verifiers.get(String(request.headers['key-fingerprint']));
    if (!verifier) throw new Refusal(403, 'Key-Fingerprint names no enrolled key.');
    const signature = Buffer.from(String(request.headers['file-signature']), 'base64');
    const { scheme } = verifier;
    if (signature.length !== scheme.lengths.signature) {
      throw new Refusal(400, `File-Signature must be a ${scheme.name} signature in base64.`);
    }

    // The name is ours: nothing that the client sends becomes part of a path.
    const id = randomUUID();
    const draft = join(incoming, id);
    await mkdir(draft);
    try {
      await storeAndVerify(request, join(draft, 'file'), verifier, signature);
      await writeFile(join(draft, 'file.sig'), signature);
      await writeFile(join(draft, 'key.pub'), await exportKey(verifier.publicKey, 'pem'));
      await rename(draft, join(folder, id));
      return id;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }

  const routes = new Map([
    ['PUT /keys', enrol],
    ['PUT /uploads', receive],
  ]);

  return async (request, response) => {
    /** @param {number} status @param {string} text */
    function answer(status, text) {
      // Closing spares reading the rest of a refused body.
      if (!request.complete) response.setHeader('Connection', 'close');
      response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(text);
    }
    try {
      const route = routes.get(`${request.method} ${request.url}`);
      if (!route) throw new Refusal(404, 'The routes are PUT /api/keys and PUT /api/uploads.');
      answer(201, await route(request));
    } catch (error) {
      if (error instanceof Refusal) return answer(error.status, error.message);
      if (error instanceof QteslaError && error.code === 'ERR_INVALID_KEY') {
        return answer(400, error.message);
      }
      console.error(`${request.method} /api${request.url} failed: ${error}`);
      answer(500, 'The server failed. Nothing was kept.');
    }
  };
}
