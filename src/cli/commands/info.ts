import { qteslaP3 } from '../../index.js';
import { thumbprint } from '../../jwt/thumbprint.js';
import { fingerprint } from '../../keys/index.js';
import type { Command } from '../arguments.js';
import { type OpenKey, withKey } from '../files/key-file.js';
import { checkReadable } from '../files/read.js';
import { PASSPHRASE_FILE } from '../passphrase.js';
import { Status } from '../status.js';
import { print, printJson } from '../terminal/output.js';

async function describeKey({ scheme, type, key, seed, passphrase }: OpenKey) {
  const publicKey = type === 'public' ? key : await scheme.getPublicKey(key);
  const json = {
    type,
    scheme: scheme.name,
    fingerprint: await fingerprint(publicKey),
    kid: await thumbprint(scheme.name, Buffer.from(publicKey).toString('base64url')),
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
  summary: 'Shows the set and fingerprint of a key or certificate or, with no file, the back end.',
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
