import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { qteslaP1 } from 'qtesla';
import { qteslaP3Ed25519 } from 'qtesla/hybrid';
import { signJwt } from 'qtesla/jwt';
import { expect, test } from 'vitest';
import { findProgram } from '../../../scripts/lib/project.mjs';
import { jwksOf, startIssuer } from '../../jwt/issuer.js';
import { party } from '../../jwt/tokens.js';
import { withoutPty } from '../../support/cli.js';
import { describeUnless } from '../../support/skip.js';
import {
  expectNoWarning,
  IMPORT,
  IMPORT_BY_PATH,
  PRINT,
  project,
  quietly,
  REQUIRE,
  runtime,
  start,
} from './support/project.js';
import { BEST, expectPassed, WITHOUT_CRYPTO } from './support/report.js';

const FILES = { 'main.mjs': IMPORT + PRINT, 'main.cjs': REQUIRE + PRINT };

test.each(Object.keys(FILES))('Bun, %s', async (file) => {
  const bun = await runtime('bun');
  expectPassed(await quietly(await project(FILES), [bun, file]), BEST);
});

async function deno(...flags) {
  return [await runtime('deno'), 'run', ...flags, 'main.mjs'];
}

test('Deno with no permissions', async () => {
  const report = await quietly(await project(FILES), await deno());
  expectPassed(report, 'wasm-simd', { because: /--allow-ffi/ });
});

