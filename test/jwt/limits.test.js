// Times in the wrong unit, and headers that would cost too much to parse.
import { signJws, signJwt, verifyJws, verifyJwt } from 'qtesla/jwt';
import { describe, expect, test } from 'vitest';
import { ROOT, run } from '../../scripts/lib/project.mjs';
import { alice, handMade, refused } from './tokens.js';

const { signer, verifier } = alice;
const alg = 'qTESLA-p-I';

describe('a time in milliseconds', () => {
  test.each(['iat', 'nbf', 'exp'])('is refused as %s, and its neighbours are not', async (name) => {
    for (const time of [1e12, Date.now(), 4.2e12]) {
      await expect(signJwt({ [name]: time }, signer)).rejects.toMatchObject(
        refused('INVALID_ARGUMENT', new RegExp(`claims.${name} must be in seconds.*milliseconds`)),
      );
    }
    for (const time of [1e12 - 1, 4.2e12 + 1, Number.MAX_SAFE_INTEGER]) {
      const { payload } = await verifyJws(await signJwt({ [name]: time }, signer), verifier);
      expect(JSON.parse(Buffer.from(payload))[name]).toBe(time);
    }
  });

  test('is refused when it comes through expiresIn', async () => {
    await expect(signJwt({}, signer, { expiresIn: Date.now() + 5000 })).rejects.toMatchObject(
      refused('INVALID_ARGUMENT', /expiresIn.*seconds.*milliseconds/),
    );
  });

  test('still verifies', async () => {
    const claims = { iat: Date.now(), exp: Date.now() };
    expect((await verifyJwt(await handMade({ alg }, claims), verifier)).payload).toEqual(claims);
  });
});

describe("a header's values", () => {
  const malformed = refused('TOKEN_MALFORMED', /header.*100,000 JSON values/);
  /** With `alg`, `kid` and `x`, the header has three more than the array has items. */
  const withValues = (count) => ({ kid: 'k', x: Array(count - 3).fill(0) });

  test('may be 100,000, in signing and verifying alike', async () => {
    const token = await signJws('{}', signer, { header: withValues(100_000) });
    expect((await verifyJws(token, verifier)).protectedHeader.x).toHaveLength(99_997);
    const header = withValues(100_001);
    for (const signing of [signJws('{}', signer, { header }), signJwt({}, signer, { header })].map(
      (promise) => promise.catch((error) => error),
    )) {
      expect(await signing).toMatchObject(refused('INVALID_ARGUMENT', /100,000 JSON values/));
    }
    const over = await handMade({ alg, ...header }, {});
    await expect(verifyJws(over, verifier)).rejects.toMatchObject(malformed);
    await expect(verifyJwt(over, verifier)).rejects.toMatchObject(malformed);
  });

  test.each([
    ['arrays', '['.repeat(100_001)],
    ['objects', '{"a":'.repeat(100_001)],
    ['items after an escaped quote', `["\\"",${'0,'.repeat(100_001)}`],
    ['items after an escaped backslash', `["\\\\",${'0,'.repeat(100_001)}`],
  ])('are counted before parsing: %s', async (_, json) => {
    const token = await handMade(`{"alg":"${alg}","x":${json}`, {});
    await expect(verifyJwt(token, verifier)).rejects.toMatchObject(malformed);
  });

  test('are not the characters of a string, or the claims', async () => {
    const [x, list] = ['[{,"\\'.repeat(200_000), Array(200_000).fill(0)];
    const token = await signJwt({ list }, signer, { header: { x } });
    const { protectedHeader, payload } = await verifyJwt(token, verifier);
    expect([protectedHeader.x === x, payload.list.length]).toEqual([true, list.length]);
  });

  test("can't fill a heap of 128 MB", async () => {
    const code = `const header = Buffer.from('{"x":' + '['.repeat(6e6) + ']'.repeat(6e6) + '}');
      require('qtesla/jwt').verifyJwt(header.toString('base64url') + '.e30.AAAA', () => {})
        .catch((error) => console.log(error.code));`;
    const args = ['--max-old-space-size=128', '-e', code];
    expect(await run(process.execPath, args, { cwd: ROOT })).toBe('ERR_TOKEN_MALFORMED\n');
  });
});
