import { randomBytes } from 'node:crypto';
import { beforeEach, expect, test } from 'vitest';
import { inBrowsers, inChromium } from './support/browsers.js';
import {
  appendLater,
  doubleClick,
  PHONE,
  paste,
  scrollToEnd,
  seesInView,
  writeHugeFile,
} from './support/gestures.js';
import { fromBouncyCastle, MESSAGE, PICTURE, sampleOf } from './support/samples.js';
import { VERDICT } from './support/visitor.js';

const { publicPem, publicDer, secretPem, signature, sign } = await sampleOf('qteslaP1');
const otherSet = await sampleOf('qteslaP3');
const otherKey = await sampleOf('qteslaP1');
const hybrid = await sampleOf('qteslaP1Ed25519');

const FILES = { 'demo.pub': publicPem, 'm.txt': MESSAGE, 'm.txt.sig': signature };
const VERIFY = '.outcome button';

async function enterValid(visitor) {
  await visitor.fill('signature', signature.toString('base64'));
  await visitor.fill('message', MESSAGE);
  await visitor.fill('key', publicPem);
  await visitor.sees(VERDICT, 'Valid signature');
}

async function seesRefusal(visitor, cause) {
  await visitor.sees('.outcome', new RegExp(`Could not check.*${cause}`));
  expect(await visitor.page.$$('.verdict button:enabled')).toEqual([]);
}

inBrowsers('Verify', (visitor) => {
  beforeEach(() => visitor.open('#verify'));

  test('sorts text that is pasted outside the boxes', async () => {
    for (const text of [signature.toString('base64'), publicPem, MESSAGE]) {
      await paste(visitor, text, 'image.png');
    }
    await visitor.sees(VERDICT, 'Valid signature');
    await paste(visitor, signature.toString('base64').slice(0, 2000));
    await seesRefusal(visitor, 'This signature is cut short.*It holds 1,500 bytes');
    await visitor.press('Keep this signature');

    await paste(visitor, 'A stray paste');
    await paste(visitor, otherKey.publicPem);
    await visitor.sees(VERDICT, 'Not valid');
    await visitor.press('Previous message');
    await visitor.press('Previous public key');
    await visitor.sees(VERDICT, 'Valid signature');
  });

  test('takes a hybrid key, and tells a signature in the old form', async () => {
    await visitor.drop('h1', { ...FILES, 'demo.pub': hybrid.publicPem });
    await visitor.sees(
      '.verdict',
      'The key is qTESLA-p-I-Ed25519, but the signature is qTESLA-p-I.',
    );
    await visitor.drop('h1', { 'hybrid.sig': hybrid.signature });
    await visitor.sees(VERDICT, 'Valid signature');
    await visitor.drop('h1', fromBouncyCastle('1.65', 'leaf.pub', 'msg.txt', 'msg.txt.sig'));
    await visitor.sees(
      '.verdict',
      /Valid in the old form only.*before November 2019.*every flipped bit of a key/,
    );
    await visitor.press('Flip one bit of the message');
    await visitor.sees(VERDICT, 'Not valid');
  });

  test('a flipped bit of any input fails', async () => {
    await visitor.press('Use the one from Sign');
    await visitor.sees(VERDICT, 'Valid signature');
    for (const role of ['message', 'signature', 'key']) {
      await visitor.press(`Flip one bit of the ${role}`);
      await visitor.sees(VERDICT, 'Not valid');
      await visitor.sees('.flipped', `copy of the ${role}`);
      const [before, after] = (await visitor.text('.flipped code')).split('\n');
      expect([...before].filter((bit, i) => bit !== after[i])).toHaveLength(1);
      await visitor.press('Undo the flip');
      await visitor.sees(VERDICT, 'Valid signature');
    }
  });

  test('a refused file blocks the verdict, which gives the cause, and its box keeps its text', async () => {
    // Tall, so that showing the verdict moves no button from under a click.
    await visitor.page.setViewport({ width: 1280, height: 1200 });
    await enterValid(visitor);
    const entered = await visitor.text('textarea');
    for (const [box, files, cause] of [
      ['key', { cat: PICTURE }, 'This is a picture, not a key'],
      ['key', { 'a.key': secretPem }, 'This is a secret key'],
      ['key', { 'a.sig': signature }, 'qTESLA-p-I signature'],
      ['signature', { 'a.pub': publicPem }, 'This is a key'],
      ['signature', { 'cut.sig': signature.subarray(1) }, 'signature is cut short.*2,591 bytes'],
      ['signature', { 'a.sig': signature, 'b.sig': signature }, 'each look like the signature'],
    ]) {
      await visitor.drop(`[name=${box}]`, files);
      await seesRefusal(visitor, `${Object.keys(files)[0]}.*${cause}`);
      expect(await visitor.text('textarea')).toBe(entered);
      await visitor.press(`Keep this ${box === 'key' ? 'public key' : box}`);
      await visitor.sees(VERDICT, 'Valid signature');
    }
    await visitor.page.setViewport(PHONE);
    await scrollToEnd(visitor);
    await visitor.drop('footer', { ...FILES, 'm.txt.sig': signature.subarray(0, 2000) });
    await seesRefusal(visitor, 'm.txt.sig.*2,000 bytes');
    await seesInView(visitor, '.outcome');
  });

  test('a file that has grown is refused, or the verdict names the size that was read', async () => {
    await visitor.fill('key', publicPem);
    for (const content of [MESSAGE, '']) {
      const name = `grows-${content.length}.txt`;
      visitor.write(name, content);
      await visitor.fill('signature', (await sign(content)).toString('base64'));
      await visitor.choose('message-file', name);
      await visitor.sees('.verdict', new RegExp(`Valid signature.* of ${content.length} bytes`));
      appendLater(visitor, name, ' And 90 more.');
      await visitor.page.$eval(VERIFY, async (button) => {
        button.click();
        await new Promise(requestAnimationFrame);
      });
      const hidden = content ? '' : '|Valid signature.* of 0 bytes';
      await visitor.sees('.verdict', new RegExp(`Could not check.*changed since${hidden}`));
    }
  });

  test('shows progress on a phone, and a double click on Cancel only cancels', async () => {
    writeHugeFile(visitor, 'huge.bin');
    await visitor.page.setViewport(PHONE);
    await enterValid(visitor);
    await scrollToEnd(visitor);
    await visitor.choose('message-file', 'huge.bin');
    await seesInView(visitor, '.progress');
    await doubleClick(visitor, VERIFY);
    expect(await visitor.text(VERDICT)).toBe('Cancelled');
    await doubleClick(visitor, VERIFY);
    expect(await visitor.text(VERDICT)).toBe('Checking…');
  });
});

