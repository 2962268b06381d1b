import { once } from 'node:events';
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import { qteslaP1 } from 'qtesla';
import { allSchemes, qteslaP1Ed25519 } from 'qtesla/hybrid';
import { createRemoteKeySet, signJwt, verifyJwt } from 'qtesla/jwt';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { ROOT, run } from '../../scripts/lib/project.mjs';
import { jwksOf, startIssuer } from './issuer.js';
import { alice, bob, handMade, party, refused } from './tokens.js';

const [ofAlice, ofBob] = [await signJwt({}, alice.signer), await signJwt({}, bob.signer)];
const unavailable = (message) => ({
  ...refused('KEY_SET_UNAVAILABLE', message),
  cause: expect.any(Error),
});
const [OK, NO_KEY, UNAVAILABLE] = ['ok', 'ERR_TOKEN_KEY', 'ERR_KEY_SET_UNAVAILABLE'];
/** A busy machine must not cause a timeout that a test did not ask for. */
const PATIENT = { timeoutDuration: '5m' };
const MIB = 2 ** 20;

const verdict = (token, keys) =>
  verifyJwt(token, keys).then(
    () => OK,
    ({ code }) => code,
  );

/** The distinct verdicts of 1,000 calls at once. */
const verdicts = async (call) => [
  ...new Set(await Promise.all(Array.from({ length: 1000 }, (_, i) => call(i)))),
];

async function setUp(options) {
  const issuer = await startIssuer(alice);
  return { issuer, keys: createRemoteKeySet(issuer.url, { ...PATIENT, ...options }) };
}

// The clocks stand still until a test moves them. Timers are real.
beforeEach(() => vi.useFakeTimers({ toFake: ['Date', 'performance'] }));
afterEach(() => vi.useRealTimers());
const pass = (milliseconds) => vi.advanceTimersByTime(milliseconds);

