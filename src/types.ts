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

/** The names of the two parameter sets. */
export type SchemeName = 'qTESLA-p-I' | 'qTESLA-p-III';

/** Options of calls that may take long. */
export interface Long {
  /** Aborting rejects the call with the signal's reason. */
  signal?: Signal | undefined;
  /** Told how many bytes of the message, or items of a batch, are done. */
  onProgress?: ((done: number) => void) | undefined;
}

/** The option that replaces the random bytes of a signature. */
export interface Randomness {
  /** 32 bytes to use in place of fresh ones. For test vectors: leave it out otherwise. */
  random?: Uint8Array | undefined;
}

/** The option that ties a signature to one purpose. */
export interface Context {
  /**
   * Up to 255 bytes that say what the signature is for. It verifies with the same context alone.
   * Empty is the same as none. Only this package can verify a signature that has one.
   */
  context?: Uint8Array | string | undefined;
}

/** The options for making one signature. */
export interface Signing extends Long, Randomness, Context {}

/** The options of a call that takes no randomness: verifying, hashing or a batch. */
export interface MessageOptions extends Long, Context {}

/** The same as {@link MessageOptions}. */
export interface Verifying extends MessageOptions {}

/** Two raw keys. `exportKey` of `qtesla/keys` turns them into files. */
export interface KeyPair {
  /** Verifies signatures. Anyone may have it. */
  publicKey: Bytes;
  /** Makes signatures. Wipe it with `fill(0)` when you are done. */
  secretKey: Bytes;
}

/** Sizes in bytes. */
export interface Lengths {
  /** The length of a seed for `generateKeyPair`. */
  readonly seed: number;
  /** The length of a raw public key. */
  readonly publicKey: number;
  /** The length of a raw secret key. */
  readonly secretKey: number;
  /** The length of every signature. */
  readonly signature: number;
  /** The length of the hash that gets signed. */
  readonly digest: number;
}

/** Where a scheme does its work. See {@link Scheme.with}. */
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

/** What {@link Scheme.backend} reports. */
export interface BackendInfo {
  /** The back end in use. */
  name: BackendName;
  /** The threads really available for work: 1 once workers have failed to start. */
  threads: number;
  /** The better back ends that can't run here, and why. */
  skipped: {
    /** The back end that was passed over. */
    name: BackendName;
    /** Why, in words for people. */
    reason: string;
  }[];
}

/**
 * One qTESLA parameter set. Misuse rejects with a `QteslaError`. A call that takes a stream also
 * rejects with any error of that stream.
 */
export interface Scheme {
  /** The parameter set's name. */
  readonly name: SchemeName;
  /** The sizes of its keys and signatures. */
  readonly lengths: Lengths;

  /**
   * Makes a key pair.
   *
   * @throws `ERR_INVALID_ARGUMENT` if `seed` is present and is not 32 bytes, even if it is
   * `undefined`.
   * @throws `ERR_NO_RANDOMNESS` if `crypto.getRandomValues` is missing or gives no fresh bytes.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
   * @throws `ERR_ATTEMPTS_EXHAUSTED` if 255 draws give no key: a chance under 2^-44.
   */
  generateKeyPair(options?: {
    /** 32 bytes that always give the same pair, so keep them as secret as the key. */
    seed?: BytesLike;
  }): Promise<KeyPair>;

  /**
   * Checks a secret key and derives its public key.
   *
   * @param secretKey A raw key. Read a key file with `importKey` of `qtesla/keys` first.
   * @throws `ERR_INVALID_ARGUMENT` if the key is not bytes.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is damaged.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
   */
  getPublicKey(secretKey: BytesLike): Promise<Bytes>;

  /**
   * Returns a detached signature. To sign many messages with one key, `signer` is faster.
   *
   * @param secretKey A raw key. Read a key file with `importKey` of `qtesla/keys` first.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is damaged.
   * @throws `ERR_NO_RANDOMNESS` if `crypto.getRandomValues` is missing or gives no fresh bytes.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
   * @throws `ERR_ATTEMPTS_EXHAUSTED` if all 255 attempts are rejected: a chance under 2^-44.
   */
  sign(message: Message, secretKey: BytesLike, options?: Signing): Promise<Bytes>;

  /**
   * Resolves to whether the signature is valid. Remember to `await` it, as a promise is truthy.
   * Any bad signature bytes give `false`, a wrong length too.
   *
   * @param publicKey A raw key. Read a key file with `importKey` of `qtesla/keys` first.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is not well formed.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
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
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
   */
  verifyBatch(
    items: Iterable<{
      /** The signature to check. */
      signature: BytesLike;
      /** What was signed. */
      message: Message;
      /** The raw key to check it with. */
      publicKey: BytesLike;
    }>,
    options?: MessageOptions,
  ): Promise<boolean[]>;

