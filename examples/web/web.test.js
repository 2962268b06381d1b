// Starts the example as a user does, and visits it in Chromium.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { qteslaP3 } from 'qtesla';
import { allSchemes, qteslaP3Ed25519 } from 'qtesla/hybrid';
import { exportKey, fingerprint, importKey } from 'qtesla/keys';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium, withoutChromium } from '../../test/support/browser.js';
import { scratchFolder } from '../../test/support/projects.js';
import { describeUnless } from '../../test/support/skip.js';
import { CONTEXT, MAX_UPLOAD_BYTES } from './protocol.mjs';

const uploads = scratchFolder();
const kept = () => readdirSync(uploads, { recursive: true }).sort();
let site;

beforeAll(async () => {
  const main = fileURLToPath(new URL('server/main.mjs', import.meta.url));
  const server = spawn(process.execPath, [main], {
    env: { ...process.env, NODE_ENV: 'production', PORT: '0', UPLOADS: uploads },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const [printed] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  [site] = /http:\S+/.exec(printed);
  return () => server.kill();
});

describeUnless(withoutChromium, 'in Chromium', () => {
  const content = randomBytes(5e6);
  const file = { name: '../<b>report.bin', mimeType: 'application/octet-stream', buffer: content };
  const small = { ...file, name: 'small', buffer: Buffer.from('pay 100') };
  const disk = scratchFolder();
  let browser;
  let page;

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  // Each test is a new visitor's.
  beforeEach(async () => {
    const problems = [];
    const context = await browser.newContext();
    page = await context.newPage();
    page.on('pageerror', (error) => problems.push(error));
    await page.goto(site);
    await keyOn(page);
    return async () => {
      await context.close();
      expect(problems).toEqual([]);
    };
  });

  const keyOn = (tab) => tab.getByText(/^SHA256:/).textContent();
  const button = (name, tab = page) => tab.getByRole('button', { name });
  const choose = (chosen) => page.getByLabel('File').setInputFiles(chosen);
  const bar = () => page.getByRole('progressbar').evaluate(({ value }) => value);
  const outcome = () =>
    page
      .getByRole('status')
      .filter({ hasText: /stored|Failed|Cancelled/ })
      .textContent();

  async function upload(chosen) {
    await choose(chosen);
    await button('Sign and upload').click();
    return outcome();
  }

  /** Checks what the server kept for this status line. Resolves to the file, its key and scheme. */
  async function verifyKept(status) {
    const [id] = /[0-9a-f-]{36}/.exec(status);
    const names = ['file', 'file.sig', 'key.pub'];
    expect(readdirSync(join(uploads, id)).sort()).toEqual(names);
    const [stored, signature, pem] = names.map((name) => readFileSync(join(uploads, id, name)));
    const { scheme, key } = await importKey(pem, { schemes: allSchemes });
    expect(await scheme.verify(signature, stored, key, { context: CONTEXT })).toBe(true);
    return { stored, key: await fingerprint(key), scheme };
  }

  /** Stores the record that `make` gives, as the app's key in that database. It runs in the page. */
  const store = (database, name, make, argument) =>
    page.evaluate(`(async () => {
      const record = await (${make})(${JSON.stringify(argument)});
      const opening = indexedDB.open('${database}');
      await new Promise((resolve) => { opening.onsuccess = resolve; });
      const transaction = opening.result.transaction('${name}', 'readwrite');
      transaction.objectStore('${name}').put(record, 'signing key');
      await new Promise((resolve) => { transaction.oncomplete = resolve; });
    })()`);

  /** Stores a plain key as the app once did. Resolves to its fingerprint. */
  async function storeOldKey(flip = 0) {
    const { publicKey, secretKey } = await qteslaP3.generateKeyPair();
    const make = async ({ pkcs8, flip }) => {
      const aes = { name: 'AES-GCM', length: 256 };
      const raw = crypto.getRandomValues(new Uint8Array(32));
      const keyFor = (usages) => crypto.subtle.importKey('raw', raw, aes, false, usages);
      const wrapping = { name: aes.name, iv: crypto.getRandomValues(new Uint8Array(12)) };
      const plain = Uint8Array.from(pkcs8);
      const wrapped = await crypto.subtle.encrypt(wrapping, await keyFor(['encrypt']), plain);
      new Uint8Array(wrapped)[100] ^= flip;
      return { wrappingKey: await keyFor(['wrapKey', 'unwrapKey']), wrapping, wrapped };
    };
    const pkcs8 = [...(await exportKey(secretKey, 'der'))];
    await store('keyval-store', 'keyval', make, { pkcs8, flip });
    return fingerprint(publicKey);
  }

  test("a file is signed with a hybrid key that lasts, and stored under the server's name", async () => {
    const shown = await keyOn(page);
    await page.reload();
    const status = await upload(file);
    expect(status).toContain(`verified ${file.name} and stored`);
    const { stored, key, scheme } = await verifyKept(status);
    expect([stored.equals(content), key, scheme]).toEqual([true, shown, qteslaP3Ed25519]);
    expect(await bar()).toBe(1);
  });

  test('a key from an earlier version of the app still signs', async () => {
    const key = await storeOldKey();
    await page.reload();
    expect(await verifyKept(await upload(small))).toMatchObject({ key, scheme: qteslaP3 });
  });

  test.each([
    ['key', () => store('qtesla-stored-keys', 'keys', () => ({ version: 1 }))],
    ['key of an earlier version', () => storeOldKey(1)],
  ])('a damaged %s is replaced when the user asks, and only once', async (_, damage) => {
    await damage();
    await page.reload();
    await page.getByText('The stored key is damaged').waitFor();
    const second = await page.context().newPage();
    await second.goto(site);
    await button('Replace the key', second).waitFor();
    await button('Replace the key').click();
    const key = await keyOn(page);
    await button('Replace the key', second).click();
    expect(await keyOn(second)).toBe(key);
    expect(await verifyKept(await upload(small))).toMatchObject({ key });
  });

  test('an empty file is stored too', async () => {
    expect(await upload({ ...file, name: 'empty', buffer: Buffer.alloc(0) })).toMatch(
      /verified empty/,
    );
  });

  test('a double click uploads once, even if the upload ends between its clicks', async () => {
    const before = readdirSync(uploads).length;
    await choose(small);
    await button('Sign and upload').dblclick();
    const status = await outcome();
    await button('Sign and upload').click({ force: true });
    expect(await page.getByRole('status').textContent()).toBe(status);
    expect(readdirSync(uploads)).toHaveLength(before + 1);
  });

  test.each(['before it is signed', 'once it is signed'])(
    'a file that changes %s is called changed, and can be chosen again',
    async (when) => {
      const path = join(disk, 'notes.txt');
      writeFileSync(path, content);
      utimesSync(path, 1e9, 1e9);
      const change = () => writeFileSync(path, 'other words');
      await choose(path);
      await page.getByLabel('File').evaluate(({ files }) => files[0].size); // Chromium looks only now.
      if (when === 'before it is signed') change();
      else await page.route('**/api/keys', (route) => route.continue(change()), { times: 1 });
      await button('Sign and upload').click();
      expect(await outcome()).toMatch(/^Failed: notes.txt has changed/);
      expect(await upload(path)).toMatch(/verified notes.txt/);
    },
  );

  test('a server that is out of reach is not blamed on the file', async () => {
    await page.route('**/api/uploads', (route) => route.abort());
    expect(await upload(small)).toBe('Failed: The server could not be reached.');
  });

  test('the bar follows a slow upload, which can be cancelled and sent again', async () => {
    const before = kept();
    const session = await page.context().newCDPSession(page);
    const limitUploads = (uploadThroughput) =>
      session.send('Network.emulateNetworkConditions', {
        offline: false,
        latency: 0,
        downloadThroughput: -1,
        uploadThroughput,
      });
    await limitUploads(100_000);
    await choose(file);
    await button('Sign and upload').click();
    await expect.poll(kept).not.toEqual(before);
    const early = await bar();
    await expect.poll(bar).toBeGreaterThan(early);
    expect(await bar()).toBeLessThan(1);

    await button('Cancel').click();
    expect([await outcome(), await bar()]).toEqual(['Cancelled.', 0]);
    await expect.poll(kept).toEqual(before);
    await limitUploads(-1);
    await button('Sign and upload').click();
    expect(await outcome()).toMatch(/verified/);
  });

  test('a cancel that comes after the last byte does not claim that nothing was kept', async () => {
    const silent = createServer((request) => request.resume());
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => silent.close().closeAllConnections());
    const url = `http://127.0.0.1:${silent.address().port}/`;
    await page.route('**/api/uploads', (route) => route.continue({ url }));
    await choose(small);
    await button('Sign and upload').click();
    await expect.poll(bar).toBe(0.95);
    await button('Cancel').click();
    expect(await outcome()).toMatch(/may have kept/);
  });

  test('an upload that is changed on its way is refused, and nothing is kept', async () => {
    const before = kept();
    await page.route('**/api/uploads', (route) => route.continue({ postData: 'pay 900' }));
    expect(await upload(small)).toMatch(/^Failed: The signature does not match/);
    expect(kept()).toEqual(before);
  });
});

describe('the server', async () => {
  const { publicKey, secretKey } = await qteslaP3.generateKeyPair();
  const sign = async (options) =>
    Buffer.from(await qteslaP3.sign('content', secretKey, options)).toString('base64');
  const good = {
    'content-length': 'content'.length,
    'key-fingerprint': await fingerprint(publicKey),
    'file-signature': await sign({ context: CONTEXT }),
  };
  const enrol = (body) => fetch(`${site}api/keys`, { method: 'PUT', body });
  const begin = (headers) => request(`${site}api/uploads`, { method: 'PUT', headers });
  beforeAll(() => enrol(publicKey));

  const { 'content-length': _, ...lengthless } = good;
  test.each([
    [413, /limit/, { ...good, 'content-length': MAX_UPLOAD_BYTES + 1 }],
    [411, /Content-Length/, lengthless],
    [403, /no enrolled key/, { ...good, 'key-fingerprint': '../other' }],
    [400, /File-Signature/, { ...good, 'file-signature': 'AAAA' }],
  ])('answers %i, %s, before it has the body', async (status, reason, headers) => {
    const before = kept();
    const sending = begin(headers);
    sending.flushHeaders();
    const [response] = await once(sending, 'response');
    expect([response.statusCode, await text(response)]).toEqual([
      status,
      expect.stringMatching(reason),
    ]);
    expect(kept()).toEqual(before);
  });

  test("takes a signature only with the uploads' context", async () => {
    const statusOf = async (headers) =>
      (await once(begin(headers).end('content'), 'response'))[0].resume().statusCode;
    expect(await statusOf(good)).toBe(201);
    expect(await statusOf({ ...good, 'file-signature': await sign() })).toBe(403);
  });

  test('keeps nothing of an upload that is cut off', async () => {
    const before = kept();
    const drafts = () => readdirSync(join(uploads, '.incoming'));
    const sending = begin(good).on('error', () => {});
    sending.write('cont');
    await expect.poll(drafts).toHaveLength(1);
    sending.destroy();
    await expect.poll(drafts).toEqual([]);
    expect(kept()).toEqual(before);
  });

  test('enrols nothing but a public key', async () => {
    expect((await enrol(secretKey)).status).toBe(400);
    expect((await enrol(publicKey.map(() => 255))).status).toBe(400);
  });
});
