// Adds a key's signature to a manifest, once every file that it lists has been found good.
import { decodeManifest, type Manifest } from '../../manifest/format.js';
import { readSignatures, type Signatures } from '../../manifest/signatures.js';
import { cosign } from '../../manifest/write.js';
import { type Arguments, UsageError } from '../arguments.js';
import { checkReplaceable, identifyInputs } from '../files/destination.js';
import { replaceUnlessChanged } from '../files/write.js';
import { withSigningKey } from '../signing.js';
import { Status } from '../status.js';
import { complain, print } from '../terminal/output.js';
import { Report } from '../verify/report.js';
import { checkAll, choose } from './compare.js';
import { Folder } from './folder.js';
import { faultIn, manifestContext, readManifest, readSignaturesOf } from './read.js';

function decode(name: string, content: Uint8Array): Manifest {
  try {
    return decodeManifest(content);
  } catch (error) {
    throw faultIn(`${name} is no valid manifest`, error);
  }
}

function decodeSignatures(name: string, content: Uint8Array): Signatures {
  const signatures = readSignatures(content);
  if ('cause' in signatures) throw new Error(`can't add to ${name}.sig: ${signatures.cause}`);
  return signatures;
}

export async function addToRelease(args: Arguments): Promise<Status> {
  if (args.files.length > 0) {
    throw new UsageError('--add signs the manifest as it is, so it takes no PATH');
  }
  const name = args.required('manifest');
  const secrets = identifyInputs([args.required('key'), args.optional('passphrase-file')]);
  const context = manifestContext(args);
  const folder = new Folder(name);
  const content = await readManifest(name);
  const { key: maker, signed, comment, hashes } = decode(name, content);
  decodeSignatures(name, await readSignaturesOf(name)); // before any long work or prompt
  await checkReplaceable(`${name}.sig`, secrets);

  const report = new Report(args.flags, []);
  await report.addManifest({ file: name, status: 'good', signed, comment });
  const everything = await choose(folder, [], hashes);
  for (const finding of await checkAll(folder, everything, hashes)) await report.add(finding);
  if ((await report.end()) !== Status.done) {
    complain('no signature was added, as not every file is what the manifest lists');
    return Status.invalid;
  }

  const count = await withSigningKey(args, async ({ signer, encode }) => {
    // Read again, as someone else may have signed meanwhile.
    const before = await readSignaturesOf(name);
    const after = await cosign({ content, maker }, before, signer, context);
    const signatures = decodeSignatures(name, after);
    replaceUnlessChanged(
      { path: `${name}.sig`, content: 'lone' in signatures ? encode(after) : after },
      { [name]: content, [`${name}.sig`]: before },
    );
    return 'lone' in signatures ? 1 : signatures.list.size;
  });
  if (!args.flags.has('quiet')) {
    await print(`${name}: signed, ${name}.sig has ${count} signature${count === 1 ? '' : 's'}`);
  }
  return Status.done;
}