describe('fetching', () => {
  test('waits for the first use, when 1,000 calls make one fetch', async () => {
    const fetch = vi.fn(globalThis.fetch);
    const { issuer, keys } = await setUp({ fetch });
    expect(fetch).not.toHaveBeenCalled();
    expect(await verdicts(() => verdict(ofAlice, keys))).toEqual([OK]);
    expect(await verdict(ofAlice, keys)).toBe(OK);
    expect(issuer.requests).toHaveLength(1);
    expect(fetch).toHaveBeenCalledOnce();
  });

  test('follows a rotation once the cooldown is over, for every call that waits', async () => {
    const { issuer, keys } = await setUp();
    await keys.reload();
    await issuer.publish(bob, alice);
    pass(29_999);
    expect(await verdict(ofBob, keys)).toBe(NO_KEY);
    pass(1);
    expect(await verdicts(() => verdict(ofBob, keys))).toEqual([OK]);
    expect(await verdict(ofAlice, keys)).toBe(OK);
    expect(issuer.requests).toHaveLength(2);
  });

  test.each([
    [200, NO_KEY],
    [500, UNAVAILABLE],
  ])('makes one fetch a cooldown under a flood of kids, at status %i', async (status, first) => {
    const { issuer, keys } = await setUp({ cooldownDuration: '1.5s' });
    await keys.reload();
    if (status !== 200) issuer.answer = (response) => response.writeHead(status).end();
    const flood = () =>
      verdicts((i) => keys({ alg: qteslaP1.name, kid: `${i}` }).catch(({ code }) => code));
    for (const fetches of [2, 3]) {
      pass(1499);
      expect(await flood()).toEqual([NO_KEY]);
      pass(1);
      expect(await flood()).toEqual([first]);
      expect(await verdict(ofAlice, keys)).toBe(OK);
      expect(issuer.requests).toHaveLength(fetches);
    }
  });

  test('is not caused by a token that no new key could mend, or aimed by its header', async () => {
    const { issuer, keys } = await setUp({ cooldownDuration: 0 });
    await issuer.publish(alice, bob);
    await keys.reload();
    expect(await verdict(await handMade({ alg: 'none' }, {}), keys)).toBe(NO_KEY);
    expect(await verdict(await handMade({ alg: qteslaP1.name }, {}), keys)).toBe(NO_KEY);
    expect(issuer.requests).toHaveLength(1);
    const header = { alg: qteslaP1.name, kid: '../other', jku: `${issuer.url}/other` };
    expect(await verdict(await handMade(header, {}), keys)).toBe(NO_KEY);
    expect(issuer.requests.map(({ url }) => url)).toEqual(['/jwks.json', '/jwks.json']);
  });

  test('holds up no call whose key is at hand', async () => {
    const { issuer, keys } = await setUp({ cooldownDuration: 0 });
    await keys.reload();
    const waiting = verdict(ofBob, keys);
    const response = await issuer.holdNext();
    expect(await verdict(ofAlice, keys)).toBe(OK);
    response.end(await jwksOf(bob));
    expect(await waiting).toBe(OK);
  });

  test('happens at each reload, and a late answer does not bring a dropped key back', async () => {
    const { issuer, keys } = await setUp();
    const early = verdict(ofAlice, keys);
    const response = await issuer.holdNext();
    await issuer.publish(bob);
    await keys.reload();
    response.end(await jwksOf(alice));
    expect([await early, await verdict(ofAlice, keys)]).toEqual([NO_KEY, NO_KEY]);
    expect(await verdict(ofBob, keys)).toBe(OK);
  });

  test('sends the headers, the query, and a password as Basic', async () => {
    const issuer = await startIssuer(alice);
    const url = new URL(`${issuer.url.replace('//', '//me:p%C3%A9%40@')}?a=b`);
    const headers = { 'X-Key': 'one' };
    const keys = createRemoteKeySet(url, { ...PATIENT, headers });
    url.pathname = '/changed';
    headers['X-Key'] = 'changed';
    await keys.reload();
    expect(issuer.requests[0].url).toBe('/jwks.json?a=b');
    expect(issuer.requests[0].headers).toMatchObject({
      'x-key': 'one',
      accept: 'application/json, application/jwk-set+json',
      authorization: `Basic ${Buffer.from('me:pé@').toString('base64')}`,
    });
  });

  test('keeps no process alive', async () => {
    const { url } = await startIssuer(alice);
    const program = `const { createRemoteKeySet } = require('qtesla/jwt');
      const timeoutDuration = '1 year';
      createRemoteKeySet('${url}', { timeoutDuration, fetch: () => new Promise(() => {}) }).reload();
      createRemoteKeySet('${url}', { timeoutDuration }).reload().then(() => console.log('done'));`;
    expect(await run(process.execPath, ['-e', program], { cwd: ROOT })).toBe('done\n');
  });
});

