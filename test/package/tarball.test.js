// The packed tarball, as an application meets it.

import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { forWeb } from '../../scripts/lib/module-text.mjs';
import { inProject, run } from '../../scripts/lib/project.mjs';
import { BACKENDS, obstacles } from '../support/backends.js';
import { withoutChromium, withPage } from '../support/browser.js';
import { FULL } from '../support/full.js';
import { newProject, pack, scratchFolder, signedOn, signIn, userEnv } from '../support/projects.js';
import { describeUnless } from '../support/skip.js';

const scratch = scratchFolder();
const app = join(scratch, 'app');
const installed = join(app, 'node_modules/qtesla');

beforeAll(async () => {
  await newProject(app, ['--ignore-scripts', await pack(join(scratch, 'source'))]);
});

/** Bundles code as part of the application. Returns its files by URL path. */
async function bundle(contents, options) {
  const { outputFiles, warnings } = await build({
    stdin: { contents, resolveDir: app },
    bundle: true,
    minify: true,
    format: 'esm',
    outdir: '/',
    write: false,
    ...options,
  });
  expect(warnings).toEqual([]);
  return Object.fromEntries(outputFiles.map(({ path, text }) => [path, text]));
}

test('has no dependency and no install script', () => {
  const { dependencies, scripts } = JSON.parse(readFileSync(join(installed, 'package.json')));
  expect(dependencies).toBeUndefined();
  expect(Object.keys(scripts).filter((name) => /install/.test(name))).toEqual([]);
});

for (const backend of BACKENDS) {
  describeUnless(obstacles[backend], `the tarball on ${backend}`, () => {
    test.each(['module', 'commonjs'])('signs as %s', async (type) => {
      expect(await signIn(app, { backend, flags: [`--input-type=${type}`] })).toMatchObject(
        signedOn(backend),
      );
    });
  });
}

const native = BACKENDS.find((name) => name.startsWith('native') && !obstacles[name]);
describeUnless(
  !native && 'no native back end',
  'without its addon it says why, and uses WebAssembly',
  () => {
    const fellBack = (reason) => ({
      ...signedOn('wasm-simd'),
      skipped: expect.arrayContaining([{ name: native, reason: expect.stringMatching(reason) }]),
    });

    test('when addons are forbidden', async () => {
      const flags = ['--no-addons'];
      expect(await signIn(app, { flags })).toMatchObject(fellBack(/did not load/));
      expect(await signIn(app, { flags, backend: 'native' })).toMatchObject({
        code: 'ERR_BACKEND_UNAVAILABLE',
      });
      expect((await signIn(app, { flags: [...flags, '--jitless'] })).message).toMatch(
        /No back end[\s\S]*jitless/,
      );
    });

    test('when the addon is cut short, or absent', async () => {
      const from = join(scratch, 'damaged');
      cpSync(installed, from, { recursive: true });
      truncateSync(join(from, `native/qtesla-${process.platform}-${process.arch}.node`), 5000);
      expect(await signIn(app, { from })).toMatchObject(fellBack(/damaged/));
      rmSync(join(from, 'native'), { recursive: true });
      expect(await signIn(app, { from })).toMatchObject(fellBack(/no addon for/));
    });

    test('when it is bundled for Node', async () => {
      const from = join(scratch, 'bundle.cjs');
      writeFileSync(
        from,
        (await bundle("export * from 'qtesla'", { platform: 'node', format: 'cjs' }))['/stdin.js'],
      );
      expect(await signIn(scratch, { from })).toMatchObject(fellBack(/bundled/));
    });
  },
);

describe('qtesla/hybrid and qtesla/legacy', () => {
  const program = (load) => `(async () => {
    const [{ QteslaError }, { qteslaP1Ed25519: scheme }] = [${load}('qtesla'), ${load}('qtesla/hybrid')];
    const { publicKey, secretKey } = await scheme.generateKeyPair();
    const signature = await scheme.sign('hello', secretKey);
    const error = await (${load}('qtesla/legacy')).verifyLegacy(signature, 'hello', publicKey).catch((reason) => reason);
    console.log(JSON.stringify([await scheme.verify(signature, 'hello', publicKey), error.constructor === QteslaError]));
  })()`;

  test.each(['await import', 'require'])('work by %s', async (load) => {
    expect(await run(process.execPath, ['-e', program(load)], { cwd: app })).toBe('[true,true]\n');
  });

  test("a bundle has a hybrid's signing code only if it imports one, and then only its set", async () => {
    const textOf = async (code) => (await bundle(code))['/stdin.js'];
    const [without, withP1] = [
      await textOf("export * from 'qtesla'; export * from 'qtesla/keys'"),
      await textOf("export { qteslaP1Ed25519 } from 'qtesla/hybrid'"),
    ];
    expect([without, withP1].map((text) => text.includes('qTESLA hybrid 1'))).toEqual([
      false,
      true,
    ]);
    const modules = ['p1', 'p3'].map((set) => readFileSync(inProject(`wasm/${set}-simd.wasm`)));
    expect(modules.map((module) => withP1.includes(forWeb(module)))).toEqual([true, false]);
  });
});

