// What a wildcard leaves to the command: its expansion on Windows, and the signatures that it matches.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isGarbled, realPlace } from './names.js';

function namesLike(pattern: string, folder: string): string[] {
  const source = pattern
    .replace(/[$()+.[\]^{|}]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  const matcher = new RegExp(`^${pattern.startsWith('.') ? '' : '(?!\\.)'}${source}$`, 'isu');
  try {
    return readdirSync(folder || '.')
      .filter((name) => matcher.test(name))
      .sort();
  } catch {
    return [];
  }
}

/**
 * Expands * and ? as sh does, but in either case. A word that matches nothing stays as it is.
 * Brackets and braces are common in Windows names, and stand for themselves.
 */
export function expandWildcards(word: string): string[] {
  // The ? of a long path's \\?\ is no wildcard.
  const [, start = '', rest = ''] = /^(\\\\\?\\|[a-z]:)?(.*)$/is.exec(word) ?? [];
  let paths = [start];
  for (const part of rest.split(/([\\/])/)) {
    paths = paths.flatMap((path) =>
      (/[*?]/.test(part) ? namesLike(part, path) : [part]).map((name) => path + name),
    );
  }
  const matches = paths.filter((path) => existsSync(path));
  return matches.length > 0 ? matches : [word];
}

/** The same for every way to spell one entry of one folder. */
const entryOf = (name: string): string =>
  `${realPlace(dirname(name)) ?? dirname(name)}/${basename(name)}`;

/** Passes over an existing X.sig if X is listed too, unless X.sig has a signature of its own. */
export function withoutSignatures(files: readonly string[]): string[] {
  const signatures = new Set(
    files.filter((file) => file !== '-').map((file) => entryOf(`${file}.sig`)),
  );
  const isSignature = (file: string): boolean =>
    file.endsWith('.sig') && signatures.has(entryOf(file)) && !isGarbled(file);
  return files.filter(
    (file) => !isSignature(file) || !existsSync(file) || existsSync(`${file}.sig`),
  );
}
