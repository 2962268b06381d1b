import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inBrowsers, inChromium } from './support/browsers.js';
import {
  appendLater,
  doubleClick,
  LAPTOP,
  PHONE,
  paste,
  scrollToEnd,
  seesInView,
  writeHugeFile,
} from './support/gestures.js';
import { sampleOf } from './support/samples.js';
import { VERDICT } from './support/visitor.js';

const sample = await sampleOf('qteslaP1');
const hybrid = await sampleOf('qteslaP1Ed25519');

const STATUS = '.signature [role=status]';
const ACTION = '.signature .heading button';

inBrowsers('Sign', (visitor, browser) => {
  const choices = [
    ['qTESLA-p-I', '2,592 bytes'],
    ['qTESLA-p-III', '5,664 bytes'],
    ['Hybrid with Ed25519', '5,728 bytes'],
  ];

  // The hybrid asks the most of an engine.
  test.each(browser === 'Chromium' ? choices : choices.slice(2))(
    '%s: what is downloaded verifies after a reload, and with the command',
    async (set, size) => {
      await visitor.open();
      await visitor.seesSigned();
      await visitor.press(set);
      await visitor.fill('context', 'greeting');
      await visitor.fill('message', 'Grüße,\n世界 ⚡');
      await visitor.sees('.signature', size);
      await visitor.seesSigned();
      await visitor.sees('.figures', /ms.*ms.*wasm-simd/);
      const fingerprint = await visitor.text('.fingerprint code');
      await visitor.download('Download message', 'message.txt');
      await visitor.download('Download signature', 'message.txt.sig');
      await visitor.download('Download public key', 'demo.pub');
      await visitor.download('Download secret key', 'demo.key');

      expect(readFileSync(visitor.inFolder('message.txt'), 'utf8')).toBe('Grüße,\n世界 ⚡');
      expect(visitor.command('verify --pub demo.pub --context greeting message.txt').status).toBe(
        0,
      );
      expect(visitor.command('info demo.key').stdout).toContain(fingerprint);

      await visitor.page.reload();
      await visitor.seesSigned();
      expect(await visitor.text('.fingerprint code')).not.toBe(fingerprint);
      const stored = await visitor.page.evaluate(async () => [
        localStorage.length,
        sessionStorage.length,
        document.cookie.length,
        (await indexedDB.databases()).length,
      ]);
      expect(stored).toEqual([0, 0, 0, 0]);

      await visitor.press('Verify');
      await visitor.choose('all-files', 'message.txt.sig', 'demo.key', 'message.txt', 'demo.pub');
      await visitor.fill('context', 'greeting');
      await visitor.sees(VERDICT, 'Valid signature');
    },
  );

  test("signs a file with the command's encrypted key, and reads the command's signature", async () => {
    const env = { QTESLA_PASSPHRASE: 'correct horse' };
    expect(visitor.command('keygen --out mine --set p-I --encrypt', env).status).toBe(0);
    visitor.write('data.bin', Buffer.alloc(3_000_001, 'xyz'));

    await visitor.open();
    await visitor.seesSigned();
    await visitor.choose('key-file', 'mine.key');
    const type = async (text) => {
      const field = await visitor.page.waitForSelector('[name=passphrase]');
      await field.focus();
      await visitor.page.keyboard.press('End');
      await visitor.page.keyboard.type(text);
    };
    await type('correct\n');
    await visitor.sees('[role=alert]', 'passphrase is wrong');
    // Neither a wrong drop nor another view loses the key or what was typed.
    await visitor.drop('.key', { 'wrong.txt': 'no key' });
    await visitor.sees('[role=alert]', 'wrong.txt');
    await visitor.press('Verify');
    await visitor.sees(VERDICT, 'No verdict');
    await visitor.press('Sign');
    await type(' horse\n');
    await visitor.sees('.key', 'Imported from mine.key');
    // Had these replaced the key, the command would refuse the signature.
    await visitor.page.keyboard.type('\n ');
    await visitor.choose('message-file', 'data.bin');
    await visitor.sees('.file', 'data.bin');
    await visitor.download('Download signature', 'data.bin.sig');
    expect(visitor.command('verify --pub mine.pub data.bin').status).toBe(0);

    expect(visitor.command('sign --key mine.key data.bin --out other.sig', env).status).toBe(0);
    await visitor.press('Verify');
    await visitor.choose('all-files', 'data.bin', 'mine.pub', 'other.sig');
    await visitor.sees(VERDICT, 'Valid signature');
  });

  test('what is copied can be pasted into Verify', async () => {
    const { page } = visitor;
    await visitor.open();
    await visitor.seesSigned();
    const message = await visitor.text('[name=message]');
    for (const [noun, box] of [
      ['public key', 'key'],
      ['signature', 'signature'],
    ]) {
      await visitor.press('Sign');
      await visitor.press(`Copy ${noun}`);
      await visitor.sees('main', `Copied ${noun}`);
      await visitor.press('Verify');
      await (await page.waitForSelector(`textarea[name=${box}]`)).focus();
      await page.keyboard.down('Control');
      await page.keyboard.press('v');
      await page.keyboard.up('Control');
    }
    await visitor.fill('message', message);
    await visitor.sees(VERDICT, 'Valid signature');
  });

  test('pasted text wins over its picture, and is sorted if it lands outside a box', async () => {
    await visitor.open();
    await visitor.seesSigned();
    await paste(visitor, 'From a\r\nspreadsheet', 'image.png');
    await paste(visitor, sample.shortPem);
    await visitor.sees('.fingerprint', sample.fingerprint);
    expect(await visitor.text('[name=message]')).toBe('From a\nspreadsheet');
    await visitor.press('Previous message');
    await visitor.sees('[name=message]', /^Meet me/);

    await visitor.page.focus('[name=message]');
    expect(await paste(visitor, 'A cell', 'image.png')).toBe(true);
    // A file manager gives the file's name as the text.
    expect(await paste(visitor, 'file:///my%20cat.png', 'my cat.png')).toBe(false);
    await visitor.sees('.file', 'my cat.png');
  });

  test('no repeated press loses a key', async () => {
    const { page } = visitor;
    await visitor.open();
    await visitor.press('Paste a key');
    await page.waitForSelector('[name=secret-key]');
    await visitor.fill('secret-key', sample.shortPem);
    await page.focus('form button');
    await page.keyboard.type(' ');
    await visitor.sees('.fingerprint', sample.fingerprint);
    await page.keyboard.type(' \n');
    // The second half of a double click, when the page has moved another button under it.
    await page.$eval('.key .row button', (generate) =>
      generate.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 2 })),
    );
    await visitor.seesSigned();
    expect(await visitor.text('.key')).toContain(sample.fingerprint);

    const shown = [await visitor.text('.fingerprint')];
    for (let presses = 0; presses < 2; presses++) {
      await visitor.press('Generate a new key');
      await expect.poll(() => visitor.text('.fingerprint')).not.toBe(shown[0]);
      shown.unshift(await visitor.text('.fingerprint'));
    }
    for (const fingerprint of [shown[1], shown[2], shown[0]]) {
      await visitor.press('Previous key');
      await visitor.sees('.fingerprint', fingerprint);
      await visitor.seesSigned();
    }
  });

  test('a file that has grown is not signed under its old size', async () => {
    visitor.write('log.txt', 'One line');
    await visitor.open();
    await visitor.choose('message-file', 'log.txt');
    await visitor.sees('.signature', 'the file’s 8 bytes');
    appendLater(visitor, 'log.txt', ', and another');
    await visitor.press('Sign again');
    await visitor.sees('.signature', /changed since it was chosen.*Not signed/);
  });

  test('shows progress on a huge file, and a double click on Cancel only cancels', async () => {
    const name = `${'long-name '.repeat(19)}ends.large`;
    writeHugeFile(visitor, name);
    await visitor.page.setViewport(PHONE);
    await visitor.open();
    await scrollToEnd(visitor);
    await visitor.choose('message-file', name);
    await visitor.sees('.progress', /[1-9]\d*%/);
    await seesInView(visitor, '.progress');
    const overrun = await visitor.page.$eval('.file', (box) => [
      box.scrollWidth - box.clientWidth,
      box.scrollHeight - box.clientHeight,
    ]);
    expect(overrun).toEqual([0, 0]);
    await doubleClick(visitor, ACTION);
    expect(await visitor.text(STATUS)).toBe('Cancelled');
    expect(await visitor.page.$$('.signature .save button:enabled')).toEqual([]);
    await visitor.press('Remove file');
    await visitor.seesSigned();
  });
});

