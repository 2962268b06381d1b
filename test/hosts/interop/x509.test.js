// examples/x509.ts and the scripts of docs/interop.md, on files to and from Bouncy Castle.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { importCertificateKey, importKey } from 'qtesla/keys';
import { subtle } from 'qtesla/webcrypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inProject, ROOT, run } from '../../../scripts/lib/project.mjs';
import { derOf } from '../../support/keys.js';
import { describeUnless } from '../../support/skip.js';
import { FOLDER, NO_JAVA, startJava } from './java.js';
import { blockWith } from './page.js';

const VECTORS = inProject('test/vectors/bouncy-castle-jca');
const DAY = 86_400_000;
const cwd = join(FOLDER, 'project');

/** A project that has the example and the page's scripts, and only the packages that the page says to install. */
function makeProject() {
  const packages = blockWith('npm install').trim().split(' ').slice(2);
  mkdirSync(join(cwd, 'node_modules/@peculiar'), { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  symlinkSync(ROOT, join(cwd, 'node_modules/qtesla'), 'junction');
  for (const name of packages.map((word) => word.replace(/@\d+$/, ''))) {
    const installed = inProject('test/hosts/interop/tools/node_modules', name);
    symlinkSync(installed, join(cwd, 'node_modules', name), 'junction');
  }
  for (const name of ['verify.mjs', 'verify-old.mjs', 'check.mjs', 'issue.mjs']) {
    writeFileSync(join(cwd, name), blockWith(`// ${name}\n`));
  }
  cpSync(inProject('examples/x509.ts'), join(cwd, 'x509.ts'));
}

/** Under this project's strict options. Any type error fails every test. */
function compileExample() {
  const config = {
    extends: inProject('tsconfig.json'),
    compilerOptions: { noEmit: false, types: [] },
    include: ['x509.ts'],
  };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify(config));
  return run(process.execPath, [inProject('node_modules/typescript/bin/tsc'), '-p', cwd]);
}

/** Runs a script of the page beside a folder's files. */
function runScript(name, folder) {
  cpSync(join(VECTORS, folder), cwd, { recursive: true });
  return run(process.execPath, [name], { cwd });
}

/** With one letter of a name changed, so that it still parses. */
const renamed = (der) => Buffer.from(der.toString('latin1').replace('Leaf', 'Loaf'), 'latin1');

describeUnless(NO_JAVA, 'the guide and its X.509 example', () => {
  let x509, checkChain, isRevoked, oldForm;
  const peers = {};
  const stored = (path) => readFileSync(join(VECTORS, path), 'utf8');
  const parse = (data) => new x509.X509Certificate(data);

  beforeAll(async () => {
    makeProject();
    await compileExample();
    const example = pathToFileURL(join(cwd, 'x509.js')).href;
    ({ x509, checkChain, isRevoked, oldForm } = await import(example));
    for (const version of ['1.65', '1.70']) peers[version] = startJava(version);
  });
  afterAll(() => {
    for (const java of Object.values(peers)) java.stop();
  });

  /** A new key with its certificate, issued here. Without an issuer it is self-signed. */
  async function issue(name, issuer, { set = 'qTESLA-p-I', ...options } = {}) {
    const { publicKey, privateKey } = await subtle.generateKey(set, false, ['sign', 'verify']);
    const certificate = await x509.X509CertificateGenerator.create({
      subject: `CN=${name}`,
      issuer: issuer?.certificate.subject ?? `CN=${name}`,
      publicKey,
      signingKey: issuer?.privateKey ?? privateKey,
      notBefore: new Date(Date.now() - 2 * DAY),
      extensions: [new x509.BasicConstraintsExtension(true, undefined, true)],
      ...options,
    });
    return { certificate, privateKey };
  }

  test.each([
    ['1.65-p-I', true],
    ['1.70-p-I', false],
    ['1.70-p-III', false],
  ])('the stored chain of %s validates in its own form alone', async (folder, isOld) => {
    const [leaf, root] = ['leaf', 'root'].map((name) => parse(stored(`${folder}/${name}.crt`)));
    const [right, wrong] = isOld ? [oldForm, undefined] : [undefined, oldForm];
    expect(await checkChain(leaf, root, [], right)).toHaveLength(2);
    await expect(checkChain(leaf, root, [], wrong)).rejects.toMatchObject({ code: 'NO_PATH' });
  });

  describe.each([
    ['qTESLA-p-I', 'qTESLA-p-III'],
    ['qTESLA-p-III', 'qTESLA-p-I'],
  ])('under a root of %s', (set, otherSet) => {
    test.each(['1.65', '1.70'])(
      "%s's chain validates, and a changed one doesn't",
      async (version) => {
        const java = peers[version];
        const provider = version === '1.65' ? oldForm : undefined;
        const chain = [];
        let issuer;
        for (const name of ['CN=Root', 'CN=Middle', 'CN=Leaf']) {
          const [spki, pkcs8] = await java.ask('generate', issuer ? otherSet : set);
          const signer = issuer ?? [name, pkcs8];
          const [der] = await java.ask('issue', name, spki, ...signer, [
            name === 'CN=Leaf' ? 0 : 1,
          ]);
          expect(await importCertificateKey(der)).toEqual(await importKey(spki));
          chain.push(der);
          issuer = [name, pkcs8];
        }
        const check = (root, middle, leaf) =>
          checkChain(parse(leaf), parse(root), [parse(middle)], provider);
        const flipped = (der) => der.with(-1, der.at(-1) ^ 1);
        expect(await check(...chain)).toHaveLength(3);
        for (const changed of [
          chain.with(2, renamed(chain[2])),
          chain.with(2, flipped(chain[2])),
          chain.with(1, flipped(chain[1])),
          chain.with(0, (await issue('Root', undefined, { set })).certificate.rawData),
        ]) {
          await expect(check(...changed)).rejects.toMatchObject({ code: 'NO_PATH' });
        }
      },
    );

    test('1.70 accepts a certificate issued here; it refuses a changed one, and 1.65 ours', async () => {
      const root = await issue('Root', undefined, { set });
      const leaf = await issue('Leaf', root, { set: otherSet, extensions: [] });
      const [leafDer, rootDer] = [leaf, root].map((it) => Buffer.from(it.certificate.rawData));
      expect(await peers['1.70'].agrees('validate', leafDer, rootDer)).toBe(true);
      expect(await peers['1.70'].agrees('validate', renamed(leafDer), rootDer)).toBe(false);
      expect(await peers['1.65'].agrees('validate', leafDer, rootDer)).toBe(false);
    });
  });

  test('checkChain refuses well-signed chains that break a rule', async () => {
    const { BasicConstraintsExtension: Basic, KeyUsagesExtension: Usages, Extension } = x509;
    const onlySigns = new Usages(x509.KeyUsageFlags.digitalSignature, true);
    const unknown = new Extension('1.2.3.4', true, Uint8Array.of(5, 0));
    for (const [changes, message] of [
      [{ middle: { extensions: [] } }, /Middle may not issue/],
      [{ middle: { extensions: [new Basic(false)] } }, /Middle may not issue/],
      [{ middle: { extensions: [new Basic(true), onlySigns] } }, /Middle may not issue/],
      [{ root: { extensions: [new Basic(true, 0)] } }, /Root may not issue/],
      [{ middle: { notAfter: new Date(Date.now() - DAY) } }, /Middle is not valid now/],
      [{ leaf: { notBefore: new Date(Date.now() + DAY) } }, /Leaf is not valid now/],
      [{ leaf: { extensions: [unknown] } }, /Leaf has an unknown critical/],
      [{ root: { extensions: [new Basic(true, 1)] } }, undefined],
    ]) {
      const root = await issue('Root', undefined, changes.root);
      const middle = await issue('Middle', root, changes.middle);
      const leaf = await issue('Leaf', middle, changes.leaf);
      const check = checkChain(leaf.certificate, root.certificate, [middle.certificate]);
      if (message) await expect(check).rejects.toThrow(message);
      else expect(await check).toHaveLength(3);
    }
  });

  test('isRevoked believes only a current list of the issuer', async () => {
    const [root, impostor] = [await issue('Root'), await issue('Root')];
    const { certificate: leaf } = await issue('Leaf', root);
    const check = async (signer, days, entries = [], certificate = leaf) => {
      const list = await x509.X509CrlGenerator.create({
        issuer: 'CN=Root',
        thisUpdate: new Date(Date.now() - 2 * DAY),
        nextUpdate: new Date(Date.now() + days * DAY),
        entries: entries.map(({ serialNumber }) => ({ serialNumber })),
        signingKey: signer.privateKey,
        signingAlgorithm: signer.privateKey.algorithm,
      });
      const issuer = signer === impostor ? root : signer;
      return isRevoked(certificate, issuer.certificate, list);
    };
    expect([await check(root, 1), await check(root, 1, [leaf])]).toEqual([false, true]);
    await expect(check(impostor, 1)).rejects.toThrow(/not the issuer's/);
    await expect(check(root, -1)).rejects.toThrow(/out of date/);

    const { certificate: stranger } = await issue('Stranger');
    await expect(check(root, 1, [], stranger)).rejects.toThrow(/not the issuer's/);
    const extensions = [new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true)];
    const onlyIssues = await issue('Root', undefined, { extensions });
    await expect(check(onlyIssues, 1)).rejects.toThrow(/may not sign a list/);
  });

  test.each([
    ['verify.mjs', '1.70-p-I', true],
    ['verify.mjs', '1.65-p-I', false],
    ['verify-old.mjs', '1.65-p-I', true],
    ['verify-old.mjs', '1.70-p-I', false],
    ['check.mjs', '1.70-p-I', true],
  ])('%s on the files of %s prints %s', async (name, folder, verdict) => {
    expect(stripVTControlCharacters(await runScript(name, folder))).toBe(`${verdict}\n`);
  });

  test("issue.mjs answers Bouncy Castle's request, and not a changed one", async () => {
    await runScript('issue.mjs', '1.70-p-I');
    const [leaf, root] = ['issued.crt', 'ca.crt'].map((name) =>
      readFileSync(join(cwd, name), 'utf8'),
    );
    expect(await peers['1.70'].agrees('validate', derOf(leaf), derOf(root))).toBe(true);
    expect(await checkChain(parse(leaf), parse(root))).toHaveLength(2);
    expect(await importCertificateKey(leaf)).toEqual(await importKey(stored('1.70-p-I/leaf.pub')));

    writeFileSync(join(cwd, 'leaf.csr'), renamed(derOf(stored('1.70-p-I/leaf.csr'))));
    await expect(run(process.execPath, ['issue.mjs'], { cwd })).rejects.toThrow(/is not signed/);
  });
});
