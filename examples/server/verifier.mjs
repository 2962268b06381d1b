// A second service, which has no key of its own. It checks the first one's tokens through its key
// set, and follows a rotation with no restart. README.md lists its settings.
import Fastify from 'fastify';
import { QteslaError } from 'qtesla';
import { allSchemes } from 'qtesla/hybrid';
import { createRemoteKeySet, verifyJwt } from 'qtesla/jwt';
import { setting, wholeNumber } from './settings.mjs';

const EXPECTED = {
  issuer: 'qtesla-example',
  audience: 'qtesla-example',
  requiredClaims: ['sub', 'exp'],
};

async function main() {
  const url = setting('QTESLA_JWKS_URL') ?? 'http://127.0.0.1:8080/.well-known/jwks.json';
  const keys = createRemoteKeySet(url, {
    schemes: allSchemes,
    cacheMaxAge: setting('QTESLA_JWKS_MAX_AGE'),
    cooldownDuration: setting('QTESLA_JWKS_COOLDOWN'),
  });
  const app = Fastify({ logger: { level: 'error' } });

  app.get('/me', async (request, reply) => {
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    try {
      return (await verifyJwt(token, keys, EXPECTED)).payload;
    } catch (error) {
      if (error instanceof QteslaError && error.code.startsWith('ERR_TOKEN_')) {
        return reply.code(401).header('www-authenticate', 'Bearer').send({ error: error.message });
      }
      // The token may be good, so don't make its holder sign in again.
      request.log.error(error);
      return reply.code(503).header('retry-after', 1).send({ error: 'Try again shortly.' });
    }
  });

  const host = setting('QTESLA_HOST') ?? '127.0.0.1';
  console.log(`Listening on ${await app.listen({ host, port: wholeNumber('PORT', 8081, 0) })}`);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
