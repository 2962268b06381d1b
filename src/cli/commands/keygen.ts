import { freshKeySeed } from '../../internal/index.js';
import { exportKey, fingerprint } from '../../keys/index.js';
import { type Arguments, type Command, UsageError } from '../arguments.js';
import { encodeKey } from '../files/key-file.js';
import { checkFree, writeFiles } from '../files/write.js';
import { newPassphrase, PASSPHRASE_FILE } from '../passphrase.js';
import { type AnyScheme, SETS } from '../schemes.js';
import { Status } from '../status.js';
import { complain, print, writeOut } from '../terminal/output.js';

function schemeOf(set: string, isHybrid: boolean): AnyScheme {
  const spellings = [set.toLowerCase(), `qtesla-${set.toLowerCase()}`];
  const found = SETS.find(({ plain }) => spellings.includes(plain.name.toLowerCase()));
  if (!found) throw new UsageError(`--set must be p-I or p-III; got '${set}'`);
  return isHybrid ? found.hybrid : found.plain;
}

async function generate(scheme: AnyScheme, isShort: boolean, passphrase: string | undefined) {
  const seed = freshKeySeed();
  const { publicKey, secretKey: key } = await scheme.generateKeyPair({ seed });
  try {
    const secret = isShort ? { scheme, key, seed } : { scheme, key };
    return { publicKey, secretPem: await encodeKey(secret, 'pem', passphrase) };
  } finally {
    seed.fill(0);
    key.fill(0);
  }
}

function checkName(name: string, force: boolean): void {
  if (/(^|[/\\])\.{0,2}$/.test(name)) {
    throw new UsageError(`--out needs a name for the key files, not only a directory: ${name}`);
  }
  for (const path of [`${name}.key`, `${name}.pub`]) checkFree(path, force);
}

async function run(args: Arguments): Promise<Status> {
  const name = args.required('out');
  const scheme = schemeOf(args.optional('set') ?? 'p-III', args.flags.has('hybrid'));
  const force = args.flags.has('force');
  if (name !== '-') checkName(name, force);
  const passphrase = args.flags.has('encrypt')
    ? await newPassphrase(args.optional('passphrase-file'))
    : undefined;

  const { publicKey, secretPem } = await generate(scheme, args.flags.has('short'), passphrase);
  if (name === '-') {
    await writeOut(secretPem);
    return Status.done;
  }
  // The old secret key goes last: it is the one file that can't be made again.
  const files = [
    { path: `${name}.pub`, content: await exportKey(publicKey, 'pem') },
    { path: `${name}.key`, content: secretPem, secret: true },
  ];
  writeFiles(files, { replace: force });
  if (/\.(key|pub|pem)$/i.test(name)) {
    complain(`note: wrote ${name}.key and ${name}.pub, since --out takes a name without an ending`);
  }
  if (process.stdout.isTTY) {
    await print(
      `Secret key:  ${name}.key`,
      `Public key:  ${name}.pub`,
      `Set:         ${scheme.name}`,
      `Fingerprint: ${await fingerprint(publicKey)}`,
    );
  }
  return Status.done;
}

export const keygen: Command = {
  name: 'keygen',
  usage: '--out NAME [--set p-I|p-III] [--hybrid] [--short] [--encrypt] [--force]',
  summary: 'Makes a key pair: the secret NAME.key, which only you can read, and NAME.pub.',
  options: {
    out: { value: 'NAME', help: "the files' name; - prints the secret key and writes no file" },
    set: { value: 'p-I|p-III', help: 'the parameter set (default: p-III)' },
    hybrid: { help: 'add an Ed25519 key, so that a forger must break both schemes' },
    short: { help: "store only the secret key's seed: about 130 characters" },
    encrypt: { help: 'protect the secret key with a passphrase' },
    'passphrase-file': { ...PASSPHRASE_FILE, needs: 'encrypt' },
    force: { help: 'replace NAME.key and NAME.pub if they exist' },
  },
  files: 'none',
  examples: [
    'qtesla keygen --out release',
    'qtesla keygen --out release --set p-I --encrypt',
    'qtesla keygen --out release --hybrid --short',
  ],
  run,
};
