// Checks a manifest, and files against it. `qtesla/manifest` decides both.
import type { Long } from 'qtesla';
import { type ManifestVerifier, type Release, verifyManifest } from 'qtesla/manifest';
import { hasCode, nameOf, reasonOf } from '../lib/format.js';
import { readingAll } from '../lib/message.js';
import { startOf } from '../lib/sniff.js';

export interface CheckedFile {
  file: File;
  /** The path that it matches, or else the file's name. */
  path: string;
  outcome: 'matches' | 'differs' | 'unlisted';
}

export const isManifest = async (content: Blob): Promise<boolean> =>
  (await startOf(content)).startsWith('# qtesla manifest ');

/** A browser does not tell a file's folder, so files go by the last part of a path. */
export const lastPartOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The release, or why this key's signature of it is not there. */
export function openRelease(
  manifest: Blob,
  signature: Blob,
  verifier: ManifestVerifier,
  context: string,
): Promise<Release | string> {
  return verifyManifest(manifest, signature, verifier, context ? { context } : {}).catch(
    (error: unknown) => {
      if (hasCode(error, 'ERR_MANIFEST_SIGNATURE')) return reasonOf(error);
      throw error;
    },
  );
}

async function checkFile(release: Release, file: File, options: Long): Promise<CheckedFile> {
  const paths = release.paths.filter((path) => lastPartOf(path) === file.name);
  for (const path of paths) {
    try {
      await readingAll(file, options, (long) => release.verifyFile(path, file, long));
      return { file, path, outcome: 'matches' };
    } catch (error) {
      if (!hasCode(error, 'ERR_MANIFEST_FILE')) {
        throw new Error(`Could not use ${nameOf(file)}. ${reasonOf(error)}`);
      }
    }
  }
  return { file, path: file.name, outcome: paths.length > 0 ? 'differs' : 'unlisted' };
}

/** Progress counts through all the files. */
export async function checkFiles(release: Release, files: File[], options: Long) {
  const checked: CheckedFile[] = [];
  let before = 0;
  for (const file of files) {
    const onProgress = (done: number) => options.onProgress?.(before + done);
    checked.push(await checkFile(release, file, { signal: options.signal, onProgress }));
    before += file.size;
  }
  return checked;
}
