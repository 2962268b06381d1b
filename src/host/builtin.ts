// Node's own modules, loaded when first needed: importing them costs milliseconds at start-up.
import { createRequire } from './create-require.js';

interface Builtins {
  'node:buffer': typeof import('node:buffer');
  'node:crypto': typeof import('node:crypto');
  'node:fs': typeof import('node:fs');
  'node:os': typeof import('node:os');
  'node:path': typeof import('node:path');
  'node:timers/promises': typeof import('node:timers/promises');
  'node:url': typeof import('node:url');
  'node:worker_threads': typeof import('node:worker_threads');
  'node:zlib': typeof import('node:zlib');
}

export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  // getBuiltinModule came with Node 20.16.
  return (process.getBuiltinModule?.(name) ??
    createRequire(process.execPath)(name)) as Builtins[Name];
}