inChromium('Sorting and reading on Sign', (visitor) => {
  test('a bad key file blocks the signature, with its cause, and nothing is lost', async () => {
    await visitor.page.setViewport(LAPTOP);
    await visitor.open();
    await visitor.press('Paste a key');
    await visitor.page.waitForSelector('[name=secret-key]');
    await visitor.fill('secret-key', `\r\n${sample.secretPem.replaceAll('\n', '\r\n')}`);
    await visitor.press('Verify');
    await visitor.sees(VERDICT, 'No verdict');
    await visitor.press('Sign');
    await visitor.press('Use this key');
    await visitor.sees('.key', 'Imported from the pasted text');
    await visitor.fill('message', 'Keep me');
    const fingerprint = await visitor.text('.fingerprint');

    for (const [name, content, cause] of [
      ['a.pub', sample.publicPem, 'This is a public key'],
      ['a.sig', sample.signature, 'qTESLA-p-I signature'],
      ['empty.key', '', 'empty'],
      ['cut.key', sample.secretPem.slice(0, 900), 'cut short'],
      ['saved.key', JSON.stringify(Buffer.alloc(40)), 'JSON.stringify.$'],
      ['disk.img', Buffer.alloc(2 << 20), 'too large'],
      ['film.mp4', Buffer.alloc(2 << 20), 'This is a video, not a key'],
    ]) {
      visitor.write(name, content);
      await visitor.choose('key-file', name);
      await visitor.sees('.signature [role=alert]', new RegExp(`${name}.*${cause}`));
      expect(await visitor.text(STATUS)).toBe('Not signed');
    }
    await seesInView(visitor, '.signature [role=alert]');
    await visitor.press('Keep the current key');
    await visitor.seesSigned();
    await visitor.press('qTESLA-p-III');
    await visitor.sees('.key', 'Made here');
    await visitor.press('qTESLA-p-I');
    await visitor.sees('.fingerprint', fingerprint);
    expect(await visitor.text('[name=message]')).toBe('Keep me');
    await visitor.seesSigned();
  });

  test('sorts files into key and message, and takes hybrid and short keys', async () => {
    await visitor.open();
    await visitor.seesSigned();
    await visitor.drop('footer', { 'notes.txt': 'contents' });
    await visitor.drop('footer', { 'secret.pem': sample.secretPem });
    await visitor.sees('.fingerprint', sample.fingerprint);
    expect(await visitor.text('.file')).toBe('notes.txt');

    const files = { 'b.txt': 'more', 'short.txt': hybrid.shortPem, 'a.pub': hybrid.publicPem };
    await visitor.drop('.message', files);
    await visitor.sees('.fingerprint', hybrid.fingerprint);
    await visitor.sees('.signature', /Left aside: a.pub.*Signed and verified.*4 bytes.*2,656/);
    expect(await visitor.text('.file')).toBe('b.txt');

    await visitor.drop('footer', { 'c.txt': 'one', 'd.txt': 'two' });
    await visitor.sees('.signature', /c.txt and d.txt each look like the message.*Not signed/);
    await visitor.drop('.message', { 'secret.pem': sample.secretPem });
    await visitor.sees('.signature', /secret.pem looks like a secret key.*Signed and verified/);
  });

  test('says in plain words what the browser lacks', async () => {
    await visitor.open();
    await visitor.seesSigned();
    await visitor.page.evaluate(() => {
      crypto.subtle.importKey = () => Promise.reject(new DOMException('', 'NotSupportedError'));
      WebAssembly.instantiate = () => Promise.reject(new Error('Switched off'));
    });
    await visitor.press('Hybrid with Ed25519');
    await visitor.sees('[role=alert]', /^This browser has no Ed25519[^:]*$/);
    await visitor.press('qTESLA-p-I');
    await visitor.sees('[role=alert]', /^This WebAssembly module can’t run[^:]*$/);
    await visitor.page.evaluate('delete window.WebAssembly');
    await visitor.press('qTESLA-p-I');
    await visitor.sees('[role=alert]', /^This browser does not run WebAssembly[^:]*$/);
    expect(await visitor.text('.key input:checked')).toBe('qTESLA-p-III');
  });

  test('a part of the page that does not arrive is called that', async () => {
    await visitor.open();
    await visitor.seesSigned();
    await visitor.page.setRequestInterception(true);
    visitor.page.on('request', (request) =>
      request.respond({ contentType: 'text/javascript', body: '<p>Sign in to this network' }),
    );
    await visitor.press('Hybrid with Ed25519');
    await visitor.sees('[role=alert]', /^A part of this page failed to download/);
    await visitor.drop('.key', { 'a.key': sample.secretPem });
    await visitor.sees('[role=alert]', /^Could not use a.key. A part of this page failed/);
  });

  test('messages and file names stay text', async () => {
    const markup = '<img src=x><u>underlined';
    await visitor.open();
    await visitor.fill('message', markup);
    await visitor.drop('.message', { [markup]: 'contents' });
    await visitor.drop('.key', { [markup]: 'not a key' });
    await visitor.sees('.file', markup);
    await visitor.sees('[role=alert]', markup);
    expect(await visitor.page.$$('main :is(img, u)')).toEqual([]);
    await visitor.press('Remove file');
    await visitor.sees('[name=message]', markup);
  });

  test('two quick choices both count', async () => {
    await visitor.open();
    await visitor.seesSigned();
    await visitor.page.evaluate(async () => {
      document.querySelector('[name=hybrid]').click();
      await Promise.resolve(); // Preact draws before this ends, and the hybrids can't have loaded.
      document.querySelector('[value=qTESLA-p-I]').click();
    });
    await visitor.sees('.signature', /Signed and verified.*2,656 bytes/);
  });

  test('a visitor who goes offline can still import a key', async () => {
    await visitor.open();
    await visitor.press('Paste a key');
    await visitor.page.waitForNetworkIdle({ idleTime: 100 });
    await visitor.page.setOfflineMode(true);
    await visitor.drop('.key', { 'a.key': sample.secretPem });
    await visitor.sees('.fingerprint', sample.fingerprint);
  });
});
