import { qteslaP3 } from '../../index.js';
import { fingerprint } from '../../keys/index.js';
import type { Command } from '../arguments.js';
import { type OpenKey, withKey } from '../files/key-file.js';
import { checkReadable } from '../files/read.js';
import { PASSPHRASE_FILE } from '../passphrase.js';
import { Status } from '../status.js';
import { print, printJson } from '../terminal/output.js';

async function describeKey({ scheme, type, key, seed, passphrase }: OpenKey) {
  const json = {
    type,
    scheme: scheme.name,
    fingerprint: await fingerprint(type === 'public' ? key : await scheme.getPublicKey(key)),
    encrypted: passphrase !== undefined,
    short: seed !== undefined,
  };
  const lines = [
    `Type:        ${type} key${json.short ? ', short' : ''}${json.encrypted ? ', encrypted' : ''}`,
    `Set:         ${json.scheme}`,
    `Fingerprint: ${json.fingerprint}`,
  ];
  return { json, lines };
}

async function describeBackend() {
  const { name, threads, skipped } = await qteslaP3.backend();
  const lines = [
    `Back end: ${name}`,
    `Threads:  ${threads}`,
    ...skipped.map((other) => `Skipped:  ${other.name}: ${other.reason}`),
  ];
  return { json: { backend: name, threads, skipped }, lines };
}

export const info: Command = {
  name: 'info',
  usage: '[KEYFILE]',
  summary: "Shows a key's set and fingerprint or, with no file, the back end in use.",
  options: { json: { help: 'print one line of JSON' }, 'passphrase-file': PASSPHRASE_FILE },
  files: 'at most one',
  examples: ['qtesla info release.pub', 'qtesla info'],

  async run({ files: [file], flags, optional }) {
    if (file !== undefined) checkReadable(file);
    const { json, lines } = await (file === undefined
      ? describeBackend()
      : withKey(file, 'either', optional('passphrase-file'), describeKey));
    await (flags.has('json') ? printJson(json) : print(...lines));
    return Status.done;
  },
};
