// A real server on loopback, whose answers a test chooses.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportKeySet } from 'qtesla/jwt';
import { onTestFinished } from 'vitest';

export const jwksOf = async (...parties) => JSON.stringify(await exportKeySet(parties));

/** It starts with these parties' keys, and closes when the test ends. */
export async function startIssuer(...parties) {
  const issuer = {
    requests: [],
    async publish(...listed) {
      const json = await jwksOf(...listed);
      issuer.answer = (response) => response.end(json);
    },
    /** Resolves to the response to the next request, which is the test's to write. */
    holdNext: () =>
      new Promise((resolve) => {
        const usual = issuer.answer;
        issuer.answer = (response) => {
          issuer.answer = usual;
          resolve(response);
        };
      }),
  };
  await issuer.publish(...parties);
  const server = createServer((request, response) => {
    issuer.requests.push(request);
    issuer.answer(response, request);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  issuer.url = `http://127.0.0.1:${server.address().port}/jwks.json`;
  return issuer;
}
