// The service's routes. It keeps no state, so any number of replicas can share its key files.
import { createHash, timingSafeEqual } from 'node:crypto';
import Fastify from 'fastify';
import { QteslaError } from 'qtesla';
import { signJwt, verifyJwt } from 'qtesla/jwt';

/** The issuer of the tokens, and their audience too. */
const SERVICE = 'qtesla-example';
const TOKEN_SECONDS = 15 * 60;
/** So that even a p-III token stays well under Node's 16 KiB of headers. */
const MAX_SUBJECT = 256;

/** @param {number} statusCode @param {string} message */
const refusal = (statusCode, message) => Object.assign(new Error(message), { statusCode });

/** Hashes have one length, so comparing them hides the token's too. @param {string} text */
const hashed = (text) => createHash('sha256').update(text).digest();

/** @param {import('fastify').FastifyRequest} request */
const bearerOf = (request) =>
  /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';

/**
 * @param {object} settings
 * @param {import('qtesla').Signer | import('qtesla/hybrid').HybridSigner} settings.signer
 * @param {import('qtesla').Verifier | import('qtesla/hybrid').HybridVerifier} settings.verifier
 * @param {string} settings.publicPem
 * @param {Awaited<ReturnType<typeof import('./keys.mjs').prepareTokenKeys>>} settings.tokenKeys
 * @param {string} settings.token What a client must present to sign, or to have a JWT issued.
 * @param {number} settings.maxBytes Of a request's body.
 * @param {number} settings.maxQueue Requests under way at once, on each route.
 */
export function buildApp({ signer, verifier, publicPem, tokenKeys, token, maxBytes, maxQueue }) {
  // The timeout frees the places of clients that stop sending.
  const app = Fastify({
    requestTimeout: 30_000,
    http: { headersTimeout: 10_000, connectionsCheckingInterval: 1000 },
    logger: { level: 'error' },
  });
  const tokenHash = hashed(token);
  const tooLarge = () => refusal(413, `The body may have at most ${maxBytes} bytes.`);
  // Counted apart, so that clients with no token can't crowd out those who sign.
  const underWay = { sign: 0, verify: 0, token: 0, me: 0 };
  let draining = false;

  // Every body is a message, whatever its type says, and is read only as it is hashed.
  app.addHook('onRequest', async (request) => {
    request.headers['content-type'] = 'application/octet-stream';
  });
  app.addContentTypeParser('application/octet-stream', (_request, _body, done) => done(null));

  /** @param {import('node:http').IncomingMessage} body */
  async function* limited(body) {
    let length = 0;
    try {
      // Left open on an error, so that the refusal can still be sent.
      for await (const chunk of body.iterator({ destroyOnReturn: false })) {
        length += chunk.length;
        if (length > maxBytes) break;
        yield chunk;
      }
    } catch {
      throw refusal(400, 'The body was cut short.');
    }
    if (length > maxBytes) throw tooLarge();
  }

  /**
   * Gives `work` the request's body, if there is room for it.
   * @template T
   * @param {keyof typeof underWay} route
   * @param {import('fastify').FastifyRequest} request
   * @param {(body: AsyncIterable<Uint8Array>) => Promise<T>} work
   */
  async function admit(route, request, work) {
    if (Number(request.headers['content-length']) > maxBytes) throw tooLarge();
    if (underWay[route] >= maxQueue) throw refusal(503, 'The queue is full. Try again shortly.');
    underWay[route]++;
    try {
      return await work(limited(request.raw));
    } finally {
      underWay[route]--;
    }
  }

  /** @param {import('fastify').FastifyRequest} request */
  function authorise(request) {
    if (timingSafeEqual(hashed(bearerOf(request)), tokenHash)) return;
    throw refusal(401, 'Signing needs the header Authorization: Bearer <token>.');
  }

  app.get('/public-key', async (_request, reply) =>
    reply.type('application/x-pem-file').send(publicPem),
  );

  app.post('/sign', async (request) => {
    authorise(request);
    const signature = await admit('sign', request, signer.sign);
    return { signature: Buffer.from(signature.buffer).toString('base64') };
  });

  app.post('/verify', async (request) => {
    const text = request.headers['x-signature'];
    const signature = Buffer.from(String(text), 'base64');
    // Buffer skips what is not base64, so compare.
    if (signature.toString('base64') !== text) {
      throw refusal(400, 'Verifying needs the header X-Signature: <signature in base64>.');
    }
    return { valid: await admit('verify', request, (body) => verifier.verify(signature, body)) };
  });

  app.get('/.well-known/jwks.json', async (_request, reply) =>
    reply
      .type('application/jwk-set+json')
      .header('cache-control', 'max-age=300')
      .send(tokenKeys.jwks),
  );

  app.post('/token', async (request, reply) => {
    authorise(request);
    const { sub } = /** @type {{ sub?: unknown }} */ (request.query);
    if (typeof sub !== 'string' || sub === '' || sub.length > MAX_SUBJECT) {
      throw refusal(400, `A token needs one ?sub=<subject> of 1 to ${MAX_SUBJECT} characters.`);
    }
    const claims = { iss: SERVICE, aud: SERVICE, sub };
    const issue = () => signJwt(claims, tokenKeys.signer, { expiresIn: TOKEN_SECONDS });
    reply.header('cache-control', 'no-store');
    return { token: await admit('token', request, issue) };
  });

  app.get('/me', async (request) => {
    const jwt = bearerOf(request);
    if (!jwt) throw refusal(401, 'This needs the header Authorization: Bearer <JWT from /token>.');
    const expected = { issuer: SERVICE, audience: SERVICE, requiredClaims: ['sub', 'exp'] };
    try {
      return (await admit('me', request, () => verifyJwt(jwt, tokenKeys.keys, expected))).payload;
    } catch (error) {
      const isBadToken = error instanceof QteslaError && error.code.startsWith('ERR_TOKEN_');
      throw isBadToken ? refusal(401, error.message) : error;
    }
  });

  app.setErrorHandler((/** @type {Error & { statusCode?: number }} */ error, request, reply) => {
    const { statusCode = 500 } = error;
    if (statusCode === 401) reply.header('www-authenticate', 'Bearer');
    if (statusCode === 503) reply.header('retry-after', 1);
    if (statusCode === 500) request.log.error(error);
    return reply
      .code(statusCode)
      .send({ error: statusCode === 500 ? 'Internal error.' : error.message });
  });

  app.addHook('preClose', async () => {
    draining = true;
  });
  app.addHook('onSend', async (_request, reply) => {
    // An open connection would hold up the drain, or go on sending a body that is too large.
    if (draining || reply.statusCode === 413) reply.header('connection', 'close');
  });
  return app;
}
