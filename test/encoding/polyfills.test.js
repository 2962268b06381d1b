// Keys and tokens, whatever stands for TextEncoder and TextDecoder when the package loads.
import { describe, expect, test } from 'vitest';
import { inProject, run } from '../../scripts/lib/project.mjs';

const GLOBALS = {
  'neither class': 'delete globalThis.TextEncoder; delete globalThis.TextDecoder',
  'an encoder without encodeInto':
    'globalThis.TextEncoder = class { encode = (text) => new Uint8Array(Buffer.from(text)) }',
  'a decoder that refuses fatal and UTF-16': `globalThis.TextDecoder = class {
    constructor(label = 'utf-8', { fatal } = {}) { if (fatal || label !== 'utf-8') throw new Error('Unsupported') }
    decode = (bytes) => Buffer.from(bytes).toString() }`,
  'a decoder that ignores its options':
    'globalThis.TextDecoder = class { decode = (bytes) => Buffer.from(bytes).toString() }',
};

describe.each(['node', 'web'])('the %s build', (host) => {
  test.each(Object.entries(GLOBALS))('works beside %s', async (_name, setUp) => {
    const program = String.raw`${setUp};
      const [{ qteslaP1 }, keys, jwt] = ['index', 'keys', 'jwt'].map((name) => require('./' + name + '.cjs'));
      qteslaP1.generateKeyPair().then(async ({ publicKey, secretKey }) => {
        const pem = (await keys.exportKey(publicKey, 'pem')).replaceAll('\n', '\u202f');
        const { key } = await keys.importKey(Buffer.from(pem, 'utf16le').swap16());
        const [signer, verifier] = [await qteslaP1.signer(secretKey), await qteslaP1.verifier(key)];
        const read = (token) => jwt.verifyJwt(token, verifier).then(({ payload }) => payload.sub, ({ code }) => code);
        const signed = (text, encoding) => jwt.signJws(Buffer.from(text, encoding), signer);
        console.log(
          await read(await jwt.signJwt({ sub: 'é😀' }, signer)),
          await read(await signed('{"sub":"é"}', 'latin1')),
          await read(await signed('\ufeff{"sub":"a"}', 'utf8')),
        );
      })`;
    const output = await run(process.execPath, ['-e', program], { cwd: inProject('dist', host) });
    expect(output).toBe('é😀 ERR_TOKEN_MALFORMED ERR_TOKEN_MALFORMED\n');
  });
});
