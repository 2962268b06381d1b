// The interface of both bindings. The numbers mirror csrc/bindings/arena.h and csrc/qtesla.h.

export const Field = {
  seeds: 0,
  digests: 1,
  publicKey: 2,
  secretKey: 3,
  signatures: 4,
  signer: 5,
  verifier: 6,
  hashState: 7,
  message: 8,
  publicKeys: 9,
  keyStatuses: 10,
  keyChoices: 11,
} as const;

export const Operation = {
  fieldOffset: 0,
  fieldLength: 1,
  absorb: 2,
  digest: 3,
  generateKeyPair: 4,
  prepareSigner: 5,
  sign: 6,
  prepareVerifier: 7,
  verify: 8,
  restoreG: 9,
  digestEach: 10,
  startContext: 11,
  verifyLegacy: 12,
  verifyWithKeys: 13,
} as const;

/** Each short message has this much of the message field, and its first byte is the length. */
export const SLOT_BYTES = 256;

/** The argument of `verifyWithKeys` is the count of signatures, plus this much for each key. */
export const PER_KEY = 256;

export const Status = {
  ok: 0,
  attemptsExhausted: 1,
  publicKeyOutOfRange: 2,
  publicKeyZero: 3,
  secretKeyTooHeavy: 4,
  secretKeyDamaged: 5,
  secretKeyZero: 6,
} as const;

/** The C core of one parameter set on one back end. */
export interface Arena {
  /** Starts where the fields' offsets count from. */
  readonly memory: Uint8Array<ArrayBuffer>;
  call(operation: number, argument: number): number;
}

/** How to open an arena, in a form that can be sent to a worker. */
export type ArenaSource =
  { module: WebAssembly.Module } | { addon: string; backend: string; set: number };

/** See csrc/bindings/wasm.c. */
interface WasmExports {
  readonly memory: WebAssembly.Memory;
  open(): number;
  call(operation: number, argument: number): number;
}

/** See csrc/bindings/addon.c. */
interface AddonExports {
  open(
    backend: string,
    set: number,
  ): {
    memory: Uint8Array<ArrayBuffer>;
    call(memory: Uint8Array, operation: number, argument: number): number;
  };
}

export function wasmArena(instance: WebAssembly.Instance): Arena {
  const { memory, open, call } = instance.exports as unknown as WasmExports;
  return { memory: new Uint8Array(memory.buffer, open()), call };
}

/** Throws the reason if this CPU can't run the back end. */
export function addonArena(exports: unknown, backend: string, set: number): Arena {
  const { memory, call } = (exports as AddonExports).open(backend, set);
  return { memory, call: (operation, argument) => call(memory, operation, argument) };
}
