import type { KeyFormat } from '../../keys/arguments.js';
import { type Arguments, type Command, UsageError } from '../arguments.js';
import { isStdout } from '../files/destination.js';
import { isSameFile } from '../files/identity.js';
import { encodeKey, type OpenKey, withKey } from '../files/key-file.js';
import { labelOf } from '../files/read.js';
import { cannotWrite, checkFree, writeFiles } from '../files/write.js';
import { newPassphrase, PASSPHRASE_FILE } from '../passphrase.js';
import { Status } from '../status.js';
import { complain, print, writeOut } from '../terminal/output.js';

const FORMATS = ['pem', 'der', 'jwk'] as const;

function formatOf({ required, flags }: Arguments): KeyFormat {
  const format = FORMATS.find((known) => known === required('format').toLowerCase());
  if (!format) throw new UsageError('--format must be pem, der or jwk');
  if (format === 'jwk' && flags.has('encrypt')) {
    throw new UsageError("a JWK can't be encrypted; --encrypt goes with pem or der");
  }
  return format;
}

/** An encrypted key keeps its passphrase, unless --decrypt says otherwise. */
async function passphraseFor(
  key: OpenKey,
  format: KeyFormat,
  args: Arguments,
): Promise<string | undefined> {
  const name = labelOf(args.required('in'));
  const file = args.optional('passphrase-file');
  if (args.flags.has('decrypt')) return undefined;
  if (key.passphrase !== undefined) {
    if (format !== 'jwk') return key.passphrase;
    throw new Error(
      `${name} is encrypted, and a JWK can't be. Add --decrypt to write it in the clear`,
    );
  }
  if (args.flags.has('encrypt')) {
    if (key.type === 'secret') return newPassphrase(file);
    throw new Error(`${name} holds a public key, and only a secret one can be encrypted`);
  }
  if (file === undefined || key.type === 'public') return undefined;
  throw new Error(`${name} has no passphrase. Add --encrypt, or leave out --passphrase-file`);
}

async function run(args: Arguments): Promise<Status> {
  const [name, format, out] = [args.required('in'), formatOf(args), args.required('out')];
  const file = args.optional('passphrase-file');
  const force = args.flags.has('force');
  const prints = isStdout(out);
  if (prints && format === 'der' && process.stdout.isTTY) {
    throw new Error("DER is binary, so it isn't shown. Redirect it, or name a file in --out");
  }
  if (file !== undefined && isSameFile(file, out))
    throw cannotWrite(out, 'it holds the passphrase');
  if (!prints) checkFree(out, force);

  return withKey(name, 'either', file, async (key) => {
    const passphrase = await passphraseFor(key, format, args);
    const content = await encodeKey(key, format, passphrase);
    try {
      if (prints) await writeOut(content);
      else writeFiles([{ path: out, content, secret: key.type === 'secret' }], { replace: force });
    } finally {
      if (typeof content !== 'string') content.fill(0);
    }
    if (key.seed && format === 'jwk')
      complain('note: a JWK has no short form, so it holds the full key');
    if (!prints && process.stdout.isTTY) {
      const state = passphrase === undefined ? '' : ', encrypted';
      await print(`${out}: ${key.type} key in ${format.toUpperCase()}${state}`);
    }
    return Status.done;
  });
}

export const convert: Command = {
  name: 'convert',
  usage: '--in KEYFILE --format pem|der|jwk --out FILE [--encrypt|--decrypt] [--force]',
  summary:
    'Writes a public or secret key in another format. An encrypted key keeps its passphrase.',
  options: {
    in: { value: 'KEYFILE', help: 'the key, in any form, or a certificate' },
    format: { value: 'pem|der|jwk', help: 'the format to write' },
    out: { value: 'FILE', help: 'where it goes' },
    encrypt: { help: 'protect a secret key that has no passphrase yet', excludes: ['decrypt'] },
    decrypt: { help: 'write an encrypted key in the clear' },
    'passphrase-file': PASSPHRASE_FILE,
    force: { help: 'replace FILE if it exists' },
  },
  files: 'none',
  examples: [
    'qtesla convert --in release.pub --format jwk --out release.jwk',
    'qtesla convert --in release.key --format der --out release.der --encrypt',
  ],
  run,
};
