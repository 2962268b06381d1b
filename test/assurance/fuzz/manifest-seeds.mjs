// What the searches on verifyManifest start from, and the words that they may splice in.
// In an input, the bytes 0xf8 and 0xf9 stand for two trusted keys' fingerprints, and 0xfa for a hash.
const HEADER = '# qtesla manifest 1\n# key: \xf8\n# signed: 2027-01-31T12:00:00Z\n';

const inputs = (...texts) => texts.map((text) => Buffer.from(text, 'latin1'));

export const MANIFEST_SEEDS = inputs(
  `${HEADER}\xfa  a\n\xfa  b\n\xfa  c/d\n`,
  `${HEADER}# comment: app\n\\\xfa  a\\\\\\n\n\xfa  \xef\xbc\xa1\n\xfa  \xf0\x9f\x98\x80\n`,
);

/** A signature is valid if its first byte is the number of its key: AA== or AQ==. */
export const LIST_SEEDS = inputs(
  '# qtesla signatures 1\n\xf8 AA==\n\xf9 AQ==\n',
  `\xef\xbb\xbf\r\n# qtesla signatures 1 \r\n\r\n \xf9 AAAA\r\nSHA256:${'A'.repeat(43)} AAA=\n\xf8 AAAA`,
);

export const WORDS = [
  ...[
    '\xf8',
    '\xf9',
    '\xfa  ',
    '\xfa  a\n',
    '\xf8 AA==\n',
    '# comment: ',
    '../',
    './',
    '-',
    '__proto__',
  ],
  ...['\r\n', '\\r', '\t', '\x1b', '=', '\xef\xbb\xbf', '\xed\xa0\x80', '\xe2\x80\xa8', '\xc2\xa0'],
];
