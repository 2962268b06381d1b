import { CONTEXT, startsAsManifest } from '../../manifest/format.js';
import { type Arguments, type Command, contextOption, UsageError } from '../arguments.js';
import { identifyInputs, isStdout, toChosenPlace, toFile } from '../files/destination.js';
import {
  checkReadable,
  checkStdinUsedOnce,
  isStdin,
  labelOf,
  peek,
  streamFile,
} from '../files/read.js';
import { withoutSignatures } from '../files/wildcards.js';
import { PASSPHRASE_FILE } from '../passphrase.js';
import { addToRelease } from '../release/add.js';
import { signRelease } from '../release/sign.js';
import { withSigningKey } from '../signing.js';
import { Status } from '../status.js';
import { complain, OutputError, print } from '../terminal/output.js';

const SIGNED_AS_FILE =
  'is a manifest, but now has an ordinary signature. For verify --manifest, make it with sign --manifest';

async function signFiles(args: Arguments): Promise<Status> {
  const secrets = [args.required('key'), args.optional('passphrase-file')];
  const out = args.optional('out');
  const context = contextOption(args);
  if (out !== undefined && args.files.length > 1) {
    throw new UsageError('--out names one signature, so it goes with one FILE');
  }
  const files = withoutSignatures(args.files);
  checkStdinUsedOnce([...secrets, ...files]);
  const inputs = identifyInputs([...secrets, ...files]);
  const stdoutIsTaken = out === undefined ? files.some(isStdin) : isStdout(out);
  const reports =
    !args.flags.has('quiet') && !stdoutIsTaken && (files.length > 1 || process.stdout.isTTY);

  let status: Status = Status.done;
  await withSigningKey(args, async ({ signer, encode }) => {
    for (const file of files) {
      try {
        const chosen = out ?? (isStdin(file) ? '-' : undefined);
        checkReadable(file);
        const save = await (chosen
          ? toChosenPlace(chosen, inputs, args.flags.has('armor'))
          : toFile(`${file}.sig`, inputs));
        const start = chosen || context?.startsWith(CONTEXT) ? undefined : await peek(file);
        await save(encode(await streamFile(file, (chunks) => signer.sign(chunks, { context }))));
        if (start && startsAsManifest(start)) complain(`warning: ${file} ${SIGNED_AS_FILE}`);
        if (reports) await print(`${labelOf(file)}: signed, ${chosen ?? `${file}.sig`}`);
      } catch (error) {
        // Only a failure of standard output stops the other files.
        if (error instanceof OutputError) throw error;
        complain(error);
        status = Status.trouble;
      }
    }
  });
  return status;
}

export const sign: Command = {
  name: 'sign',
  usage: '--key NAME.key FILE... [--out SIG]',
  manifestUsage: '--key NAME.key --manifest FILE PATH... [--comment TEXT]',
  summary:
    'Writes the raw signature of each FILE to FILE.sig, and that of - to standard output.\n' +
    'With --manifest, signs the names and contents of files and whole folders at once.',
  options: {
    key: { value: 'NAME.key', help: 'the secret key' },
    out: { value: 'SIG', help: "where a single FILE's signature goes" },
    manifest: {
      value: 'FILE',
      help: 'list each PATH in FILE, and sign that in FILE.sig',
      excludes: ['out'],
    },
    add: {
      help: "check the files that FILE lists, and add this key's signature to FILE.sig",
      needs: 'manifest',
      excludes: ['comment'],
    },
    comment: { value: 'TEXT', help: 'a signed line that verify shows', needs: 'manifest' },
    context: { value: 'TEXT', help: 'what the signature is for; verify needs the same TEXT' },
    armor: { help: 'write the signature as base64 text' },
    'passphrase-file': PASSPHRASE_FILE,
    quiet: { help: 'report only errors' },
  },
  files: 'some',
  examples: [
    'qtesla sign --key release.key app.tar.gz',
    'qtesla sign --key release.key dist/*',
    "qtesla sign --key release.key --manifest dist/SHA512SUMS dist --comment 'app 2.0.1'",
    'qtesla sign --key second.key --manifest dist/SHA512SUMS --add',
    'git archive HEAD | qtesla sign --key release.key - --out source.sig',
  ],
  run(args) {
    if (args.flags.has('add')) return addToRelease(args);
    return args.optional('manifest') ? signRelease(args) : signFiles(args);
  },
};
