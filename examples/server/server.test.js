import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { qteslaP3 } from 'qtesla';
import { allSchemes, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { exportKey, importKey } from 'qtesla/keys';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launch, startService, TOKEN } from './launch.mjs';

const authorization = `Bearer ${TOKEN}`;

async function start(settings, scheme = qteslaP3Ed25519) {
  const server = await launch(settings, scheme);
  onTestFinished(() => server.child.kill('SIGKILL'));
  const post = async (path, body, headers = { authorization }) => {
    const response = await fetch(server.url + path, {
      method: 'POST',
      body,
      headers,
      duplex: 'half',
    });
    return { status: response.status, headers: response.headers, ...(await response.json()) };
  };
  /** A request that the server has begun, and whose body is left open. */
  const begin = async () => {
    const open = request(`${server.url}/sign`, {
      method: 'POST',
      headers: { authorization, expect: '100-continue' },
    });
    await once(open, 'continue');
    open.write('first half, ');
    return open;
  };
  const signs = (signature, message) =>
    scheme.verify(Buffer.from(signature, 'base64'), message, server.publicKey);
  return { ...server, post, begin, signs };
}

const publicKeyAt = async (url) =>
  importKey(await (await fetch(`${url}/public-key`)).text(), { schemes: allSchemes });

test('makes a hybrid trial key and keeps it, and opens a plain one too', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'qtesla-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const here = (name) => fileURLToPath(new URL(name, import.meta.url));
  for (const name of ['main', 'app', 'keys', 'settings']) {
    cpSync(here(`${name}.mjs`), join(folder, `${name}.mjs`));
  }
  symlinkSync(here('node_modules'), join(folder, 'node_modules'), 'junction');
  async function keyAtStart() {
    const { url, child } = await startService(join(folder, 'main.mjs'), {});
    return publicKeyAt(url).finally(() => child.kill('SIGKILL'));
  }
  const { scheme, key } = await keyAtStart();
  expect(scheme.name).toBe('qTESLA-p-III-Ed25519');
  expect((await keyAtStart()).key).toEqual(key);

  const plain = await qteslaP3.generateKeyPair();
  writeFileSync(join(folder, 'trial.key'), await exportKey(plain.secretKey, 'pem'));
  expect((await keyAtStart()).key).toEqual(plain.publicKey);
});

test.each([qteslaP3Ed25519, qteslaP3])('signs and verifies any body with $name', async (own) => {
  const { url, post, signs } = await start({}, own);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const { scheme, key } = await publicKeyAt(url);
  for (const [body, type] of [
    ['{ "a":  1 }', 'application/json'],
    ['', 'text/plain'],
    ['x', 'no type at all'],
    [undefined],
    [new Uint8Array(3e6)],
  ]) {
    const { signature } = await post('/sign', body, {
      authorization,
      ...(type && { 'content-type': type }),
    });
    expect(await signs(signature, body ?? '')).toBe(true);
    expect(await scheme.verify(Buffer.from(signature, 'base64'), body ?? '', key)).toBe(true);
    expect(await post('/verify', body, { 'x-signature': signature })).toMatchObject({
      valid: true,
    });
    expect(await post('/verify', 'other', { 'x-signature': signature })).toMatchObject({
      valid: false,
    });
  }
});

test('refuses a missing token, a missing signature and a large body', async () => {
  const { post } = await start({ MAX_BYTES: '100' });
  for (const headers of [{}, { authorization: 'Bearer wrong' }, { authorization: TOKEN }]) {
    expect((await post('/sign', 'x', headers)).status).toBe(401);
  }
  for (const headers of [{}, { 'x-signature': 'not base64!' }])
    expect((await post('/verify', 'x', headers)).status).toBe(400);
  expect((await post('/sign', 'x'.repeat(101))).status).toBe(413);
  expect((await post('/sign', new Blob(['x'.repeat(101)]).stream())).status).toBe(413);
  expect((await post('/sign', new Blob(['x'.repeat(100)]).stream())).status).toBe(200);
});

test('answers 503 while its queue is full, and frees the place of a client that leaves', async () => {
  const { post, begin } = await start({ MAX_QUEUE: '1' });
  const open = await begin();
  const { status, headers } = await post('/sign', 'x');
  expect([status, headers.get('retry-after')]).toEqual([503, '1']);
  open.on('error', () => {}).destroy();
  await vi.waitFor(async () => expect((await post('/sign', 'x')).status).toBe(200), {
    timeout: 30_000,
  });
});

test('drains on SIGTERM', async () => {
  const { url, child, exited, begin, signs } = await start();
  const open = await begin();
  child.kill('SIGTERM');
  await vi.waitFor(() => expect(fetch(`${url}/public-key`)).rejects.toThrow(), { timeout: 30_000 });
  const [response] = await once(open.end('second half'), 'response');
  const { signature } = await new Response(response).json();
  expect(await signs(signature, 'first half, second half')).toBe(true);
  expect(await exited).toEqual([0, null]);
});

test('ends the drain even if a client goes quiet', async () => {
  const { child, exited, begin } = await start();
  (await begin()).on('error', () => {});
  child.kill('SIGTERM');
  expect(await exited).toEqual([0, null]);
});

test('names a bad setting', async () => {
  await expect(launch({ MAX_QUEUE: 'many' })).rejects.toThrow(/MAX_QUEUE must be a whole number/);
  await expect(launch({ QTESLA_HOST: '' })).rejects.toThrow(/QTESLA_HOST is empty/);
  await expect(launch({ QTESLA_TOKEN: '' })).rejects.toThrow(/QTESLA_TOKEN/);
  await expect(launch({ QTESLA_KEY_FILE: 'absent.key' })).rejects.toThrow(/absent\.key/);
});
