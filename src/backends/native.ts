// Loads the Node-API addon. The web build has native.web.ts in place of this file.

import { reasonOf } from '../errors.js';
import { builtin } from '../host/builtin.js';
import { checkDenoPermissions } from '../host/deno.js';
import { addonLocations, ownLocation } from '../host/native-location.js';
import type { BackendName } from '../types.js';
import { type Arena, type ArenaSource, addonArena } from './arena.js';
import { checksum } from './native-checksum.js';
import type { ParameterSet } from './parameter-set.js';

/** Written beside the addon by its build. */
interface Manifest {
  bytes?: number;
  checksum?: number;
  failure?: string;
}

let addon: { file: string; exports: unknown } | undefined;

function toPath(location: string): string {
  const isUrl = location.startsWith('file:');
  // Node 20 leaves '..' in a URL that also has a folder such as .pnpm or .yarn.
  return builtin('node:path').normalize(
    isUrl ? builtin('node:url').fileURLToPath(location) : location,
  );
}

const DAMAGED = 'the addon is missing or damaged; reinstall qtesla';

/** Undefined only if the file does not exist. Any other cause may pass, and is given as it is. */
function readIfThere(file: string): Buffer | undefined {
  try {
    return builtin('node:fs').readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new Error(`the addon could not be read: ${reasonOf(error)}`);
  }
}

function readManifest(file: string): Manifest {
  const content = readIfThere(file);
  if (!content) {
    throw new Error(`this installation has no addon for ${process.platform}-${process.arch}`);
  }
  try {
    return { ...JSON.parse(content.toString()) };
  } catch {
    throw new Error(DAMAGED);
  }
}

/** The addon's path, once the file is known to be whole: loading a damaged one kills the process. */
function findAddon(): string {
  // In a bundle, the folders round this file are not ours, and no code may be loaded from them.
  if (!/[\\/]dist[\\/]node[\\/]core\.c?js$/.test(toPath(ownLocation()))) {
    throw new Error("qtesla was bundled away from its addon; mark 'qtesla' as external to use it");
  }
  const locations = addonLocations();
  const file = toPath(locations.addon);
  checkDenoPermissions(builtin('node:path').dirname(file));
  const manifest = readManifest(toPath(locations.manifest));
  if (manifest.failure) throw new Error(`the addon was not built: ${manifest.failure}`);
  const content = readIfThere(file);
  if (
    !content ||
    content.length !== manifest.bytes ||
    checksum(builtin('node:zlib'), content) !== manifest.checksum
  ) {
    throw new Error(DAMAGED);
  }
  // As `require` does, so that Windows takes a path of over 260 characters.
  return builtin('node:path').toNamespacedPath(file);
}

function loadAddon(): { file: string; exports: unknown } {
  const file = findAddon();
  // Not `require`, which bundlers and test runners intercept.
  const loaded = { exports: {} };
  try {
    process.dlopen(loaded, file);
  } catch (error) {
    throw new Error(`the addon did not load: ${reasonOf(error)}`);
  }
  return { file, exports: loaded.exports };
}

/** Throws the reason if this back end can't run here. */
export function openNative(
  set: ParameterSet,
  name: BackendName,
  arch: string,
): [Arena, ArenaSource] {
  if (process.arch !== arch) throw new Error(`it is for ${arch}, and this is ${process.arch}`);
  addon ??= loadAddon();
  const source = { addon: addon.file, backend: name, set: set.number };
  return [addonArena(addon.exports, name, set.number), source];
}
