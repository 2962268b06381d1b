import { expect, inject, test } from 'vitest';
import { inProject } from '../../../scripts/lib/project.mjs';
import { folderWith, node, project, tool } from './support/project.js';

const ANYWHERE = `
  import { type Bytes, QteslaError, qteslaP3, type Scheme } from 'qtesla';
  import { createKeySet, exportKeySet, signJwt, verifyJwt } from 'qtesla/jwt';
  import { type HybridScheme, qteslaP3Ed25519 } from 'qtesla/hybrid';
  import { exportKey, exportSeed, type HybridJwk, importKey, type Jwk } from 'qtesla/keys';
  import { verifyLegacy } from 'qtesla/legacy';
  import { type Release, signManifest, verifyManifest } from 'qtesla/manifest';
  import { exploreParameters, parameterSets, tesla416 } from 'qtesla/research';
  import { type Subtle, subtle } from 'qtesla/webcrypto';

  // An implementation of the signature methods alone is a Subtle.
  type Signing = 'generateKey' | 'sign' | 'verify' | 'importKey' | 'exportKey' | 'getPublicKey';
  export const signing = (some: Pick<typeof subtle, Signing>): Subtle => some;

  export async function hybrid(key: Uint8Array): Promise<[Jwk, HybridJwk, boolean]> {
    const pem: string = await exportSeed(key, qteslaP3Ed25519, 'pem');
    const { scheme, seed } = await importKey(pem, { schemes: [qteslaP3Ed25519] });
    scheme satisfies HybridScheme;
    seed satisfies Bytes | undefined;
    (await importKey(pem, { schemes: [qteslaP3] })).scheme satisfies Scheme;
    (null as never as Awaited<ReturnType<typeof importKey>>).scheme satisfies Scheme;
    const either = await importKey(pem, { schemes: [qteslaP3, qteslaP3Ed25519] });
    await either.scheme.sign('text', key, { context: 'a' });
    // @ts-expect-error
    either.scheme satisfies Scheme;
    using signer = await scheme.signer(key);
    // @ts-expect-error
    signer.signSync('text');
    const { manifest, signature } = await signManifest([['a', 'text'], ['b', key]], signer);
    (await verifyManifest(manifest, signature, [await scheme.verifier(key)])) satisfies Release;
    const valid = await verifyLegacy(key, 'text', key);
    return [await exportKey(key, 'jwk'), await exportKey<HybridJwk>(key, 'jwk'), valid];
  }

  export async function use(key: Uint8Array): Promise<[Scheme, Bytes, ArrayBuffer]> {
    using signer = await qteslaP3.signer(key);
    // @ts-expect-error
    await signer.sign(5);
    // @ts-expect-error
    await signer.sign({});
    // @ts-expect-error
    await signer.sign('text', { signal: true });
    if (!key.length) throw new QteslaError('ERR_INVALID_KEY', '');
    exploreParameters({ ...parameterSets['qTESLA-p-I'], L: 560 }).valid satisfies boolean;
    await tesla416.generateKeyPair({ onProgress: (done, total) => done / total });
    const keySet = await createKeySet(await exportKeySet([signer]), { schemes: [qteslaP3] });
    const token = await signJwt({ admin: true }, signer, { expiresIn: 60 });
    (await verifyJwt<{ admin: boolean }>(token, keySet)).payload.admin satisfies boolean;
    (await verifyJwt(token, await qteslaP3.verifier(key))).payload.exp satisfies number | undefined;
    // @ts-expect-error
    await signJwt({}, key);
    const pem: string = await exportKey(key, 'pem');
    const { scheme } = await importKey(pem);
    const { privateKey } = await subtle.generateKey('qTESLA-p-I', false, ['sign']);
    const jwk = await subtle.exportKey('jwk', privateKey);
    const buffer = await subtle.exportKey('pkcs8', privateKey);
    await importKey(jwk);
    await importKey({ ...jwk, kid: 'a' });
    await importKey({ ...(await exportKey(buffer, 'jwk')), kid: 'a' });
    await importKey({ kty: 'AKP', alg: 'qTESLA-p-I', pub: '', kid: 'a', key_ops: ['verify'] });
    await importKey(buffer);
    // @ts-expect-error
    await importKey({ key: pem, passphrase: 'a' });
    // @ts-expect-error
    await importKey(exportKey(key, 'pem'));
    // @ts-expect-error
    await scheme.sign('text', pem);
    await scheme.verify(await scheme.sign('text', buffer), 'text', buffer);
    await (await scheme.verifier(buffer)).verifyBatch([{ signature: buffer, message: buffer }]);
    await tesla416.verify(buffer, 'text', buffer);
    return [scheme, await signer.sign('text'), await subtle.sign('qTESLA-p-I', privateKey, key)];
  }`;

