// The folder that a manifest is in. Links may lead to it, but none is followed inside it.
// A "path" here is as a manifest has it: relative to the folder, with / between parts.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { lstatSync, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, sep } from 'node:path';
import { UsageError } from '../arguments.js';
import { statusOf } from '../files/identity.js';
import { bytesOf, isGarbled, NOT_UTF8, placeOf, realPlace } from '../files/names.js';
import { cannotRead, isStdin } from '../files/read.js';
import { regularChunks } from '../files/regular.js';
import { codeOf } from '../terminal/output.js';
import { withProgress } from '../terminal/progress.js';

/** What a path leads to. `link` is the path of a link that stands in for one of its folders. */
type Found = { status: Stats } | { link: string } | undefined;

/** Regular files, each with the status that `find` gave. */
export type Files = readonly (readonly [path: string, status: Stats])[];

/** Anything but a folder. If its name is not UTF-8, `path` only looks like it. */
export interface Entry {
  readonly path: string;
  readonly isUtf8: boolean;
}

function placeOfArgument(name: string): string {
  try {
    if (isGarbled(name)) throw new Error(NOT_UTF8);
    const place = placeOf(name);
    // FILE/ and FILE/. open nothing.
    if (!statusOf(name) && statusOf(name.replace(/(\/\.?)+$/, ''))?.isFile())
      throw new Error('not a directory');
    return place;
  } catch (error) {
    throw cannotRead(name, error);
  }
}

export class Folder {
  readonly #manifest: string;
  readonly #name: string;
  readonly #real: string | undefined;
  /** The manifest and its signature, which are never listed. */
  readonly #own: readonly string[];
  /** The folders that were no links when last looked at. Each is looked at once, not once a file. */
  readonly #seen = new Set<string>();

  constructor(manifest: string) {
    if (isStdin(manifest) || /(^|[/\\])\.{0,2}$/.test(manifest)) {
      throw new UsageError('--manifest needs the name of a file, such as dist/SHA512SUMS');
    }
    this.#manifest = manifest;
    this.#name = dirname(manifest);
    this.#real = realPlace(this.#name);
    this.#own = [basename(manifest), `${basename(manifest)}.sig`];
  }

  /** The name by which to open a path. */
  nameOf(path: string): string {
    if (path === '') return this.#name;
    return this.#name === '.' ? path : `${this.#name}${this.#name.endsWith(sep) ? '' : sep}${path}`;
  }

  /** The path of a command's argument, which is '' for the folder itself. */
  pathOf(argument: string): string {
    if (argument === '-')
      throw new UsageError("a manifest lists names, so it can't take standard input");
    const parts = placeOfArgument(argument).split(sep);
    // The shortest start that is the folder, since a link inside it must not lead back to it.
    for (let count = 1; count <= parts.length; count++) {
      const start = parts.slice(0, count).join(sep);
      if (!this.#real || (start !== this.#real && realPlace(bytesOf(start + sep)) !== this.#real))
        continue;
      const path = bytesOf(parts.slice(count).filter(Boolean).join('/'));
      if (isUtf8(path)) return path.toString();
      throw cannotRead(argument, 'it is in a folder whose name is not UTF-8');
    }
    throw new Error(
      `${argument} is outside ${this.#name === '.' ? 'this folder' : this.#name}, where the manifest is. ` +
        'Name a path in that folder or below it, as you would for any other command',
    );
  }

  /** The first of a path's folders that is a link. */
  #linkAbove(path: string): string | undefined {
    const unseen: string[] = [];
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (this.#seen.has(path.slice(0, end))) break;
      unseen.push(path.slice(0, end));
    }
    for (const part of unseen.reverse()) {
      if (lstatSync(this.nameOf(part)).isSymbolicLink()) return part;
      this.#seen.add(part);
    }
    return undefined;
  }

  find(path: string): Found {
    if (path === '') return { status: lstatSync(`${this.#name}${sep}.`) };
    // There, a\..\..\b would leave the folder, and a:b is a stream of the file a.
    if (process.platform === 'win32' && /[\\:]/.test(path))
      throw cannotRead(this.nameOf(path), "its name has \\ or :, which Windows can't take");
    try {
      const link = this.#linkAbove(path);
      if (link) return { link };
      return { status: lstatSync(this.nameOf(path)) };
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) return undefined;
      throw cannotRead(this.nameOf(path), error);
    }
  }

  /** The path itself or, if it is a folder, all below it. Hidden files count. */
  async *walk(start: string): AsyncGenerator<Entry> {
    // No recursion, in which each entry would pass through a generator for each folder above it.
    const pending = [start];
    for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
      const found = this.find(path);
      if (!found || 'link' in found || !found.status.isDirectory()) {
        if (!this.#own.includes(path)) yield { path, isUtf8: true };
        continue;
      }
      const folder = this.nameOf(path);
      const names = await readdir(folder, 'buffer').catch((error) => {
        throw cannotRead(folder, error);
      });
      for (const name of names.reverse()) {
        const below: string = path === '' ? `${name}` : `${path}/${name}`;
        if (isUtf8(name)) pending.push(below);
        else yield { path: below, isUtf8: false };
      }
    }
  }

  /** Each file's SHA-512 in hex, or the error that says why it has none. Shows the progress. */
  async hashAll(files: Files): Promise<Map<string, string | Error>> {
    const hashes = new Map<string, string | Error>();
    const total = files.reduce((sum, [, { size }]) => sum + size, 0);
    await withProgress(this.#manifest, total, async (onBytes) => {
      for (const [path, status] of files) {
        const hash = createHash('sha512');
        try {
          for await (const chunk of regularChunks(this.nameOf(path), status)) {
            hash.update(chunk);
            onBytes(chunk.length);
          }
          hashes.set(path, hash.digest('hex'));
        } catch (error) {
          hashes.set(path, cannotRead(this.nameOf(path), error));
        }
      }
    });
    // Node can't open a file relative to a folder, so a link put in meanwhile shows only now.
    this.#seen.clear();
    for (const [path, { ino }] of files.filter(([path]) => typeof hashes.get(path) === 'string')) {
      try {
        const now = this.find(path);
        if (now && 'status' in now && now.status.ino === ino) continue;
        throw cannotRead(this.nameOf(path), 'it was replaced while it was being read');
      } catch (error) {
        hashes.set(path, error as Error);
      }
    }
    return hashes;
  }
}
