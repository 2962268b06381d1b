// The targets on verifyManifest's two parsers. Each must give what a plain second reading of the
// format gives, and refuse with a documented error that is safe to show. Anything thrown is a finding.
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import { QteslaError, qteslaP1 } from 'qtesla';
import { fingerprint } from 'qtesla/keys';

/** No search could forge a signature, so these take any that starts with their number. */
const verifiers = await Promise.all(
  [0, 1].map(async (number) => ({
    scheme: qteslaP1,
    publicKey: (await qteslaP1.generateKeyPair({ seed: Buffer.alloc(32, number + 1) })).publicKey,
    verify: async (signature) => signature[0] === number,
  })),
);
const names = await Promise.all(verifiers.map(({ publicKey }) => fingerprint(publicKey)));

const STAND_INS = { '\xf8': names[0], '\xf9': names[1], '\xfa': '0f'.repeat(64) };
const expand = (text) =>
  Buffer.from(
    text.replace(/[\xf8-\xfa]/g, (byte) => STAND_INS[byte]),
    'latin1',
  );

const GOOD_LIST = expand('# qtesla signatures 1\n\xf8 AA==\n');
const GOOD_MANIFEST = expand(
  '# qtesla manifest 1\n# key: \xf8\n# signed: 2027-01-31T12:00:00Z\n\xfa  a\n',
);

const MANIFEST =
  /^# qtesla manifest 1\n# key: SHA256:[A-Za-z\d+/]{43}\n# signed: (\d{4}-[\dT:-]{14})Z\n(?:# comment: (\P{Cc}*)\n)?((?:[^\r\n\0]+\n)+)$/u;

function pathIn(line) {
  const plain = /^[\da-f]{128} {2}([^\\]+)$/.exec(line)?.[1];
  const escaped = /^\\[\da-f]{128} {2}(?=.*\\)((?:[^\\]|\\[\\nr])+)$/s.exec(line)?.[1];
  return plain ?? escaped?.replace(/\\./g, (pair) => JSON.parse(`"${pair}"`));
}

function readManifest(bytes) {
  const [, time, comment, body] = (isUtf8(bytes) && MANIFEST.exec(bytes.toString())) || [];
  const signed = new Date(`${time}Z`);
  if (signed.toJSON() !== `${time}.000Z`) return undefined;
  const paths = body.slice(0, -1).split('\n').map(pathIn);
  const isGood = (path, i) =>
    path &&
    path !== '-' &&
    path.split('/').every((part) => !['', '.', '..'].includes(part)) &&
    (i === 0 || Buffer.compare(Buffer.from(paths[i - 1]), Buffer.from(path)) < 0);
  return paths.every(isGood) ? { signed, comment, paths } : undefined;
}

function readSigners(bytes) {
  const [header, ...lines] = bytes
    .toString()
    .replace(/^\ufeff/, '')
    .split('\n')
    .map((line) => line.replace(/^[ \t]+|[ \t]*\r?$/g, ''))
    .filter(Boolean);
  const rows = lines.map((line) => /^(SHA256:[A-Za-z\d+/]{43}) (.+)$/.exec(line));
  const isGood = (row) => row && Buffer.from(row[2], 'base64').toString('base64') === row[2];
  if (header !== '# qtesla signatures 1' || !rows.every(isGood)) return [];
  const list = new Map(rows.map(([, key, digits]) => [key, Buffer.from(digits, 'base64')]));
  if (list.size < rows.length || list.size > 64) return [];
  return names.filter((name, number) => list.get(name)?.[0] === number);
}

const refusedWith = (code) => (error) => {
  if (!(error instanceof QteslaError && error.code === code)) throw error;
  assert(
    /^[^\p{Cc}\p{Bidi_Control}]{1,1500}$/u.test(error.message),
    'An error is not safe to show.',
  );
};

/** `subject` is the verifyManifest under test. Resolves to whether it accepted the bytes. */
async function compareManifest(subject, bytes) {
  const found = await subject(bytes, GOOD_LIST, verifiers[0]).then(
    ({ signed, comment, paths }) => ({ signed, comment, paths }),
    refusedWith('ERR_MANIFEST_MALFORMED'),
  );
  assert.deepEqual(found, readManifest(bytes), 'The readings of the manifest differ.');
  return found !== undefined;
}

async function compareList(subject, bytes) {
  // That would be a lone signature, whose reader only looks at its length.
  if (bytes.length >= qteslaP1.lengths.signature) return false;
  const release = await subject(GOOD_MANIFEST, bytes, verifiers).catch(
    refusedWith('ERR_MANIFEST_SIGNATURE'),
  );
  assert.deepEqual(release?.signers ?? [], readSigners(bytes), 'The readings of the list differ.');
  return release !== undefined;
}

/** Random edits seldom copy a whole line, so an accepted input is tried again with each line twice. */
const targetOf = (compare) => async (subject, input) => {
  const text = input.toString('latin1');
  if (!(await compare(subject, expand(text)))) return;
  for (const { 0: line, index } of text.matchAll(/[^\n]*\n/g)) {
    await compare(subject, expand(text.slice(0, index) + line + text.slice(index)));
  }
};

export const fuzzManifest = targetOf(compareManifest);
export const fuzzList = targetOf(compareList);