describe('qtesla/research', () => {
  const program = (load) => `(async () => {
    const [{ QteslaError }, { teslaSharp1: scheme }] = [${load}('qtesla'), ${load}('qtesla/research')];
    const { publicKey, secretKey } = await scheme.generateKeyPair();
    const valid = await scheme.verify(await scheme.sign('hello', secretKey), 'hello', publicKey);
    const error = await scheme.sign('hello', publicKey).catch((reason) => reason);
    console.log(JSON.stringify([valid, error.constructor === QteslaError]));
  })()`;

  test.each(['await import', 'require'])(
    "signs, and has the main entry's error, by %s",
    async (load) => {
      expect(await run(process.execPath, ['-e', program(load)], { cwd: app })).toBe(
        '[true,true]\n',
      );
    },
  );

  test('bundles for a browser without the WebAssembly', async () => {
    const text = (await bundle("export * from 'qtesla/research'"))['/stdin.js'];
    expect(text).toContain('ring-TESLA-II');
    expect(text).not.toMatch(/\w{10000}|WebAssembly\.(instantiate|Instance)/);
  });
});

describe('the built files', () => {
  const builtFiles = () =>
    readdirSync(join(installed, 'dist'), { recursive: true }).filter((path) =>
      /\.c?js$/.test(path),
    );
  const textOf = (path) => readFileSync(join(installed, 'dist', path), 'utf8');
  /** The packages and research sources that esbuild's comments name in a built file. */
  const sourcesOf = (path) =>
    textOf(path).match(/(?<=^\/\/ )(src\/research\/|.*node_modules\/(@[^/]+\/)?[^/]+)/gm) ?? [];

  test.each(['node/*.js', 'node/*.cjs', 'web/*.js', 'web/*.cjs', 'workerd/*.js'])(
    'of %s hold one scheduler, and one of every other part of the runtime',
    (build) => {
      const [host, extension] = build.split('/*');
      const held = builtFiles()
        .filter((path) => dirname(path) === host && path.endsWith(extension))
        .flatMap((path) => [
          ...new Set(
            textOf(path).match(/(?<=^\/\/ src\/)(qtesla-error|runtime|backends|scheme).*/gm),
          ),
        ]);
      expect(held).toContain(`runtime/scheduler${host === 'workerd' ? '.workerd' : ''}.ts`);
      expect(held).toEqual([...new Set(held)]);
    },
  );

  test('are in strict mode as CommonJS too', () => {
    const sloppy = (path) => path.endsWith('.cjs') && !textOf(path).startsWith('"use strict";');
    expect(builtFiles().filter(sloppy)).toEqual([]);
  });

  test('come with no types that an entry does not reach, and no benchmark data', () => {
    const files = readdirSync(installed, { recursive: true });
    expect(files).toContain(join('dist/types/cjs/jwt/types.d.ts'));
    expect(files.filter((path) => /types.*(cli|pool|backends)|^docs.*json$/.test(path))).toEqual(
      [],
    );
  });

  test('hold qtesla/research in its own entry, which no other imports', () => {
    for (const path of builtFiles()) {
      const sources = sourcesOf(path).filter(
        (source) => !/(@exodus\/bytes|hash-wasm)$/.test(source),
      );
      expect(sources.length > 0, path).toBe(/research\.c?js$/.test(path));
      expect(textOf(path)).not.toMatch(/research\.c?js/);
    }
  });

  test.each([
    ['@exodus/bytes', /^(web|workerd).(key-formats|jwt)\./],
    ['hash-wasm', /^web.manifest\./],
  ])('hold %s only in %s', (name, files) => {
    for (const path of builtFiles()) {
      const holdsIt = sourcesOf(path).some((source) => source.endsWith(name));
      expect(holdsIt, path).toBe(files.test(path));
    }
  });

  test('come with the licence of each package that they hold', () => {
    const names = builtFiles()
      .flatMap(sourcesOf)
      .filter((source) => source.includes('node_modules'));
    const packages = [...new Set(names.map((source) => source.split('node_modules/').at(-1)))];
    expect(packages.sort()).toEqual([
      '@exodus/bytes',
      '@noble/ciphers',
      '@noble/hashes',
      'hash-wasm',
    ]);
    const notices = readFileSync(join(installed, 'dist/NOTICES.txt'), 'utf8');
    for (const name of packages) {
      expect(notices).toContain(
        readFileSync(inProject('node_modules', name, 'LICENSE'), 'utf8').trim(),
      );
    }
  });
});

