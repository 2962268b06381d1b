// Compares the files in a folder with the lines of a manifest whose signature holds.
import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { byBytes, type Manifest } from '../../manifest/format.js';
import { isGarbled, NOT_UTF8 } from '../files/names.js';
import { irregularity } from '../files/regular.js';
import { shownArgument } from '../stray-keys.js';
import { errorFinding, type Finding } from '../verify/report.js';
import type { Folder } from './folder.js';

type Hashes = Manifest['hashes'];

/** What the arguments cover. */
interface Choice {
  readonly listed: readonly string[];
  /** The paths that are present, and not in the manifest. */
  readonly unlisted: readonly string[];
  /** Findings for names that can't be opened. */
  readonly others: readonly Finding[];
}

/** The listed paths at or below the wanted ones, and the wanted ones that have any. */
function listedUnder(wanted: ReadonlyMap<string, unknown>, hashes: Hashes) {
  // Only these lengths are tried, since trying each of a path's folders is slow in a deep tree.
  const lengths = [...new Set(Array.from(wanted.keys(), ({ length }) => length))];
  const covered = new Set<string>();
  const listed = [...hashes.keys()].filter((path) => {
    const starts = lengths
      .filter((end) => end === 0 || end === path.length || path[end] === '/')
      .map((end) => path.slice(0, end))
      .filter((start) => wanted.has(start));
    for (const start of starts) covered.add(start);
    return starts.length > 0;
  });
  return { listed, covered };
}

/** No names mean all that is listed. */
export async function choose(
  folder: Folder,
  names: readonly string[],
  hashes: Hashes,
): Promise<Choice> {
  if (names.length === 0) return { listed: [...hashes.keys()], unlisted: [], others: [] };
  const unlisted = new Set<string>();
  const others = new Map<string, Finding>();
  const notListed = (file: string, reason: string) =>
    others.set(file, { file, status: 'not listed', reason });

  const wanted = new Map<string, string>();
  for (const name of names) {
    if (isGarbled(name)) notListed(shownArgument(name), NOT_UTF8);
    else wanted.set(folder.pathOf(name), name);
  }
  const { listed, covered } = listedUnder(wanted, hashes);
  for (const [path, name] of wanted) {
    try {
      if (!folder.find(path)) {
        const file = shownArgument(name) === name ? path : shownArgument(name);
        if (!covered.has(path)) notListed(file, 'there is no such file either');
        continue;
      }
      for await (const { path: file, isUtf8 } of folder.walk(path)) {
        if (!isUtf8) notListed(file, NOT_UTF8);
        else if (!hashes.has(file)) unlisted.add(file);
      }
    } catch (error) {
      others.set(path, errorFinding(name, error));
    }
  }
  return { listed, unlisted: [...unlisted], others: [...others.values()] };
}

/** The status of a regular file, or else the finding that a listed path would get. */
function examine(folder: Folder, file: string): Stats | Finding {
  try {
    const found = folder.find(file);
    if (!found) return { file, status: 'missing' };
    if ('link' in found)
      return { file, status: 'changed', reason: `${found.link} is a symbolic link` };
    const reason = irregularity(found.status);
    return reason ? { file, status: 'changed', reason } : found.status;
  } catch (error) {
    return errorFinding(file, error);
  }
}

/** Hosts flatten folders and rename files, so an unlisted file may be a listed one's download. */
function twinFinder(hashes: Hashes): (hash: unknown) => string | undefined {
  const twins = new Map<unknown, { first: string; more: number }>();
  for (const [path, hash] of hashes) {
    const known = twins.get(hash);
    if (known) known.more++;
    else twins.set(hash, { first: path, more: 0 });
  }
  // That two files are empty says nothing.
  twins.delete(createHash('sha512').digest('hex'));
  return (hash) => {
    const { first, more } = twins.get(hash) ?? {};
    return first && `same hash as ${first}${more ? ` and ${more} more` : ''}`;
  };
}

/** The findings for the listed paths, and then for the rest. */
export async function checkAll(
  folder: Folder,
  { listed, unlisted, others }: Choice,
  hashes: Hashes,
): Promise<Finding[]> {
  const files: [string, Stats][] = [];
  const faults = new Map<string, Finding>();
  for (const path of [...listed, ...unlisted]) {
    const found = examine(folder, path);
    if ('file' in found) faults.set(path, found);
    else files.push([path, found]);
  }
  const results = await folder.hashAll(files);
  const verdicts = listed.map((file): Finding => {
    const result = results.get(file);
    if (result instanceof Error) return errorFinding(file, result);
    return faults.get(file) ?? { file, status: result === hashes.get(file) ? 'good' : 'changed' };
  });
  const twinOf = unlisted.length > 0 ? twinFinder(hashes) : undefined;
  const rest = unlisted.map(
    (file): Finding => ({ file, status: 'not listed', reason: twinOf?.(results.get(file)) }),
  );
  return [...verdicts, ...[...rest, ...others].sort((one, other) => byBytes(one.file, other.file))];
}
