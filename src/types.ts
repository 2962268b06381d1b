/// <reference lib="esnext.disposable" preserve="true" />

import type { BlobLike, ByteStream, BytesLike, Signal } from './host/types.js';

/** A fresh array that owns a buffer of exactly its size. */
export type Bytes = Uint8Array<ArrayBuffer>;

/**
 * What can be signed. A string stands for its UTF-8 bytes. Length is unlimited: a long message is
 * read once, in slices, in constant memory.
 */
export type Message =
  Uint8Array | ArrayBuffer | string | BlobLike | ByteStream | AsyncIterable<Uint8Array>;

/** The implementations, best first. All give the same bytes. */
export type BackendName = 'native-avx512' | 'native-avx2' | 'native-neon' | 'wasm-simd' | 'wasm';

export type SchemeName = 'qTESLA-p-I' | 'qTESLA-p-III';

/** Options of calls that may take long. */
export interface Long {
  /** Aborting rejects the call with the signal's reason. */
  signal?: Signal | undefined;
  /** Told how many bytes of the message, or items of a batch, are done. */
  onProgress?: ((done: number) => void) | undefined;
}

export interface Randomness {
  /** 32 bytes to use in place of fresh ones. For test vectors: leave it out otherwise. */
  random?: Uint8Array | undefined;
}

export interface Context {
  /**
   * Up to 255 bytes that say what the signature is for. It verifies with the same context alone.
   * Empty is the same as none. Only this package can verify a signature that has one.
   */
  context?: Uint8Array | string | undefined;
}

export interface Signing extends Long, Randomness, Context {}

/** The options of a call that takes no randomness: verifying, hashing or a batch. */
export interface MessageOptions extends Long, Context {}

/** The same as {@link MessageOptions}. */
export interface Verifying extends MessageOptions {}

export interface KeyPair {
  publicKey: Bytes;
  secretKey: Bytes;
}

/** Sizes in bytes. */
export interface Lengths {
  readonly seed: number;
  readonly publicKey: number;
  readonly secretKey: number;
  readonly signature: number;
  readonly digest: number;
}

export interface SchemeOptions {
  /**
   * A named back end is used or calls fail; it never falls back. `'native'` is the best native
   * one, and `'auto'`, the default, the best of all.
   */
  backend?: BackendName | 'native' | 'auto' | undefined;
  /**
   * The most threads that may do the work, the calling one included. The default is 1 on
   * WebAssembly, and on a native back end what the machine or its container has room for. Workers
   * start only when work queues up.
   */
  threads?: number | undefined;
}

export interface BackendInfo {
  name: BackendName;
  /** The threads really available for work: 1 once workers have failed to start. */
  threads: number;
  /** The better back ends that can't run here, and why. */
  skipped: { name: BackendName; reason: string }[];
}

/** One qTESLA parameter set. Misuse rejects with a `QteslaError`. */
export interface Scheme {
  readonly name: SchemeName;
  readonly lengths: Lengths;

  /** Makes a key pair. The same 32-byte `seed` always gives the same pair: keep it as secret. */
  generateKeyPair(options?: { seed?: BytesLike }): Promise<KeyPair>;

  /** Checks a secret key and derives its public key. */
  getPublicKey(secretKey: BytesLike): Promise<Bytes>;

  /** Returns a detached signature. To sign many messages with one key, `signer` is faster. */
  sign(message: Message, secretKey: BytesLike, options?: Signing): Promise<Bytes>;

  /**
   * Resolves to whether the signature is valid: remember to `await` it, as a promise is truthy.
   * Any bad signature bytes give `false`, a wrong length too. A bad key rejects.
   */
  verify(
    signature: BytesLike,
    message: Message,
    publicKey: BytesLike,
    options?: MessageOptions,
  ): Promise<boolean>;

  /**
   * Verifies signatures under any number of keys, and gives one verdict for each item, in order.
   * Items with equal keys share one preparation of the key. An invalid key gives `false`, and
   * `verify` on that item tells why.
   *
   * @throws `ERR_INVALID_ARGUMENT` for an item or an option of the wrong type.
   */
  verifyBatch(
    items: Iterable<{ signature: BytesLike; message: Message; publicKey: BytesLike }>,
    options?: MessageOptions,
  ): Promise<boolean[]>;

  /** The 40-byte hash that gets signed. Hash here, with any context, and use `signDigest` where the key is. */
  digest(message: Message, options?: MessageOptions): Promise<Bytes>;

  /** Checks and expands a secret key once, for many signatures. */
  signer(secretKey: BytesLike): Promise<Signer>;

  /** Checks and expands a public key once, for many verifications. */
  verifier(publicKey: BytesLike): Promise<Verifier>;

  /** The same scheme with other options. Those left out keep their values. */
  with(options: SchemeOptions): Scheme;

  /** Loads the back end if need be, and tells which it is. */
  backend(): Promise<BackendInfo>;
}

/** A prepared secret key. */
export interface Signer extends Disposable, AsyncDisposable {
  /** The scheme that made it. */
  readonly scheme: Scheme;
  readonly publicKey: Bytes;

  /** Returns a detached signature. */
  sign(message: Message, options?: Signing): Promise<Bytes>;

  /** Signs without yielding, however long the message is. */
  signSync(message: Uint8Array | ArrayBuffer | string, options?: Randomness & Context): Bytes;

  /** Signs the message that has this `Scheme.digest`. The result is an ordinary signature. */
  signDigest(digest: BytesLike, options?: Randomness): Promise<Bytes>;

  /** Signs each message with its own fresh randomness. The results keep the order. */
  signBatch(messages: Iterable<Message>, options?: MessageOptions): Promise<Bytes[]>;

  /**
   * Wipes the signer's copy of the key and rejects its pending calls; `using` does the same. No
   * memory leaks without it, but only this wipes the key. Resolves once no worker holds a copy
   * either, and never rejects.
   */
  destroy(): Promise<void>;
}

/** A prepared public key. Any bad signature bytes give `false`, a wrong length too. */
export interface Verifier {
  /** The scheme that made it. */
  readonly scheme: Scheme;
  readonly publicKey: Bytes;

  /** Resolves to whether the signature is valid: remember to `await` it. */
  verify(signature: BytesLike, message: Message, options?: MessageOptions): Promise<boolean>;

  /** Verifies without yielding, however long the message is. */
  verifySync(
    signature: BytesLike,
    message: Uint8Array | ArrayBuffer | string,
    options?: Context,
  ): boolean;

  /** Verifies a signature on the message that has this `Scheme.digest`. */
  verifyDigest(signature: BytesLike, digest: BytesLike): Promise<boolean>;

  /** One verdict for each item, in order. Rejects an item whose `publicKey` is another key's bytes. */
  verifyBatch(
    items: Iterable<{ signature: BytesLike; message: Message }>,
    options?: MessageOptions,
  ): Promise<boolean[]>;
}
