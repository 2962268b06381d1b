import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { qteslaP1 } from 'qtesla';
import { allSchemes, qteslaP1Ed25519, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { createKeySet, signJwt, verifyJwt } from 'qtesla/jwt';
import { exportKey } from 'qtesla/keys';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { launch, startService, TOKEN } from './launch.mjs';

const folder = mkdtempSync(join(tmpdir(), 'qtesla-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function keyFiles(name, scheme) {
  const { publicKey, secretKey } = await scheme.generateKeyPair();
  const [key, pub] = [join(folder, `${name}.key`), join(folder, `${name}.pub`)];
  writeFileSync(key, await exportKey(secretKey, 'pem'));
  writeFileSync(pub, await exportKey(publicKey, 'pem'));
  return { key, pub, signer: await scheme.signer(secretKey) };
}

const old = await keyFiles('old', qteslaP1);
const next = await keyFiles('next', qteslaP3Ed25519);

const hybrid = await keyFiles('hybrid', qteslaP1Ed25519);
const plainHalf = join(folder, 'half.pub');
const half = hybrid.signer.publicKey.subarray(0, qteslaP1.lengths.publicKey);
writeFileSync(plainHalf, await exportKey(half, 'pem'));

const start = async (settings) => clientOf(await launch(settings));

function clientOf({ url, child, exited }) {
  onTestFinished(() => child.kill('SIGKILL'));
  async function call(method, path, bearer, body) {
    const headers = bearer ? { authorization: `Bearer ${bearer}` } : {};
    const response = await fetch(url + path, { method, headers, body });
    return { status: response.status, ...(await response.json()) };
  }
  return {
    url,
    stop: () => child.kill('SIGKILL') && exited,
    call,
    issue: async (sub) =>
      (await call('POST', `/token?${new URLSearchParams({ sub })}`, TOKEN)).token,
    me: (token) => call('GET', '/me', token),
    jwks: () => call('GET', '/.well-known/jwks.json'),
  };
}

test('issues a token that it accepts, as does a reader of its key set', async () => {
  const { call, issue, me, jwks } = await start();
  const token = await issue('alice é');
  expect(await me(token)).toMatchObject({ status: 200, sub: 'alice é' });
  const keys = await createKeySet(await jwks(), { schemes: allSchemes });
  const { payload, protectedHeader } = await verifyJwt(token, keys);
  expect(protectedHeader.alg).toBe('qTESLA-p-I-Ed25519');
  expect(payload.exp - payload.iat).toBe(900);

  for (const bearer of [undefined, token]) {
    expect((await call('POST', '/token?sub=a', bearer)).status).toBe(401);
  }
  for (const query of ['', '?sub=', '?sub=a&sub=b', `?sub=${'a'.repeat(257)}`]) {
    expect((await call('POST', `/token${query}`, TOKEN)).status).toBe(400);
  }
  for (const bad of [undefined, TOKEN, token.slice(0, -4)])
    expect((await me(bad)).status).toBe(401);
});

test('refuses a token that /sign signed, an expired one, and one for another service', async () => {
  const { call, me } = await start({ QTESLA_JWT_KEY_FILE: next.key });
  const claims = { iss: 'qtesla-example', aud: 'qtesla-example', sub: 'root' };
  const good = await signJwt(claims, next.signer, { expiresIn: 900 });
  expect((await me(good)).status).toBe(200);

  const signed = good.slice(0, good.lastIndexOf('.'));
  const { signature } = await call('POST', '/sign', TOKEN, signed);
  for (const [token, error] of [
    [`${signed}.${Buffer.from(signature, 'base64').toString('base64url')}`, /signature/],
    [await signJwt(claims, next.signer, { expiresIn: -1 }), /expired/],
    [await signJwt(claims, next.signer), /"exp"/],
    [await signJwt({ ...claims, aud: 'other' }, next.signer, { expiresIn: 900 }), /"aud"/],
  ]) {
    expect(await me(token)).toEqual({ status: 401, error: expect.stringMatching(error) });
  }
});

test("accepts the old key's tokens after a rotation, until that key is dropped", async () => {
  const before = await start({ QTESLA_JWT_KEY_FILE: old.key, QTESLA_JWT_ACCEPTED_FILES: next.pub });
  const during = await start({
    QTESLA_JWT_KEY_FILE: next.key,
    QTESLA_JWT_ACCEPTED_FILES: [old.pub, old.key, next.pub].join(delimiter),
  });
  const after = await start({ QTESLA_JWT_KEY_FILE: next.key });
  // The longest token that it issues: JSON spends six characters on each of these.
  const tokens = [await before.issue('alice'), await during.issue('\x01'.repeat(256))];
  const statuses = ({ me }) => Promise.all(tokens.map(async (token) => (await me(token)).status));
  expect(await statuses(before)).toEqual([200, 200]);
  expect(await statuses(during)).toEqual([200, 200]);
  expect(await statuses(after)).toEqual([401, 200]);
  expect((await during.jwks()).keys.map(({ alg }) => alg)).toEqual([
    'qTESLA-p-III-Ed25519',
    'qTESLA-p-I',
  ]);
});

test('the second service follows a rotation and an outage, with no restart', async () => {
  let issuer = await start({ QTESLA_JWT_KEY_FILE: old.key });
  const PORT = new URL(issuer.url).port;
  const { me } = clientOf(
    await startService('verifier.mjs', {
      QTESLA_JWKS_URL: `${issuer.url}/.well-known/jwks.json`,
      QTESLA_JWKS_COOLDOWN: '0s',
      QTESLA_JWKS_MAX_AGE: '2s',
    }),
  );
  const soon = (token, status) =>
    vi.waitFor(async () => expect((await me(token)).status).toBe(status), { timeout: 60_000 });
  const earlier = await issuer.issue('alice');
  expect(await me(earlier)).toMatchObject({ status: 200, sub: 'alice' });
  for (const bad of [undefined, earlier.slice(0, -4), await signJwt({}, old.signer)]) {
    expect((await me(bad)).status).toBe(401);
  }

  await issuer.stop();
  issuer = await start({ PORT, QTESLA_JWT_KEY_FILE: next.key, QTESLA_JWT_ACCEPTED_FILES: old.pub });
  const later = await issuer.issue('bob');
  expect(await me(later)).toMatchObject({ status: 200, sub: 'bob' });
  expect((await me(earlier)).status).toBe(200);

  await issuer.stop();
  await soon(later, 503);
  issuer = await start({ PORT, QTESLA_JWT_KEY_FILE: next.key });
  await soon(later, 200);
  expect((await me(earlier)).status).toBe(401);
});

test.each([
  [{ QTESLA_KEY_FILE: old.key, QTESLA_JWT_KEY_FILE: old.key }, /would sign any token/],
  [{ QTESLA_KEY_FILE: old.key, QTESLA_JWT_ACCEPTED_FILES: old.pub }, /would sign any token/],
  [{ QTESLA_KEY_FILE: hybrid.key, QTESLA_JWT_ACCEPTED_FILES: plainHalf }, /would sign any token/],
  [{ QTESLA_JWT_KEY_FILE: old.pub }, /QTESLA_JWT_KEY_FILE holds a public key/],
])('names a bad key setting, %#', async (settings, message) => {
  await expect(launch(settings)).rejects.toThrow(message);
});