describe('a set', () => {
  test('is fetched again after 10 minutes, when a dropped key stops verifying', async () => {
    const { issuer, keys } = await setUp();
    await keys.reload();
    await issuer.publish();
    pass(599_999);
    expect(await verdict(ofAlice, keys)).toBe(OK);
    pass(1);
    expect(await verdict(ofAlice, keys)).toBe(NO_KEY);
  });

  test.each([
    ['the date is set back', () => [vi.setSystemTime(0), pass(1000)]],
    ['the machine sleeps', () => vi.setSystemTime(Date.now() + 1000)],
  ])('ages while %s', async (_, wait) => {
    const { issuer, keys } = await setUp({ cacheMaxAge: 1000 });
    await keys.reload();
    await issuer.publish(bob);
    wait();
    expect(await verdict(ofAlice, keys)).toBe(NO_KEY);
  });

  test('with no life serves only the calls that waited for it', async () => {
    const { issuer, keys } = await setUp({ cacheMaxAge: 0 });
    expect([await verdict(ofAlice, keys), await verdict(ofAlice, keys)]).toEqual([OK, OK]);
    expect(issuer.requests).toHaveLength(2);
  });

  test('serves through an outage within its age, and never after', async () => {
    const { issuer, keys } = await setUp();
    await keys.reload();
    issuer.answer = (response) => response.writeHead(503).end();
    await expect(keys.reload()).rejects.toMatchObject(unavailable(/503/));
    expect(await verdict(ofAlice, keys)).toBe(OK);
    pass(600_000);
    for (const fetches of [3, 4]) {
      expect(await verdicts(() => verdict(ofAlice, keys))).toEqual([UNAVAILABLE]);
      pass(999);
      expect(await verdict(ofAlice, keys)).toBe(UNAVAILABLE);
      expect(issuer.requests).toHaveLength(fetches);
      pass(1);
    }
  });

  test('keeps a key prepared while it stays, but not a new key of the same kid', async () => {
    const verifier = vi.fn((key) => qteslaP1.verifier(key));
    const { name, lengths } = qteslaP1;
    const { issuer, keys } = await setUp({ schemes: [{ name, lengths, verifier }] });
    const token = await signJwt({}, alice.signer, { kid: 'k' });
    const after = async (...parties) => {
      await issuer.publish(...parties);
      await keys.reload();
      return [await verdict(token, keys), verifier.mock.calls.length];
    };
    expect(await after({ ...alice, kid: 'k' })).toEqual([OK, 1]);
    expect(await after(bob, { ...alice, kid: 'k' })).toEqual([OK, 1]);
    expect(await after({ ...bob, kid: 'k' })).toEqual(['ERR_TOKEN_SIGNATURE', 2]);
  });

  test('has hybrids only if they are asked for', async () => {
    const dave = await party(qteslaP1Ed25519, 4);
    const { issuer, keys } = await setUp({ schemes: allSchemes });
    await issuer.publish(dave);
    const token = await signJwt({}, dave.signer);
    expect(await verdict(token, keys)).toBe(OK);
    expect(await verdict(token, createRemoteKeySet(issuer.url, PATIENT))).toBe(NO_KEY);
  });

  test('may have a byte order mark, and exactly 16 MiB', async () => {
    const { issuer, keys } = await setUp();
    const json = `\uFEFF${await jwksOf(alice)}`.padEnd(16 * MIB - 2);
    issuer.answer = (response) => response.end(json);
    expect(await verdict(ofAlice, keys)).toBe(OK);
    issuer.answer = (response) => response.end(`${json} `);
    await expect(keys.reload()).rejects.toMatchObject(unavailable(/16 MiB/));
  });
});

