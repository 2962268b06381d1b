// Makes sure that a name means here what it means to the system. Node turns bytes that are not
// UTF-8 into U+FFFD, and node:path takes out a .. without regard to links.
// A "place" is an absolute name in Latin-1, which keeps every byte.
import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';

export const NOT_UTF8 = 'its name is not UTF-8';

/** Linux keeps the arguments' own bytes here. */
const COMMAND_LINE = '/proc/self/cmdline';

export const bytesOf = (place: string): Buffer => Buffer.from(place, 'latin1');
const latin1 = (name: string): string => Buffer.from(name).toString('latin1');

/** A dangling link counts. */
export function isEntry(name: string): boolean {
  try {
    lstatSync(name);
    return true;
  } catch {
    return false;
  }
}

/** What Node makes of those names that are not UTF-8. */
const garbledAmong = (names: Buffer[]): string[] =>
  names.filter((name) => !isUtf8(name)).map(String);

let garbledWords: string[] | undefined;

/** Whether a part of the name could stand for an entry of its folder that is not UTF-8. */
function hasGarbledTwin(name: string): boolean {
  if (!name.includes('\ufffd')) return false;
  const [folder, last] = [dirname(name), basename(name)];
  if (hasGarbledTwin(folder)) return true;
  if (!last.includes('\ufffd')) return false;
  try {
    return garbledAmong(readdirSync(folder, 'buffer')).includes(last);
  } catch {
    return isEntry(name); // the folder hides its names, so a twin can't be ruled out
  }
}

/**
 * Whether an argument may have lost bytes. A name that really holds U+FFFD has not. The folder is
 * searched on Linux too, since a launcher that runs on Node passes on what it has already garbled.
 */
export function isGarbled(word: string): boolean {
  if (!word.includes('\ufffd')) return false;
  garbledWords ??= existsSync(COMMAND_LINE)
    ? garbledAmong(readFileSync(COMMAND_LINE, 'latin1').split('\0').map(bytesOf))
    : [];
  return garbledWords.includes(word) || hasGarbledTwin(word);
}

/** Follows every link. Undefined where that fails. */
export function realPlace(name: string | Buffer): string | undefined {
  try {
    return realpathSync.native(name, 'latin1');
  } catch {
    return undefined;
  }
}

/** Follows links only as far as the last .., and throws if the system can't get that far. */
export function placeOf(name: string): string {
  // Windows itself takes out a .. before it looks at links.
  if (process.platform === 'win32') return latin1(resolve(name));
  const parts = name.split('/');
  const rest = parts.splice(parts.lastIndexOf('..') + 1);
  const start = parts.join('/') || (isAbsolute(name) ? '/' : '.');
  statSync(start); // some systems' realpath lets FILE/.. pass
  return join(realpathSync.native(start, 'latin1'), latin1(rest.join('/')));
}

/** The name under which to replace an existing file, so that a link to it stays. */
export function targetOf(name: string): string {
  if (!lstatSync(name).isSymbolicLink()) return name;
  const target = realpathSync.native(name, 'buffer');
  if (isUtf8(target)) return target.toString();
  throw new Error(`can't write ${name}: it is a link to a name that is not UTF-8`);
}