const WITH_PLATFORM = `
  export const inPlace: typeof crypto.subtle = subtle;
  export async function hash(bytes: ReadableStream<Uint8Array>, text: ReadableStream<string>) {
    const options: import('qtesla').Long = { signal: AbortSignal.timeout(1) };
    options.signal satisfies AbortSignal | undefined;
    await qteslaP3.digest(new Blob([]), options);
    await qteslaP3.digest(new Blob([]).stream());
    await qteslaP3.digest(bytes);
    await importKey(new File([], 'key'));
    const { createRemoteKeySet } = await import('qtesla/jwt');
    createRemoteKeySet(new URL('https://a.example'), { fetch, headers: new Headers() });
    createRemoteKeySet('https://a.example', { fetch: (url, init) => fetch(url, { ...init }) });
    await importKey(await crypto.subtle.exportKey('jwk', null as never));
    // @ts-expect-error
    await qteslaP3.digest(text);
  }`;

const RESOLUTIONS = {
  node16: { module: 'node16', files: ['use.mts', 'use.cts'] },
  bundler: { module: 'esnext', files: ['use.ts'] },
};

const LIBRARIES = {
  'with the DOM library': { lib: ['es2022', 'dom'], types: [] },
  "with Node's types": { lib: ['es2022'], types: ['node'] },
  'with both': { lib: ['es2022', 'dom'], types: ['node'] },
  'with neither': { lib: ['es2022'], types: [] },
};

for (const [moduleResolution, { module, files }] of Object.entries(RESOLUTIONS)) {
  test.each(Object.keys(LIBRARIES))(`types for ${moduleResolution}, %s`, async (libraries) => {
    const source = ANYWHERE + (libraries === 'with neither' ? '' : WITH_PLATFORM);
    const compilerOptions = {
      ...LIBRARIES[libraries],
      module,
      moduleResolution,
      target: 'es2022',
      typeRoots: [inProject('node_modules/@types')],
      strict: true,
      exactOptionalPropertyTypes: true,
      skipDefaultLibCheck: true,
      noEmit: true,
    };
    const cwd = await project({
      'tsconfig.json': JSON.stringify({ compilerOptions, files }),
      ...Object.fromEntries(files.map((file) => [file, source])),
    });
    expect(await node(cwd, inProject('node_modules/typescript/bin/tsc'))).toBe('');
  });
}

test("importKey takes jose's and Node's JWKs", async () => {
  const compilerOptions = {
    ...LIBRARIES['with both'],
    module: 'esnext',
    moduleResolution: 'bundler',
    typeRoots: [inProject('node_modules/@types')],
    paths: { jose: [await tool('javascript', 'jose/dist/types/index.d.ts')] },
    strict: true,
    exactOptionalPropertyTypes: true,
    skipLibCheck: true,
    noEmit: true,
  };
  const cwd = await project({
    'tsconfig.json': JSON.stringify({ compilerOptions, files: ['use.ts'] }),
    'use.ts': `
      import type { KeyObject } from 'node:crypto';
      import type { JWK } from 'jose';
      import { importKey } from 'qtesla/keys';
      export const use = (jwk: JWK, key: KeyObject) =>
        [importKey(jwk), importKey(key.export({ format: 'jwk' }))];`,
  });
  expect(await node(cwd, inProject('node_modules/typescript/bin/tsc'))).toBe('');
});

test('publint has nothing to say', async () => {
  const publint = await tool('javascript', 'publint/src/cli.js');
  expect(await node(folderWith(), publint, '--strict', inject('tarball'))).toContain('All good');
});

test('Are the Types Wrong finds no problem', async () => {
  const attw = await tool('javascript', '@arethetypeswrong/cli/dist/index.js');
  const printed = await node(folderWith(), attw, '--no-definitely-typed', inject('tarball'));
  expect(printed).toContain('No problems found');
});