  /**
   * Gives the 40-byte hash that gets signed. Hash where the message is, with any context, and call
   * {@link Signer.signDigest} where the key is.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
   */
  digest(message: Message, options?: MessageOptions): Promise<Bytes>;

  /**
   * Checks and expands a secret key once, for many signatures.
   *
   * @param secretKey A raw key. Read a key file with `importKey` of `qtesla/keys` first.
   * @throws `ERR_INVALID_ARGUMENT` if the key is not bytes.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is damaged.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
   */
  signer(secretKey: BytesLike): Promise<Signer>;

  /**
   * Checks and expands a public key once, for many verifications.
   *
   * @param publicKey A raw key. Read a key file with `importKey` of `qtesla/keys` first.
   * @throws `ERR_INVALID_ARGUMENT` if the key is not bytes.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is not well formed.
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
   */
  verifier(publicKey: BytesLike): Promise<Verifier>;

  /**
   * The same scheme with other options. Those left out keep their values.
   *
   * @throws `ERR_INVALID_ARGUMENT` at once, for an unknown option or back end, or a bad `threads`.
   */
  with(options: SchemeOptions): Scheme;

  /**
   * Loads the back end if need be, and tells which it is.
   *
   * @throws `ERR_BACKEND_UNAVAILABLE` if the back end can't run here.
   */
  backend(): Promise<BackendInfo>;
}

/** A prepared secret key. */
export interface Signer extends Disposable, AsyncDisposable {
  /** The scheme that made it. */
  readonly scheme: Scheme;
  /** The raw public key that verifies its signatures. */
  readonly publicKey: Bytes;

  /**
   * Returns a detached signature.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
   * @throws `ERR_DESTROYED` if the signer is destroyed before the call ends.
   * @throws `ERR_NO_RANDOMNESS` if `crypto.getRandomValues` is missing or gives no fresh bytes.
   * @throws `ERR_ATTEMPTS_EXHAUSTED` if all 255 attempts are rejected: a chance under 2^-44.
   */
  sign(message: Message, options?: Signing): Promise<Bytes>;

  /**
   * Signs without yielding, however long the message is.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a bad option, or a message that is not bytes or a string.
   * @throws `ERR_DESTROYED` after `destroy()`.
   * @throws `ERR_NO_RANDOMNESS` if `crypto.getRandomValues` is missing or gives no fresh bytes.
   * @throws `ERR_ATTEMPTS_EXHAUSTED` if all 255 attempts are rejected: a chance under 2^-44.
   */
  signSync(message: Uint8Array | ArrayBuffer | string, options?: Randomness & Context): Bytes;

  /**
   * Signs a message that was hashed elsewhere. The result is an ordinary signature.
   *
   * @param digest The 40 bytes from {@link Scheme.digest}, which takes any context.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type, a digest of another length, or a context.
   * @throws `ERR_DESTROYED` if the signer is destroyed before the call ends.
   * @throws `ERR_NO_RANDOMNESS` if `crypto.getRandomValues` is missing or gives no fresh bytes.
   * @throws `ERR_ATTEMPTS_EXHAUSTED` if all 255 attempts are rejected: a chance under 2^-44.
   */
  signDigest(digest: BytesLike, options?: Randomness): Promise<Bytes>;

  /**
   * Signs each message with its own fresh randomness. The results keep the order.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a message of the wrong type, or a bad option.
   * @throws `ERR_DESTROYED` if the signer is destroyed before the call ends.
   * @throws `ERR_NO_RANDOMNESS` if `crypto.getRandomValues` is missing or gives no fresh bytes.
   * @throws `ERR_ATTEMPTS_EXHAUSTED` if all 255 attempts are rejected: a chance under 2^-44.
   */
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
  /** The raw public key. */
  readonly publicKey: Bytes;

  /**
   * Resolves to whether the signature is valid: remember to `await` it.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
   */
  verify(signature: BytesLike, message: Message, options?: MessageOptions): Promise<boolean>;

  /**
   * Verifies without yielding, however long the message is.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option. The message must be bytes or a
   * string.
   */
  verifySync(
    signature: BytesLike,
    message: Uint8Array | ArrayBuffer | string,
    options?: Context,
  ): boolean;

  /**
   * Verifies a signature on a message that was hashed elsewhere.
   *
   * @param digest The 40 bytes from {@link Scheme.digest}, which takes any context.
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type, a digest of another length, or a context.
   */
  verifyDigest(signature: BytesLike, digest: BytesLike): Promise<boolean>;

  /**
   * Gives one verdict for each item, in order. For many keys, use {@link Scheme.verifyBatch}.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type, a bad option, or an item whose `publicKey` is
   * another key's bytes.
   */
  verifyBatch(
    items: Iterable<{
      /** The signature to check. */
      signature: BytesLike;
      /** What was signed. */
      message: Message;
    }>,
    options?: MessageOptions,
  ): Promise<boolean[]>;
}