describe('a bad answer', () => {
  const good = jwksOf(alice);
  const says = (body) => (response) => response.end(body);
  const redirect = async (response, { url }) =>
    url === '/moved'
      ? response.end(await good)
      : response.writeHead(302, { location: '/moved' }).end();

  test.each([
    ['a 500', async (response) => response.writeHead(500).end(await good), /status 500/],
    ['a 204', (response) => response.writeHead(204).end(), /status 204/],
    ['a redirect', redirect, /302.*No redirect/],
    ['HTML', (response, { url }) => response.end(`<p>${url}`), /not JSON/],
    ['not UTF-8', says(Buffer.from('{"keys":[],"a":"\xff"}', 'latin1')), /not JSON in UTF-8/],
    ['an array', says('[]'), /not a JWK Set/],
    ['another object', says('{}'), /not a JWK Set/],
    ['a secret key', says('{"keys":[{"kty":"AKP","alg":"qTESLA-p-I","priv":"A"}]}'), /secret key/],
    ['a million values', says(`{"keys":[],"a":[${'{},'.repeat(1e6)}0]}`), /100,000/],
    [
      'a small gzip of 32 MiB',
      (response) =>
        response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(32 * MIB))),
      /16 MiB/,
    ],
    ['a dropped connection', (response) => response.destroy(), /request failed/],
  ])('is unavailable, shows no secret, and passes: %s', async (_, answer, message) => {
    const issuer = await startIssuer();
    issuer.answer = answer;
    const url = `${issuer.url.replace('//', '//me:hush@')}?hush`;
    const keys = createRemoteKeySet(url, { ...PATIENT, headers: { 'x-key': 'hush' } });
    const error = await verifyJwt(ofAlice, keys).catch((reason) => reason);
    expect(error).toMatchObject(unavailable(message));
    expect(error.message).toContain(issuer.url);
    expect(inspect(error, { depth: 9 })).not.toContain('hush');
    expect(issuer.requests).toHaveLength(1);
    await issuer.publish(alice);
    pass(1000);
    expect(await verdict(ofAlice, keys)).toBe(OK);
  });

  const FETCHES = [
    ["the platform's fetch", undefined],
    ['a fetch that drops its options', (url) => fetch(url)],
  ];

  test.each(FETCHES)('is a redirect, by %s', async (_, fetch) => {
    const { issuer, keys } = await setUp({ fetch });
    issuer.answer = redirect;
    await expect(keys.reload()).rejects.toMatchObject(unavailable(/redirect/));
  });

  test.each(FETCHES)('that never ends is cut off, by %s', async (_, fetch) => {
    const { issuer, keys } = await setUp({ fetch });
    const failed = expect(keys.reload()).rejects.toMatchObject(unavailable(/16 MiB/));
    const response = await issuer.holdNext();
    let sent = 0;
    const pour = () => {
      sent += MIB;
      response.write(Buffer.alloc(MIB, ' '));
    };
    response.on('drain', pour);
    pour();
    await Promise.all([failed, once(response, 'close')]);
    expect(sent).toBeLessThan(64 * MIB); // the sockets' buffers hold some
    pass(1000);
    expect(await verdict(ofAlice, keys)).toBe(OK);
  });

  test.each([
    ['before its headers', undefined, false],
    ...FETCHES.map(([name, fetch]) => [`in its body, by ${name}`, fetch, true]),
  ])('that stalls %s is given up after 5 s', async (_, own = globalThis.fetch, hasBegun) => {
    vi.useRealTimers().useFakeTimers({ toFake: ['Date', 'performance', 'setTimeout'] });
    const fetch = vi.fn(own);
    const { issuer, keys } = await setUp({ fetch, timeoutDuration: undefined });
    const failed = expect(keys.reload()).rejects.toMatchObject(unavailable(/over 5000 ms/));
    const response = await issuer.holdNext();
    if (hasBegun) {
      response.write('{"keys":');
      await fetch.mock.results[0].value;
    }
    pass(5000);
    await Promise.all([failed, once(response, 'close')]);
    pass(1000);
    expect(await verdict(ofAlice, keys)).toBe(OK);
  });

  test("has the error of the caller's fetch as its cause", async () => {
    const cause = new Error('hush');
    const { keys } = await setUp({ fetch: () => Promise.reject(cause) });
    const error = await keys.reload().catch((reason) => reason);
    expect(error.cause).toBe(cause);
    expect(error.message).not.toContain('hush');
  });
});

describe('misuse throws at once, and shows no secret', () => {
  const URL_TEXT = 'https://login.example/';
  test.each([
    [undefined, {}, /url must be a string or a URL/],
    ['login.example/?hush', {}, /https:/],
    ['file:///jwks.json?hush', {}, /https:/],
    [URL_TEXT, { headers: { a: 'hush\nhush' } }, /options.headers/],
    [URL_TEXT, { fetch: true }, /options.fetch/],
    [URL_TEXT, { schemes: [] }, /options.schemes/],
    [URL_TEXT, { cacheMaxAge: -1 }, /cacheMaxAge.*milliseconds/],
    [URL_TEXT, { cacheMaxAge: '600' }, /cacheMaxAge.*unit/],
    [URL_TEXT, { cooldownDuration: Number.NaN }, /cooldownDuration/],
    [URL_TEXT, { timeoutDuration: Infinity }, /timeoutDuration/],
    [URL_TEXT, { maxAge: 1 }, /unknown member/],
  ])('%s, %o', async (url, options, message) => {
    const error = await (async () => createRemoteKeySet(url, options))().catch((reason) => reason);
    expect(error).toMatchObject(refused('INVALID_ARGUMENT', message));
    expect(inspect(error)).not.toContain('hush');
  });
});