describe('qtesla/jwt', () => {
  test.each(['await import', 'require'])(
    "works, with the main entry's error, by %s",
    async (load) => {
      const program = `(async () => {
      const [{ QteslaError, qteslaP1 }, jwt] = [${load}('qtesla'), ${load}('qtesla/jwt')];
      const signer = await qteslaP1.signer((await qteslaP1.generateKeyPair()).secretKey);
      const keys = await jwt.createKeySet(await jwt.exportKeySet([signer.publicKey]));
      const { payload } = await jwt.verifyJwt(await jwt.signJwt({ sub: 'a' }, signer), keys);
      const error = await jwt.verifyJwt('', keys).catch((reason) => reason);
      console.log(JSON.stringify([payload.sub, error.constructor === QteslaError]));
    })()`;
      expect(await run(process.execPath, ['-e', program], { cwd: app })).toBe('["a",true]\n');
    },
  );

  test('is only in a bundle that imports it, and brings no hybrid or unused set', async () => {
    const textOf = async (code) => (await bundle(code))['/stdin.js'];
    expect(await textOf("export * from 'qtesla'")).not.toContain('ERR_TOKEN');
    expect(await textOf("export * from 'qtesla/jwt'")).not.toContain('qTESLA hybrid');
    const verifying = await textOf("export { verifyJwt } from 'qtesla/jwt'");
    expect(verifying).toContain('ERR_TOKEN');
    expect(verifying).not.toContain('0061736d');
  });
});

describe('qtesla/manifest', () => {
  test.each(['await import', 'require'])(
    "works, with the main entry's error, by %s",
    async (load) => {
      const program = `(async () => {
      const [{ QteslaError, qteslaP1 }, { signManifest, verifyManifest }] = [${load}('qtesla'), ${load}('qtesla/manifest')];
      const signer = await qteslaP1.signer((await qteslaP1.generateKeyPair()).secretKey);
      const { manifest, signature } = await signManifest([['a', 'alpha']], signer);
      const release = await verifyManifest(manifest, signature, await qteslaP1.verifier(signer.publicKey));
      await release.verifyFile('a', 'alpha');
      const error = await release.verifyFile('a', '').catch((reason) => reason);
      console.log(JSON.stringify([release.paths, error.constructor === QteslaError]));
    })()`;
      expect(await run(process.execPath, ['-e', program], { cwd: app })).toBe('[["a"],true]\n');
    },
  );

  test('has its hash only in a bundle that imports it, and its notice in the tarball', async () => {
    const hasHash = async (code) => (await bundle(code))['/stdin.js'].includes('Hash_Update');
    expect(await hasHash("export * from 'qtesla'; export * from 'qtesla/keys'")).toBe(false);
    expect(await hasHash("export * from 'qtesla/manifest'")).toBe(true);
    expect(readFileSync(join(installed, 'dist/NOTICES.txt'), 'utf8')).toContain(
      'code of hash-wasm',
    );
  });
});

test('importing starts nothing, and racing calls load one module', async () => {
  const program = `
    let loads = 0;
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (...args) => (loads++, instantiate(...args));
    process.dlopen = () => { loads += 100; };
    const { qteslaP1 } = await import('qtesla');
    await new Promise((resolve) => setTimeout(resolve, 20));
    const atImport = loads;
    await Promise.all([1, 2, 3].map(() => qteslaP1.with({ backend: 'wasm-simd' }).generateKeyPair()));
    console.log(atImport + ' then ' + loads);`;
  expect(await run(process.execPath, ['--input-type=module', '-e', program], { cwd: app })).toBe(
    '0 then 1\n',
  );
});

