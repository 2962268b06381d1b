import { exportKey } from '../../keys/index.js';
import type { Command } from '../arguments.js';
import { PASSPHRASE_FILE } from '../passphrase.js';
import { withSigningKey } from '../signing.js';
import { Status } from '../status.js';
import { writeOut } from '../terminal/output.js';

export const pubkey: Command = {
  name: 'pubkey',
  usage: '--key NAME.key',
  summary: "Prints a secret key's public key, as PEM.",
  options: {
    key: { value: 'NAME.key', help: 'the secret key' },
    'passphrase-file': PASSPHRASE_FILE,
  },
  files: 'none',
  examples: ['qtesla pubkey --key release.key > release.pub'],

  async run(args) {
    const publicKey = await withSigningKey(args, async (key) => key.signer.publicKey);
    await writeOut(await exportKey(publicKey, 'pem'));
    return Status.done;
  },
};
