import type { Command } from '../arguments.js';
import { verifyRelease } from '../release/verify.js';
import { verifyFiles } from '../verify/files.js';

export const verify: Command = {
  name: 'verify',
  usage: '--pub NAME.pub FILE... [--sig SIG]',
  manifestUsage: '--pub NAME.pub --manifest FILE [PATH...]',
  summary:
    'Checks each FILE against FILE.sig, which may be raw, base64 or hex.\n' +
    'With --manifest, checks all that it lists, or only the files and folders in PATH.',
  options: {
    pub: {
      value: 'NAME.pub',
      help: 'a public key or certificate, or a file or folder of them; may repeat',
      repeats: true,
    },
    sig: { value: 'SIG', help: "where a single FILE's signature is" },
    manifest: {
      value: 'FILE',
      help: 'a manifest, whose signature is in FILE.sig',
      excludes: ['sig'],
    },
    threshold: {
      value: 'N',
      help: 'how many distinct keys must have signed the manifest; 1 by default',
      needs: 'manifest',
    },
    context: { value: 'TEXT', help: 'the TEXT that sign was given' },
    fingerprint: {
      value: 'SHA256:...',
      help: 'count only the keys with this fingerprint; may repeat',
      repeats: true,
    },
    legacy: {
      help: 'accept only signatures in the form from before November 2019',
      excludes: ['context', 'manifest'],
    },
    json: { help: 'print the results as one line of JSON' },
    quiet: { help: 'report only failures and errors' },
  },
  files: 'some',
  examples: [
    'qtesla verify --pub release.pub app.tar.gz',
    'qtesla verify --pub release.pub --manifest SHA512SUMS app.tar.gz',
    'qtesla verify --pub old.pub --pub new.pub dist/*',
    'qtesla verify --pub maintainers/ --threshold 2 --manifest SHA512SUMS',
    'git archive HEAD | qtesla verify --pub release.pub - --sig source.sig',
  ],
  run: (args) => (args.optional('manifest') ? verifyRelease(args) : verifyFiles(args)),
};