if (FULL) {
  test('has types and doc comments for import and require', async () => {
    const source = `import { QteslaError, qteslaP3, type Bytes, type Signer } from 'qtesla';
    import { type ResearchScheme, ringTesla1 } from 'qtesla/research';
    export const printed: ResearchScheme = ringTesla1.with({ asPrinted: true });
    // @ts-expect-error
    ringTesla1.with({ freshLattice: true });
    export async function use(key: Uint8Array): Promise<Bytes> {
      using signer: Signer = await qteslaP3.signer(key);
      // @ts-expect-error
      await signer.sign(5);
      if (!key.length) throw new QteslaError('ERR_INVALID_KEY', '');
      return await signer.sign('text');
    }`;
    const files = ['use.mts', 'use.cts'];
    for (const file of files) writeFileSync(join(app, file), source);
    const flags = '--noEmit --strict --module node16 --target es2022'.split(' ');
    await run(
      process.execPath,
      [inProject('node_modules/typescript/bin/tsc'), ...flags, ...files],
      {
        cwd: app,
      },
    );
    expect(readFileSync(join(installed, 'dist/types/esm/types.d.ts'), 'utf8')).toContain(
      'Returns a detached signature',
    );
    const research = readFileSync(join(installed, 'dist/types/esm/research/index.d.ts'), 'utf8');
    expect(research.match(/not constant time/g)).toHaveLength(9);
  });
}

describe.each([
  ['qteslaP1', 'p1', 'p3'],
  ['qteslaP3', 'p3', 'p1'],
])('%s, bundled for a browser', (name, own, other) => {
  const code = `export { ${name} } from 'qtesla'`;
  const holds = (text, file) => text.includes(forWeb(readFileSync(inProject(`wasm/${file}.wasm`))));

  test('is at most 58 KB gzipped as one file, without the other set', async () => {
    const text = (await bundle(code))['/stdin.js'];
    expect(gzipSync(text).length).toBeLessThanOrEqual(58_000);
    expect([`${own}-simd`, own, `${other}-simd`, other].map((file) => holds(text, file))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test('is at most 36 KB gzipped to download when split', async () => {
    const files = Object.values(await bundle(code, { splitting: true }));
    const downloaded = files.filter((text) => !holds(text, own) && !holds(text, other));
    expect(downloaded.some((text) => holds(text, `${own}-simd`))).toBe(true);
    expect(downloaded.reduce((sum, text) => sum + gzipSync(text).length, 0)).toBeLessThanOrEqual(
      36_000,
    );
  });
});

describeUnless(withoutChromium, 'an esbuild bundle in Chromium', () => {
  const code = `export * from 'qtesla'; export * from ${JSON.stringify(inProject('test/support/known-answers.js'))}`;
  // Strings, because Vitest would rewrite an import() in a function.
  const inPage = (page, body) =>
    page.evaluate(`import('/stdin.js').then(async (qtesla) => { ${body} })`);

  test('passes the vectors on wasm-simd, by default, and on wasm', async () => {
    await withPage(await bundle(code, { splitting: true }), async (page) => {
      for (const set of FULL ? ['qteslaP1', 'qteslaP3'] : ['qteslaP1']) {
        for (const [choice, chosen] of [
          ['auto', 'wasm-simd'],
          ['wasm', 'wasm'],
        ]) {
          const { name, got, expected } = await inPage(
            page,
            `const scheme = qtesla.${set}.with({ backend: '${choice}' });
             return { ...(await scheme.backend()), ...(await qtesla.storedCases(scheme)) };`,
          );
          expect(name).toBe(chosen);
          expect(Object.keys(got).length).toBeGreaterThan(90);
          expect(got).toEqual(expected);
        }
      }
    });
  });

  if (FULL) {
    test('signs a Blob with fresh randomness and verifies its stream', async () => {
      const verdict = await withPage(await bundle(code), (page) =>
        inPage(
          page,
          `const { generateKeyPair, sign, verify } = qtesla.qteslaP3;
       const [keys, blob] = [await generateKeyPair(), new Blob([new Uint8Array(5e6)])];
       return verify(await sign(blob, keys.secretKey), blob.stream(), keys.publicKey);`,
        ),
      );
      expect(verdict).toBe(true);
    });

    test('says what a Content-Security-Policy must allow', async () => {
      const headers = { 'content-security-policy': "script-src 'self'" };
      const files = await bundle(
        "import { qteslaP1 } from 'qtesla'; qteslaP1.backend().catch((e) => { document.title = e.code + e.message; })",
      );
      files['/'] = '<!doctype html><script type="module" src="/stdin.js"></script>';
      await withPage(
        files,
        (page) =>
          expect
            .poll(() => page.title(), { timeout: 60_000 })
            .toMatch(/UNAVAILABLE.*'wasm-unsafe-eval'/),
        headers,
      );
    });
  }
});

test("the README's first example runs", async () => {
  const [, code] = readFileSync(inProject('README.md'), 'utf8').match(/```js\n(.*?)```/s);
  expect(
    await run(process.execPath, ['--input-type=module', '-e', code], {
      cwd: app,
      env: { ...userEnv, NO_COLOR: '1' },
    }),
  ).toBe('true\n');
});