inChromium('Sorting and reading on Verify', (visitor) => {
  beforeEach(() => visitor.open('#verify'));

  test('sorts files that are dropped one by one, by what they hold', async () => {
    await visitor.drop('h1', { first: signature });
    await visitor.sees('.verdict', 'Waiting for a public key and a message.');
    await visitor.drop('h1', { second: MESSAGE });
    await visitor.sees('.verdict', 'Waiting for a public key.');
    await visitor.drop('h1', { third: publicPem });
    await visitor.sees(VERDICT, 'Valid signature');
    await visitor.drop('h1', { 'a.txt': 'one', 'b.txt': 'two' });
    await seesRefusal(visitor, 'a.txt and b.txt each look like the message');
    expect(await visitor.text('.file')).toBe('second');
    await visitor.press('Keep this message');
    await visitor.sees(VERDICT, 'Valid signature');

    await visitor.drop('h1', { 'demo.key': secretPem, ...FILES });
    await visitor.sees('.verdict', /Valid signature.*Left aside: demo.key/);

    // Messages that are as long as a signature.
    for (const [name, content] of [
      ['text', 'a b '.repeat(5664 / 4)],
      ['noise', randomBytes(5664)],
    ]) {
      await visitor.drop('h1', { 'new.sig': await sign(content) });
      await visitor.drop('h1', { [name]: content });
      await visitor.sees('.file', name);
      await visitor.sees(VERDICT, 'Valid signature');
    }
    await visitor.sees('.verdict', 'noise is as long as a signature, and was taken as the message');
  });

  test('reads a signature that was saved as text', async () => {
    await enterValid(visitor);
    const wrapped = `\uFEFF${signature.toString('base64').replace(/.{76}/g, '$&\r\n')}\r\n`;
    const forms = [
      wrapped,
      Buffer.from(wrapped, 'utf16le'),
      `"${signature.toString('base64')}"\n`,
      Buffer.from(wrapped.slice(1), 'utf16le'),
      Buffer.from(wrapped, 'utf16le').swap16(),
      Buffer.concat([signature, Buffer.from('\r\n')]),
      signature.toString('hex'),
      signature.toString('base64url'),
    ];
    for (const content of forms) {
      await visitor.fill('signature', '');
      await visitor.sees('.verdict', 'Waiting for a signature');
      await visitor.drop('[name=signature]', { 'saved.txt': content });
      await visitor.sees(VERDICT, 'Valid signature');
    }
  });

  test.each([
    ['message', MESSAGE.replace('10', '90'), 'was not made for'],
    ['key', otherKey.publicPem, 'was not made for'],
    ['signature', otherSet.signature.toString('base64'), 'the signature is qTESLA-p-III'],
  ])('the verdict goes before the next frame when the %s changes', async (box, text, reason) => {
    await enterValid(visitor);
    const shown = await visitor.page.$eval(
      `textarea[name=${box}]`,
      async (element, value, verdict) => {
        element.value = value;
        element.dispatchEvent(new Event('input'));
        await new Promise(requestAnimationFrame);
        return document.querySelector(verdict).textContent;
      },
      text,
      VERDICT,
    );
    expect(shown).not.toBe('Valid signature');
    await visitor.sees('.verdict', new RegExp(`Not valid.*${reason}`));
  });

  test('checks the empty message when asked to', async () => {
    await visitor.press('Sign');
    await visitor.seesSigned();
    await visitor.fill('message', '');
    await visitor.press('Verify');
    await visitor.press('Use the one from Sign');
    await visitor.sees('.verdict', 'If the message is empty');
    await visitor.page.click(VERIFY);
    await visitor.sees(VERDICT, 'Valid signature');
  });

  test('a document that quotes a key is a message, and a cut key is not', async () => {
    const readme = `# App\n\nReleases are signed with this key:\n\n${otherKey.publicPem}`;
    await visitor.drop('h1', { 'README.md': readme });
    await visitor.sees('.verdict', 'README.md has a key in it, and was taken as the message');
    await visitor.press('Remove file');
    await visitor.drop('h1', { 'demo.pub': publicPem, 'README.md.sig': await sign(readme) });
    await visitor.drop('h1', { 'README.md': readme });
    await visitor.sees(VERDICT, 'Valid signature');

    for (const name of ['cut.der', 'nameless']) {
      await visitor.drop('h1', { [name]: publicDer.subarray(0, 9000) });
      await seesRefusal(visitor, `${name} as the public key.*cut short`);
    }
    expect(await visitor.text('.file-name')).toBe('demo.pub\nREADME.md\nREADME.md.sig');

    await visitor.drop('[aria-label=Message]', { 'a.pub': publicPem });
    await visitor.sees('.verdict', 'a.pub looks like a key, but is in the Message box');
    await visitor.drop('[aria-label=Message]', { 'a.sig': signature });
    await visitor.sees('.verdict', 'a.sig looks like a signature, but is in the Message box');
  });

  test('takes the key of a certificate, and says that the rest is unchecked', async () => {
    await visitor.drop('h1', fromBouncyCastle('1.70', 'leaf.crt', 'msg.txt', 'msg.txt.sig'));
    await visitor.sees('.verdict', /Valid signature.*certificate, which was not checked/);
  });

  test('a signature verifies in its own context alone', async () => {
    await visitor.drop('h1', { ...FILES, 'm.txt.sig': await sign(MESSAGE, { context: 'bank' }) });
    await visitor.sees('.verdict', /Not valid.*If the signature was made with a context/);
    await visitor.fill('context', 'bank');
    await visitor.sees('.verdict', /Valid signature.*in the context “bank”/);
    await visitor.drop('h1', FILES);
    await visitor.sees(VERDICT, 'Not valid');

    await visitor.press('Sign');
    await visitor.seesSigned();
    await visitor.fill('context', 'é'.repeat(128));
    await visitor.sees('.signature', /The context may have at most 255 bytes.*Not signed/);
    await visitor.press('Verify');
    await visitor.sees('.intro', 'Sign has no signature to use: signing failed');
    await visitor.press('Sign');
    await visitor.sees('.signature', 'Not signed');
    await visitor.fill('context', 'shop');
    await visitor.seesSigned();
    await visitor.press('Verify');
    await visitor.press('Use the one from Sign');
    await visitor.sees('.verdict', /Valid signature.*in the context “shop”/);
  });
});
