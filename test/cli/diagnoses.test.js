// The causes that the command gives for common mishaps.
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

const SIGN = 'sign --key k.key --manifest M';
const VERIFY = 'verify --pub k.pub --manifest M';

test('a file that is not listed is told which listed path has its hash, and still fails', async () => {
  const { run, write } = workspace({ 'd/app~1': 'app', 'd/x': 'same', 'd/y': 'same' });
  await run(`${SIGN} d`);
  write('app.1', 'app');
  write('z', 'same');
  expect(await run(`${VERIFY} z app.1 a --quiet`)).toMatchObject({
    status: 1,
    stdout:
      'a: FAILED: not listed\napp.1: FAILED: not listed (same hash as d/app~1)\n' +
      'z: FAILED: not listed (same hash as d/x and 1 more)\n',
  });
});

test.each([
  ['M', () => '\n\n<!DOCTYPE html><title>Sign in</title>', /the manifest is a web page/],
  ['M.sig', () => '\ufeff<html>'.padEnd(2590), /it is a web page/],
  ['M.sig', () => '<?xml version="1.0"?><Error/>', /it is a web page/],
  ['M.sig', () => 'Not Found\n', /it has 10 bytes/],
  ['M', (text) => `${text}\n`, /gained a line end/],
  ['M', (text) => `${text}\r\n\r\n`, /gained a line end/],
  ['M', (text) => `x${text}\n`, /has changed/],
])('a spoilt download of %s is named: %#', async (name, spoil, cause) => {
  const { run, write, text } = workspace();
  await run(`${SIGN} a`);
  write(name, spoil(text(name)));
  expect(await run(VERIFY)).toMatchObject({ status: 1, stdout: expect.stringMatching(cause) });
});

test('a comment has up to 4,096 characters', async () => {
  const { run } = workspace();
  for (const character of ['x', '😀']) {
    expect((await run(`${SIGN} a --comment ${character.repeat(4096)}`)).status).toBe(0);
    expect(await run(`${SIGN} a --comment ${character.repeat(4097)}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(
        /^qtesla: --comment may have at most 4,096 characters; got 4097\n/,
      ),
    });
  }
});

const bytes = Uint8Array.from({ length: 32 }, (_, i) => 7 * i);

test.each([
  [bytes, /bare seed/],
  [Buffer.alloc(3000, bytes).toString('base64'), /decodes to 3000 bytes/],
  [JSON.stringify(bytes), /Uint8Array saved/],
  [JSON.stringify(Buffer.from(bytes)), /Buffer saved/],
  [JSON.stringify([...bytes]), /array of numbers/],
  [String(bytes), /list of numbers/],
  [JSON.stringify({ publicKey: bytes }), /key pair/],
  ['[object Promise]', /Promise/],
  [
    '-----BEGIN CERTIFICATE-----\nMAA=\n-----END CERTIFICATE-----\n',
    /certificate's DER is damaged/,
  ],
  [Buffer.alloc(3 << 20), /over 1 MiB/],
])("a bad key's message is for a shell: %#", async (content, cause) => {
  const { stderr } = await workspace({ bad: content }).run('info bad');
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/(import|export|generate)\w*Key|\.from\(|await/);
});

test.each([
  [bytes, /bare seed/],
  [JSON.stringify(bytes), /Uint8Array saved/],
  ['keys/release.pub', /Name that file itself/],
])("so is a bad --pub file's: %#", async (content, cause) => {
  const { stderr } = await workspace({ bad: content }).run('verify --pub bad a');
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/(import|export|generate)\w*Key|\.from\(|await/);
});
