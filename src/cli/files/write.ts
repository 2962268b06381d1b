// Writes files whole or not at all: each is finished under a temporary name, and then moved.
// It is all synchronous, so Ctrl-C takes effect before it or after it (see interrupt.ts).
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, sep } from 'node:path';
import { causeOf, codeOf } from '../terminal/output.js';

export interface NewFile {
  readonly path: string;
  readonly content: string | Uint8Array;
  /** Readable by its owner alone, from the moment it exists. */
  readonly secret?: boolean;
  /** The file whose mode and owner it takes. */
  readonly like?: fs.Stats;
}

export function cannotWrite(path: string, cause: string): Error {
  return new Error(`can't write ${path}: ${cause}`);
}

function writing<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw cannotWrite(path, causeOf(error));
  }
}

/** Finds what would stop a write before any long work or prompt. Returns whether the name is taken. */
export function checkWritable(path: string): boolean {
  return writing(path, () => {
    const existing = fs.lstatSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a directory');
    if (existing && !existing.isFile() && !existing.isSymbolicLink()) {
      throw new Error('it is not a regular file');
    }
    fs.accessSync(dirname(path), fs.constants.W_OK);
    return existing !== undefined;
  });
}

function imitate(descriptor: number, { uid, gid, mode }: fs.Stats): void {
  const own = fs.fstatSync(descriptor);
  if (own.uid !== uid || own.gid !== gid) fs.fchownSync(descriptor, uid, gid);
  if (own.mode !== mode) fs.fchmodSync(descriptor, mode & 0o7777);
}

/** For a file that only --force replaces. */
export function checkFree(path: string, force: boolean): void {
  if (checkWritable(path) && !force) {
    throw new Error(`${path} already exists. Choose another name, or replace it with --force`);
  }
}

function stage({ content, secret, like }: NewFile, temporary: string): void {
  const descriptor = fs.openSync(temporary, 'wx', secret ? 0o600 : 0o666);
  try {
    if (like) imitate(descriptor, like);
    fs.writeFileSync(descriptor, content);
    // Some file systems report a full disk only now.
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Fails if the name is taken, even by a file that appeared after the caller looked. */
function moveToNewName(temporary: string, path: string): void {
  try {
    fs.linkSync(temporary, path);
  } catch (error) {
    // FAT and some network file systems have no hard links.
    if (codeOf(error) === 'EEXIST' || fs.lstatSync(path, { throwIfNoEntry: false })) throw error;
    fs.renameSync(temporary, path);
  }
}

/** Moves no file until all are written, and then in their order. A link is replaced, not followed. */
export function writeFiles(files: readonly NewFile[], { replace }: { replace: boolean }): void {
  const staged = files.map((file) => ({
    ...file,
    // Not path.join, which would resolve a .. without regard to links.
    temporary: `${dirname(file.path)}${sep}.qtesla-${randomBytes(8).toString('hex')}.tmp`,
  }));
  const created: string[] = [];
  try {
    for (const file of staged) writing(file.path, () => stage(file, file.temporary));
    for (const { path, temporary } of staged) {
      writing(path, () => (replace ? fs.renameSync : moveToNewName)(temporary, path));
      if (!replace) created.push(path);
    }
  } catch (error) {
    for (const path of created) fs.rmSync(path, { force: true });
    throw error;
  } finally {
    for (const { temporary } of staged) if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
  }
}

/**
 * Replaces a file unless one of those that it was made from has changed since it was read. A lock
 * keeps two commands from both finding them unchanged, and so from losing one's work.
 */
export function replaceUnlessChanged(file: NewFile, read: Record<string, Uint8Array>): void {
  const lock = `${file.path}.lock`;
  writing(file.path, () => {
    try {
      fs.closeSync(fs.openSync(lock, 'wx'));
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      throw new Error(`another command is writing it. Try again or, if none is, remove ${lock}`);
    }
  });
  try {
    for (const [path, content] of Object.entries(read)) {
      const isSame = () => fs.lstatSync(path).isFile() && fs.readFileSync(path).equals(content);
      if (!writing(file.path, isSame))
        throw cannotWrite(file.path, `${path} has just changed. Try again`);
    }
    writeFiles([file], { replace: true });
  } finally {
    fs.unlinkSync(lock);
  }
}