describeUnless(withoutPty, 'Deno in a terminal', () => {
  test('asks for no permission', async () => {
    const command = (await deno()).map((word) => `'${word}'`).join(' ');
    const { sees } = start(await project(FILES), ['script', '-qec', command, '/dev/null']);
    const [firstLine] = await sees(/^.*(?=\r\n)/);
    expect(firstLine).toMatch(/^\[/);
    expectPassed(firstLine, 'wasm-simd');
  });
});

test('Deno with --allow-ffi and --allow-read', async () => {
  const command = await deno('--allow-ffi', '--allow-read');
  expectPassed(await quietly(await project(FILES), command), BEST);
});

/** Bundles as Wrangler does, and serves the result. Returns its URL, and workerd's output. */
async function serveOnWorkerd(code, settings) {
  const cwd = await project({ 'main.mjs': code });
  const { warnings } = await build({
    absWorkingDir: cwd,
    entryPoints: ['main.mjs'],
    outdir: 'out',
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
  });
  expect(warnings).toEqual([]);
  const modules = readdirSync(join(cwd, 'out'))
    .sort((a, b) => a.endsWith('.wasm') - b.endsWith('.wasm'))
    .map((name) => {
      const kind = name.endsWith('.wasm') ? 'wasm' : 'esModule';
      return `(name = "${name}", ${kind} = embed "out/${name}")`;
    });
  writeFileSync(
    join(cwd, 'config.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
     const config :Workerd.Config = (
       services = [(name = "main", worker = (modules = [${modules}], ${settings})),
                   (name = "internet", network = (allow = ["127.0.0.1/32"]))],
       sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`,
  );
  const workerd = await runtime('workerd');
  const { sees, output } = start(cwd, [workerd, 'serve', 'config.capnp', '--control-fd=1']);
  const [, port] = await sees(/"port":(\d+)/);
  return { url: `http://127.0.0.1:${port}/`, output };
}

const WORKERD_SETTINGS = [
  ['2024-01-01', 'compatibilityDate = "2024-01-01"'],
  ['2026-01-01', 'compatibilityDate = "2026-01-01"'],
  ['nodejs_compat', 'compatibilityDate = "2026-01-01", compatibilityFlags = ["nodejs_compat"]'],
];

test.each(WORKERD_SETTINGS)('workerd, %s, with requests that overlap', async (_, settings) => {
  const code = `${IMPORT}
    // Outside a request, where timers are forbidden.
    const { publicKey } = await core.qteslaP1.generateKeyPair({ seed: new Uint8Array(32) });
    await core.qteslaP1.verifier(publicKey);
    export default { fetch: async () => new Response(await run()) };`;
  const { url, output } = await serveOnWorkerd(code, settings);
  const ask = async () => {
    const response = await fetch(url);
    expect(response.status, output.stderr).toBe(200);
    expectPassed(await response.text(), 'wasm-simd', { threads: 1 });
  };
  await Promise.all([ask(), ask(), ask()]);
  await ask();
  expectNoWarning(output);
});

test.each(WORKERD_SETTINGS)('workerd, %s, follows a remote key set', async (_, settings) => {
  const [old, next] = [await party(qteslaP1, 1), await party(qteslaP3Ed25519, 2)];
  const issuer = await startIssuer(old);
  const code = `import { allSchemes } from 'qtesla/hybrid';
    import { createRemoteKeySet, verifyJwt } from 'qtesla/jwt';
    const options = { schemes: allSchemes, timeoutDuration: '5m', cooldownDuration: '1h' };
    const keys = createRemoteKeySet('${issuer.url}', options);
    const hasty = createRemoteKeySet('${issuer.url}', { timeoutDuration: 200 });
    let begun = 0;
    const routes = {
      verify: (token) => (begun++, verifyJwt(token, keys)).then(() => 'ok'),
      reload: () => keys.reload().then(() => 'ok'),
      hasty: () => hasty.reload(),
      begun: async () => begun,
    };
    export default { async fetch(request) {
      const route = routes[new URL(request.url).pathname.slice(1)];
      return new Response(await route(await request.text()).catch((error) => error.message));
    } };`;
  const { url, output } = await serveOnWorkerd(code, settings);
  const ask = async (route, body) => (await fetch(url + route, { method: 'POST', body })).text();
  const verify = async ({ signer }, kid) => ask('verify', await signJwt({}, signer, { kid }));

  // No request waits for another's first fetch.
  const first = verify(old);
  const stalled = await issuer.holdNext();
  expect(await verify(old)).toBe('ok');
  expect(issuer.requests).toHaveLength(2);

  // In the cooldown, tokens of unknown keys see out the fetch under way, and start no other.
  const reloaded = ask('reload');
  const rotation = await issuer.holdNext();
  const waiting = Promise.all([verify(next), verify(next), verify(next), verify(next, 'other')]);
  await expect.poll(() => ask('begun'), { timeout: 60_000 }).toBe('6');
  rotation.end(await jwksOf(next));
  expect(await waiting).toEqual(['ok', 'ok', 'ok', expect.stringMatching(/has no .*"other"/)]);
  expect(await reloaded).toBe('ok');
  expect(issuer.requests).toHaveLength(3);

  // The first answer comes last, and does not bring its key back.
  stalled.end(await jwksOf(old));
  expect(await first).toMatch(/has no qTESLA-p-I keys/);

  issuer.answer = (response) => response.writeHead(302, { location: '/moved' }).end();
  expect(await ask('reload')).toMatch(/unavailable.*302/);
  issuer.answer = (response) => response.write('{');
  expect(await ask('hasty')).toMatch(/unavailable.*over 200 ms/);
  expect(await verify(next)).toBe('ok');
  expectNoWarning(output);
});

const jsc = findProgram('jsc');
describeUnless(!jsc && 'no jsc on the PATH', "JavaScriptCore's shell", () => {
  test.each([
    ['wasm-simd', []],
    ['wasm', ['--useWasmSIMD=false']],
  ])('on %s', async (backend, flags) => {
    const cwd = await project({ 'main.mjs': `${IMPORT_BY_PATH} run().then(print);` });
    const report = await quietly(cwd, [jsc, ...flags, '-m', 'main.mjs']);
    expectPassed(report, backend, { threads: 1, refused: WITHOUT_CRYPTO });
  });
});
