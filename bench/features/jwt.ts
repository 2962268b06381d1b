// Tokens: verifying beside jose's Ed25519, and through a local and a remote key set.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { generateKeyPair, jwtVerify, SignJWT } from 'jose';
import { qteslaP1, type Scheme } from 'qtesla';
import { createKeySet, createRemoteKeySet, exportKeySet, signJwt, verifyJwt } from 'qtesla/jwt';
import type { Figure } from './figure.js';

type Task = () => Promise<unknown>;

const ROUNDS = 21;
const CALLS = 300;

/** Each task's median microseconds a call, one call at a time. The tasks take turns. */
async function race<Name extends string>(tasks: Record<Name, Task>): Promise<Record<Name, number>> {
  const runs = Object.entries<Task>(tasks).map(([name, task]) => ({
    name,
    task,
    times: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { task, times } of runs) {
      const start = performance.now();
      for (let i = 0; i < CALLS; i++) await task();
      times.push(((performance.now() - start) * 1000) / CALLS);
    }
  }
  const median = (times: number[]) => times.sort((a, b) => a - b)[ROUNDS >> 1];
  const medians = runs.map(({ name, times }) => [name, median(times)]);
  return Object.fromEntries(medians);
}

const EXPECTED = { issuer: 'https://login.example.com', audience: 'https://api.example.com' };
const CLAIMS = {
  iss: EXPECTED.issuer,
  aud: EXPECTED.audience,
  sub: '7c9e6679-7425-40de-944b-e07fc1f90ae7',
  jti: '550e8400-e29b-41d4-a716-446655440000',
  scope: 'openid profile email orders:read orders:write',
  email: 'alice@example.com',
};

/** One set as both kinds. The remote one is fetched from loopback, and then stays at hand. */
async function keySets(scheme: Scheme, publicKey: Uint8Array) {
  const jwks = await exportKeySet([publicKey]);
  const server = createServer((_, response) => response.end(JSON.stringify(jwks)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const schemes = [scheme];
  const remote = createRemoteKeySet(`http://127.0.0.1:${port}/`, { schemes });
  await remote.reload().finally(() => server.close());
  return { local: await createKeySet(jwks, { schemes }), remote };
}

export async function measure(): Promise<Figure[]> {
  const scheme = qteslaP1.with({ backend: 'native' });
  const signer = await scheme.signer((await scheme.generateKeyPair()).secretKey);
  const verifier = await scheme.verifier(signer.publicKey);
  // As from a socket: a string that was joined in JavaScript is slower to read.
  const received = (token: string) => Buffer.from(token).toString();

  const ours = received(await signJwt(CLAIMS, signer, { expiresIn: '1h' }));
  const ed25519 = await generateKeyPair('Ed25519');
  const theirs = received(
    await new SignJWT(CLAIMS)
      .setProtectedHeader({ alg: 'Ed25519', typ: 'JWT', kid: 'k'.repeat(43) })
      .setIssuedAt()
      .setExpirationTime('1h')
      .sign(ed25519.privateKey),
  );
  const { local, remote } = await keySets(scheme, signer.publicKey);
  const usual = await race({
    ours: () => verifyJwt(ours, verifier, EXPECTED),
    local: () => verifyJwt(ours, local, EXPECTED),
    remote: () => verifyJwt(ours, remote, EXPECTED),
    jose: () => jwtVerify(theirs, ed25519.publicKey, EXPECTED),
  });

  return [
    { what: '`verifyJwt`, prepared native p-I key', value: usual.ours, unit: 'µs' },
    { what: 'The same through `createKeySet`', value: usual.local, unit: 'µs' },
    {
      what: 'The same through `createRemoteKeySet`, once fetched',
      value: usual.remote,
      unit: 'µs',
    },
    { what: "jose's `jwtVerify`, Ed25519", value: usual.jose, unit: 'µs' },
  ];
}
