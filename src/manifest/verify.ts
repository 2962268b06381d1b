import { invalidArgument, QteslaError, wrongType } from '../errors.js';
import { Call, checkMessage, checkOptions, readCallOptions } from '../internal/index.js';
import { fingerprint } from '../keys/index.js';
import {
  readContext,
  readFiles,
  readNotBefore,
  readThreshold,
  readVerifiers,
} from './arguments.js';
import { type Manifest, shownPath } from './format.js';
import { hashMessage } from './hash.js';
import type { ManifestFile, ManifestVerifier, Release, VerifyManifestOptions } from './types.js';
import { judge, type Policy, shortfall, type Verdict } from './verdict.js';

function tooFew(verdict: Verdict, policy: Policy): QteslaError {
  let detail = '';
  if ('cause' in verdict) {
    detail = ` The signature file can't be read: ${verdict.cause}.`;
  } else if (verdict.invalid.length > 0) {
    detail = ` The list has an invalid signature for ${verdict.invalid.join(' and ')}.`;
  } else if (verdict.signers.length === 0) {
    detail = ' It or its signature has changed, or another key or context made it.';
  }
  const message = `The manifest is not trusted: ${shortfall(verdict, policy)}.${detail}`;
  return new QteslaError('ERR_MANIFEST_SIGNATURE', message);
}

function releaseOf({ signed, comment, hashes }: Manifest, signers: string[]): Release {
  return {
    signed: new Date(signed),
    comment,
    paths: [...hashes.keys()],
    signers,

    async verifyFile(path, message, options) {
      // First, so that a stream's own error can't end the process after the call has failed.
      const source = checkMessage(message, 'message');
      if (typeof path !== 'string') throw wrongType('path', 'a string', path);
      const call = new Call(readCallOptions(options, 'signal', 'onProgress'));
      const listed = hashes.get(path);
      if (listed === undefined) {
        throw new QteslaError(
          'ERR_MANIFEST_FILE',
          `The manifest does not list ${shownPath(path)}.`,
        );
      }
      const { hash, length } = await hashMessage(call, source);
      if (hash === listed) return;
      throw new QteslaError(
        'ERR_MANIFEST_FILE',
        `These ${length} bytes are not what the manifest lists as ${shownPath(path)}: ` +
          'the file has changed, or is cut short or longer.',
      );
    },
  };
}

/**
 * Checks that enough of the keys have signed a manifest, and only then reads it. It checks no
 * file: call `verifyFile` on the result for each one that you use.
 *
 * @param signature The manifest's `.sig` file: a lone signature, or a list.
 * @param verifiers The keys that you trust. One that is given twice counts once.
 * @throws `ERR_MANIFEST_SIGNATURE` if too few have signed, or the signature file can't be read.
 * @throws `ERR_MANIFEST_MALFORMED` if the manifest is signed but breaks the format, or is over 64 MiB.
 * @throws `ERR_MANIFEST_TOO_OLD` if it was signed before `notBefore`.
 * @throws `ERR_INVALID_ARGUMENT` if an option is `undefined`, or `threshold` is out of range.
 * @throws `ERR_BACKEND_UNAVAILABLE` without `crypto.subtle`, which fingerprints need.
 * @example
 * const release = await verifyManifest(manifest, signature, verifier, { notBefore: installed });
 * await release.verifyFile('app.tar.gz', createReadStream(download));
 */
export async function verifyManifest(
  manifest: ManifestFile,
  signature: ManifestFile,
  verifiers: ManifestVerifier | readonly ManifestVerifier[],
  options?: VerifyManifestOptions,
): Promise<Release> {
  const members = checkOptions(options, ['threshold', 'context', 'notBefore']);
  const threshold = readThreshold(members);
  const context = readContext(members);
  const notBefore = readNotBefore(members);
  const naming = readVerifiers(verifiers).map(
    async (verifier) => [await fingerprint(verifier.publicKey), verifier] as const,
  );
  const [files, named] = await Promise.all([readFiles(manifest, signature), Promise.all(naming)]);
  const keys = new Map(named);
  if (threshold > keys.size) {
    throw invalidArgument(
      `options.threshold is ${threshold}, but the number of distinct keys is ${keys.size}.`,
    );
  }

  const policy = { keys, threshold, context };
  const verdict = await judge(...files, policy);
  if (!('manifest' in verdict)) throw tooFew(verdict, policy);
  const { signed } = verdict.manifest;
  if (Date.parse(signed) < notBefore) {
    throw new QteslaError(
      'ERR_MANIFEST_TOO_OLD',
      `The manifest was signed at ${signed}, before ${new Date(notBefore).toISOString()}.`,
    );
  }
  return releaseOf(verdict.manifest, verdict.signers);
}
