// Key files as people save them, the same on every run: a form, perhaps with one kind of character
// put in, in an encoding, perhaps with a note in another.
import { createHash } from 'node:crypto';
import { qteslaP1 } from 'qtesla';
import { exportKey } from 'qtesla/keys';

export const { secretKey } = await qteslaP1.generateKeyPair({ seed: new Uint8Array(32).fill(1) });
const [pem, jwk] = [await exportKey(secretKey, 'pem'), await exportKey(secretKey, 'jwk')];
const base64 = Buffer.from(secretKey).toString('base64');

const FORMS = {
  PEM: pem,
  'quoted PEM': `"${pem}"`,
  base64: `${base64}\n`,
  'base64 in a variable': `KEY="${base64}"`,
  'wrapped base64': base64.replace(/.{1,76}/g, '$&\n'),
  hex: Buffer.from(secretKey)
    .toString('hex')
    .replace(/.{1,64}/g, '$&\n'),
  JWK: JSON.stringify({ kid: 'Тест 以上 🔑', ...jwk }, null, 2),
};

const SPACES =
  '\t\v\f\x1a\x85\xa0\xad\u1680\u2000\u2003\u2009\u200a\u200b\u200d\u200e\u2028\u2029\u202f\u205f\u2060\u3000\ufeff\ufffd';
const EDITS = {
  'as it is': (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'no last line end': (text) => text.trimEnd(),
  'curly quotes': (text) => text.replace(/"(.*?)"/gs, '“$1”'),
  dashes: (text) => text.replaceAll('-----', '—–-'),
  'Windows-1252': (text) => text.replace(/"(.*?)"/gs, '\x93$1\x94').replaceAll('-----', '\x97\x96'),
};
for (const space of SPACES) {
  const name = `U+${space.charCodeAt(0).toString(16)}`;
  EDITS[`${name} before line ends`] = (text) => text.replaceAll('\n', `${space}\n`);
  EDITS[`${name} for line ends`] = (text) => text.replaceAll('\n', space);
  EDITS[`${name} round it`] = (text) => space + text + space;
}

const utf16 = (text) => Buffer.from(text, 'utf16le');
const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'Latin-1': (text) => Buffer.from(text.replace(/[^\0-\xff]/g, '?'), 'latin1'),
  'UTF-16LE': utf16,
  'UTF-16LE with a mark': (text) => utf16(`\ufeff${text}`),
  'UTF-16BE': (text) => utf16(text).swap16(),
  'UTF-16BE with a mark': (text) => utf16(`\ufeff${text}`).swap16(),
};
const DAMAGE = {
  'without its last byte': (bytes) => bytes.subarray(0, -1),
  'with a CR before each LF byte': (bytes) =>
    Buffer.from(bytes.toString('latin1').replaceAll('\n', '\r\n'), 'latin1'),
  'misread as UTF-8': (bytes) => Buffer.from(bytes.toString()),
};
const NOTES = [
  '\n',
  '# key\n',
  '# keys\n',
  'Grüße\r\n',
  'Тест 签名 以上一 🔑\n',
  'A note.\n'.repeat(2000),
];

/** A choice that depends only on `label`. */
const pick = (list, label) =>
  list[createHash('sha256').update(label).digest().readUInt32LE() % list.length];

/** Each file's name and bytes. */
export function* savedFiles() {
  for (const [form, original] of Object.entries(FORMS)) {
    for (const [edit, change] of Object.entries(EDITS)) {
      for (const [encoding, encode] of Object.entries(ENCODINGS)) {
        const name = `${form}, ${edit}, ${encoding}`;
        const bytes = encode(change(original));
        yield [name, bytes];
        const [damage, spoil] = pick(Object.entries(DAMAGE), `damage ${name}`);
        yield [`${name}, ${damage}`, spoil(bytes)];
        const [other, encodeNote] = pick(Object.entries(ENCODINGS), `encoding ${name}`);
        const note = pick(NOTES, `note ${name}`);
        const side = pick(['before', 'after'], `side ${name}`);
        const parts = side === 'before' ? [encodeNote(note), bytes] : [bytes, encodeNote(note)];
        yield [
          `${name}, ${JSON.stringify(note.slice(0, 8))} ${side} in ${other}`,
          Buffer.concat(parts),
        ];
      }
    }
  }
}

/** Tells whether a record was made from these files. */
export function hashOfFiles() {
  const hash = createHash('sha256');
  for (const [, bytes] of savedFiles()) hash.update(bytes);
  return hash.digest('hex');
}

export const opens = (importKey, bytes) =>
  importKey(bytes).then(
    ({ key }) => Buffer.from(key).equals(secretKey),
    () => false,
  );
