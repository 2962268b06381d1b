// Releases that the command signs, checked on Verify.
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inBrowsers, inChromium } from './support/browsers.js';
import { PHONE, scrollToEnd, seesInView } from './support/gestures.js';
import { sampleOf } from './support/samples.js';
import { VERDICT } from './support/visitor.js';

const [alice, bob] = [await sampleOf('qteslaP3'), await sampleOf('qteslaP1Ed25519')];

const APP = Buffer.alloc(300_000, 'app');
const COMMENT = '<u>app</u> 2.0.1';
const KEY = { 'release.pub': alice.publicPem };

/** Signs these files with the command, and gives the manifest and its signature. */
function release(visitor, files, { signer = alice, options = [] } = {}) {
  for (const [name, content] of Object.entries(files)) visitor.write(name, content);
  visitor.write('release.key', signer.secretPem);
  const args = ['sign', '--key', 'release.key', '--manifest', 'SHA512SUMS', ...options];
  expect(visitor.command([...args, ...Object.keys(files)]).status).toBe(0);
  const names = ['SHA512SUMS', 'SHA512SUMS.sig'];
  return Object.fromEntries(names.map((name) => [name, readFileSync(visitor.inFolder(name))]));
}

inBrowsers('A release', (visitor) => {
  test('is valid only with its signature, all of its files and no other', async () => {
    const files = { 'app.tar.gz': APP, 'notes.txt': 'Hi' };
    const signed = release(visitor, files, { options: ['--comment', COMMENT] });
    const [, day, time] = String(signed.SHA512SUMS).match(/signed: (.*)T(.*)Z/);
    await visitor.open('#verify');
    await visitor.drop('h1', { ...signed, ...KEY });
    await visitor.sees('.verdict.alert', /files are unchecked.*0 of 2.*app.tar.gz is not checked/);
    expect(await visitor.text('.release dd')).toBe(
      `${COMMENT}\n${day} ${time} UTC\n${alice.fingerprint}`,
    );

    await visitor.drop('h1', { 'app.tar.gz': APP.subarray(1) });
    await visitor.sees('.verdict.no', /Not valid.*does not match app.tar.gz/);
    await visitor.choose('message-file', 'app.tar.gz');
    await visitor.sees('.verdict.alert', /1 of 2.*app.tar.gz matches.*notes.txt is not checked/);
    await visitor.drop('h1', { 'notes.txt': 'Hi' });
    await visitor.sees('.verdict.yes', /Valid release.*2 of 2 \(300,002 bytes\)/);
    await visitor.drop('h1', { 'extra.exe': APP });
    await visitor.sees('.verdict.no', /Not valid.*does not list extra.exe/);

    await visitor.drop('h1', { SHA512SUMS: String(signed.SHA512SUMS).replace('2.0.1', '2.0.2') });
    await visitor.sees('.verdict.no', /did not sign this manifest. No file was checked.*context/);
    expect(await visitor.text('.release')).toBe('');
    await visitor.drop('h1', signed);
    await visitor.sees('.verdict.no', /does not list extra.exe.*notes.txt matches/);
    await visitor.press('Remove the release’s files');
    await visitor.sees('.verdict.alert', '0 of 2');
  });
});

inChromium('Sorting a release', (visitor) => {
  test('takes a list of signatures, a context, and a release that lists its key', async () => {
    const options = ['--context', 'app'];
    release(visitor, { 'app.tar.gz': APP, 'bob.pub': bob.publicPem }, { options });
    const signed = release(visitor, {}, { signer: bob, options: [...options, '--add'] });
    await visitor.open('#verify');
    await visitor.drop('h1', { 'app.tar.gz': APP });
    await visitor.drop('h1', { ...signed, 'bob.pub': bob.publicPem });
    await visitor.sees('.verdict', /Not valid.*with a context.*bob.pub was taken as the key/);
    await visitor.fill('context', 'app');
    await visitor.sees('.verdict', /Valid release.*2 of 2/);
    expect(await visitor.text('.release code')).toBe(bob.fingerprint);
    await visitor.press('Flip one bit of the message');
    await visitor.sees(VERDICT, 'Not valid');

    await visitor.drop('h1', { SHA512SUMS: String(signed.SHA512SUMS).replaceAll('\n', '\r\n') });
    await visitor.sees('.verdict', /Not valid.*CRLF/);
    const ordinary = await bob.sign(signed.SHA512SUMS, { context: 'app' });
    await visitor.drop('h1', { ...signed, 'SHA512SUMS.sig': ordinary });
    await visitor.sees('.verdict.alert', /signed as an ordinary file.*No file was checked/);

    await visitor.drop('h1', { 'note.txt': 'Hi' });
    await visitor.drop('h1', { 'note.txt.sig': await bob.sign('Hi', { context: 'app' }) });
    await visitor.sees('.verdict', /Valid signature.*this message of 2 bytes/);
  });

  test('goes by names, and counts one that is in two folders once for each', async () => {
    mkdirSync(visitor.inFolder('mac'));
    const signed = release(visitor, { app: 'for Linux', 'mac/app': 'for macOS' });
    rmSync(visitor.inFolder('mac'), { recursive: true });
    await visitor.open('#verify');
    await visitor.drop('h1', { ...signed, ...KEY, app: 'for macOS' });
    await visitor.drop('h1', { app: 'for macOS' });
    await visitor.sees('.verdict.alert', /1 of 2.*mac\/app matches.*app is not checked/);
    await visitor.drop('h1', { app: 'for Linux' });
    await visitor.sees(VERDICT, 'Valid release');
    await visitor.drop('[aria-label=Message]', { 'app (1)': 'for Linux' });
    await visitor.sees('.verdict.no', 'The manifest does not list app (1), which has taken');
  });

  test('on a phone, a long release fits, and its verdict is in view', async () => {
    const names = Array.from({ length: 30 }, (_, i) => `${'long-name-'.repeat(9)}${i}.zip`);
    const files = Object.fromEntries(names.map((name) => [name, name]));
    const signed = release(visitor, files, { options: ['--comment', 'long'.repeat(50)] });
    await visitor.page.setViewport(PHONE);
    await visitor.open('#verify');
    await scrollToEnd(visitor);
    await visitor.drop('h1', { ...signed, ...KEY, [names[0]]: names[1] });
    await visitor.sees('.verdict.no', /does not match.*9 more not checked/);
    await seesInView(visitor, VERDICT);
    const overflow = (root) => root.scrollWidth - root.clientWidth;
    expect(await visitor.page.$eval('html', overflow)).toBe(0);
  });
});
