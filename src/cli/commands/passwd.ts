import { statSync } from 'node:fs';
import { extentOf, Tag } from '../../encoding/der.js';
import { type Arguments, type Command, UsageError } from '../arguments.js';
import {
  encodeKey,
  importUnlessEncrypted,
  type OpenKey,
  wipe,
  withKey,
} from '../files/key-file.js';
import { targetOf } from '../files/names.js';
import { checkReadable, isStdin } from '../files/read.js';
import { cannotWrite, checkWritable, writeFiles } from '../files/write.js';
import { newPassphrase, PASSPHRASE_FILE, type Purpose } from '../passphrase.js';
import { Status } from '../status.js';
import { complain, print } from '../terminal/output.js';

const CHANGE: Purpose = {
  variable: 'QTESLA_NEW_PASSPHRASE',
  need: 'passwd needs a new passphrase',
  question: 'New passphrase: ',
  outcome: 'the key is unchanged (--remove takes a passphrase off)',
};

const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** Resolves to the file's content under another passphrase. */
type Rewrite = (passphrase: string | undefined) => Promise<Uint8Array>;

/** The text before and after the key's own PEM block, if that starts a line. */
function textRound(key: OpenKey): [Buffer, Buffer] | undefined {
  const file = key.content;
  const label = `${key.passphrase === undefined ? '' : 'ENCRYPTED '}PRIVATE KEY-----`;
  const start = file.indexOf(`-----BEGIN ${label}`);
  const lastLine = file.indexOf(`-----END ${label}`, start);
  if (start < 0 || lastLine < 0) return undefined;
  const before = file.subarray(0, start);
  const indent = before.toString('latin1', before.lastIndexOf('\n') + 1);
  if (!['', BYTE_ORDER_MARK].includes(indent)) return undefined;
  return [before, file.subarray(lastLine + `-----END ${label}`.length)];
}

/** Whether that text holds a secret key too, as a JWK, base64 or hex. */
async function hasClearKeyBeside(key: OpenKey): Promise<boolean> {
  const text = Buffer.concat(textRound(key) ?? []);
  const found = await importUnlessEncrypted(text).catch(() => undefined);
  text.fill(0);
  wipe(found);
  return typeof found === 'object' && found.type === 'secret';
}

/** In PEM only the key's own block changes, since the file may hold certificates and notes too. */
function rewriterOf(name: string, key: OpenKey): Rewrite {
  // A line end may follow DER.
  const spare = key.content.length - extentOf(key.content).end;
  if (key.content[0] === Tag.sequence && spare >= 0 && spare <= 2) {
    return (passphrase) => encodeKey(key, 'der', passphrase) as Promise<Uint8Array>;
  }
  const [before, after] = textRound(key) ?? [];
  if (!before || !after) {
    throw new Error(
      `${name} is neither plain PEM nor DER, so passwd can't keep its format. ` +
        'Write it as one of those with qtesla convert, which has --encrypt',
    );
  }
  const lineEnd = key.content.includes('\r\n') ? '\r\n' : '\n';
  return async (passphrase) => {
    const pem = String(await encodeKey(key, 'pem', passphrase));
    const block = Buffer.from(pem.trimEnd().replaceAll('\n', lineEnd));
    const content = Buffer.concat([before, block, after]);
    block.fill(0);
    return content;
  };
}

async function run({ required, optional, flags }: Arguments): Promise<Status> {
  const name = required('key');
  const file = optional('passphrase-file');
  if (isStdin(name)) throw new UsageError('passwd changes a file in place, so --key must name one');
  checkReadable(name);
  const old = statSync(name);
  if (!old.isFile()) throw cannotWrite(name, 'it is not a regular file');
  // A link stays, and the key that it leads to changes.
  const path = targetOf(name);
  checkWritable(path);

  return withKey(name, 'secret', file, async (key) => {
    const wasEncrypted = key.passphrase !== undefined;
    const removes = flags.has('remove');
    if (removes && !wasEncrypted) {
      complain(`note: ${name} has no passphrase, and is unchanged`);
      return Status.done;
    }
    const rewrite = rewriterOf(name, key);
    const newFile = wasEncrypted || process.env[CHANGE.variable] ? undefined : file;
    const content = await rewrite(removes ? undefined : await newPassphrase(newFile, CHANGE));
    try {
      const now = statSync(path, { throwIfNoEntry: false });
      if (now?.ino !== old.ino || now.ctimeMs !== old.ctimeMs) {
        throw cannotWrite(name, 'it has changed since it was read');
      }
      writeFiles([{ path, content, secret: true, like: old }], { replace: true });
    } finally {
      content.fill(0);
    }
    if (!removes && (await hasClearKeyBeside(key))) {
      complain(`warning: ${name} still holds a secret key in the clear, outside its PEM block`);
    }
    if (old.nlink > 1) complain(`warning: other hard links to ${name} still hold the old file`);
    if (removes && old.mode & 0o044 && process.platform !== 'win32') {
      complain(`warning: ${name} is now in the clear, and its mode lets other users read it`);
    }
    const done = wasEncrypted ? 'changed' : 'added';
    if (process.stdout.isTTY) await print(`${name}: passphrase ${removes ? 'removed' : done}`);
    return Status.done;
  });
}

export const passwd: Command = {
  name: 'passwd',
  usage: '--key NAME.key [--remove]',
  summary:
    "Changes, adds or removes a secret key's passphrase, in place.\n" +
    'The new one comes from QTESLA_NEW_PASSPHRASE, or else from a prompt.',
  options: {
    key: { value: 'NAME.key', help: 'the secret key, in PEM or DER' },
    remove: { help: 'leave the key unencrypted' },
    'passphrase-file': PASSPHRASE_FILE,
  },
  files: 'none',
  examples: ['qtesla passwd --key release.key', 'qtesla passwd --key release.key --remove'],
  run,
};
