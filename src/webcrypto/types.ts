// The shapes of Web Crypto, spelled out so that a project needs no DOM library to use them.

/** What a key may be used for. qTESLA has only `sign` and `verify`. */
export type KeyUsage =
  'encrypt' | 'decrypt' | 'sign' | 'verify' | 'deriveKey' | 'deriveBits' | 'wrapKey' | 'unwrapKey';

/** Any usage, with those of the draft for modern algorithms, which some platforms have. */
export type AnyKeyUsage = KeyUsage | `${'en' | 'de'}capsulate${'Key' | 'Bits'}`;

/** The key formats that are bytes: all but `jwk`. */
export type ByteFormat =
  'raw' | `raw-${'public' | 'private' | 'seed' | 'secret'}` | 'spki' | 'pkcs8';

/** Web Crypto's `BufferSource`. Strings and shared memory are refused. */
export type ByteSource = ArrayBuffer | ArrayBufferView;

/** An algorithm, as an object. */
type NamedAlgorithm = {
  /** Such as `'qTESLA-p-III'`. */
  name: string;
};

/** An algorithm with its parameters, such as qTESLA's `context`. */
type AlgorithmWithParameters<Name = string> = {
  /** Such as `'qTESLA-p-III'`. */
  name: Name;
  [member: string]: unknown;
};

/** An algorithm's name, or an object with that `name` and any parameters. */
export type AlgorithmChoice = string | NamedAlgorithm | AlgorithmWithParameters;

/** A qTESLA key, which only this `subtle` takes, or a platform `CryptoKey`. */
export interface Key<Usage = KeyUsage> {
  /** A qTESLA key is `public` or `private`. A `secret` key is symmetric. */
  readonly type: 'public' | 'private' | 'secret';
  /** Whether `exportKey` and `wrapKey` may read it. */
  readonly extractable: boolean;
  /** The algorithm that it is for. */
  readonly algorithm: NamedAlgorithm;
  /** The operations that it allows. */
  readonly usages: Usage[];
}

/** The two keys that `generateKey` makes. */
export interface KeyPair {
  /** Verifies signatures. It is always extractable. */
  publicKey: Key;
  /** Makes signatures. */
  privateKey: Key;
}

/**
 * A JSON Web Key. qTESLA uses `pub` and `priv`, and the members after them are other algorithms'.
 */
export interface WebJwk {
  /** The key type: `'AKP'` for qTESLA. */
  kty?: string;
  /** The algorithm, such as `'qTESLA-p-III'`. */
  alg?: string;
  /** The key's identifier. */
  kid?: string;
  /** If present, it must be `'sig'` for a qTESLA key that has usages. */
  use?: string;
  /** The usages that the key may be imported with. */
  key_ops?: string[];
  /** If `false`, the key can't be imported as extractable. */
  ext?: boolean;
  /** The raw public key, in base64url. */
  pub?: string;
  /** The raw secret key, in base64url. */
  priv?: string;
  /** The curve of an EC or OKP key. */
  crv?: string;
  /** An EC key's x coordinate, or an OKP public key. */
  x?: string;
  /** An EC key's y coordinate. */
  y?: string;
  /** An EC or OKP private key, or RSA's private exponent. */
  d?: string;
  /** RSA's modulus. */
  n?: string;
  /** RSA's public exponent. */
  e?: string;
  /** RSA's first prime. */
  p?: string;
  /** RSA's second prime. */
  q?: string;
  /** RSA's d mod (p − 1). */
  dp?: string;
  /** RSA's d mod (q − 1). */
  dq?: string;
  /** RSA's inverse of q mod p. */
  qi?: string;
  /** A symmetric key. */
  k?: string;
}

/** The algorithms for which `generateKey` makes a pair. */
type PairName =
  | `qTESLA-p-${'I' | 'III'}`
  | `${'Ed' | 'X'}${'25519' | '448'}`
  | `${'RSA' | 'EC' | 'ML-' | 'SLH-'}${string}`;
/** The algorithms for which `generateKey` makes one symmetric key. */
type SecretName = `${'AES-' | 'KMAC' | 'ChaCha20'}${string}` | 'HMAC';
/** An algorithm that has one of these names. */
type Named<Name> = Name | AlgorithmWithParameters<Name>;

/**
 * The methods of SubtleCrypto that signatures need. Each lists the exceptions, by `name`, for
 * qTESLA. An argument of the wrong type is always a `TypeError`.
 */
export interface Subtle {
  /**
   * Makes a key pair.
   *
   * @param extractable Whether `exportKey` and `wrapKey` may read the private key.
   * @throws `SyntaxError` if `usages` lacks `sign`, or has anything but `sign` and `verify`.
   * @throws `NotSupportedError` for a hybrid's name.
   * @throws `OperationError` if no back end can run, or there is no randomness. The `cause` is the
   * `QteslaError`.
   */
  generateKey(
    algorithm: Named<PairName>,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<KeyPair>;
  /** Makes a symmetric key, on the platform. */
  generateKey(
    algorithm: Named<SecretName>,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<Key>;
  /** Makes a pair or a symmetric key, for a name that the compiler doesn't know. */
  generateKey(
    algorithm: AlgorithmChoice,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<KeyPair | Key>;

  /**
   * Returns a detached signature.
   *
   * @param algorithm The name, or `{ name, context }` with a context of up to 255 bytes.
   * @throws `InvalidAccessError` if the key is for another algorithm, or lacks the usage `sign`.
   * @throws `NotSupportedError` for a hybrid's name, or one that is no signature algorithm.
   * @throws `OperationError` for a longer context, or if there is no randomness.
   */
  sign(algorithm: AlgorithmChoice, key: Key<string>, data: ByteSource): Promise<ArrayBuffer>;

  /**
   * Resolves to whether the signature is valid. Any bad bytes give `false`, a wrong length too.
   *
   * @param algorithm The name, or `{ name, context }` with a context of up to 255 bytes.
   * @throws `InvalidAccessError` if the key is for another algorithm, or lacks the usage `verify`.
   * @throws `NotSupportedError` for a hybrid's name, or one that is no signature algorithm.
   * @throws `OperationError` for a longer context.
   */
  verify(
    algorithm: AlgorithmChoice,
    key: Key<string>,
    signature: ByteSource,
    data: ByteSource,
  ): Promise<boolean>;

  /**
   * Checks and prepares a key from a JWK.
   *
   * @param extractable Whether `exportKey` and `wrapKey` may read the key.
   * @throws `DataError` if the key is invalid or of another set, or its `use`, `key_ops` or `ext`
   * forbids the request.
   * @throws `SyntaxError` if `usages` doesn't suit the key: `sign` if private, and `verify` or none
   * if public.
   * @throws `NotSupportedError` for a hybrid's name.
   * @throws `OperationError` if no back end can run.
   */
  importKey(
    format: 'jwk',
    keyData: WebJwk,
    algorithm: AlgorithmChoice,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<Key>;
  /**
   * Checks and prepares a key from bytes. For PEM, use `importKey` of `qtesla/keys`.
   *
   * @param format For qTESLA, `raw-public`, `raw-seed`, `spki` or `pkcs8`.
   * @param extractable Whether `exportKey` and `wrapKey` may read the key.
   * @throws `DataError` if the key is invalid or of another set.
   * @throws `SyntaxError` if `usages` doesn't suit the key: `sign` if private, and `verify` or none
   * if public.
   * @throws `NotSupportedError` for another format, or a hybrid's name.
   * @throws `OperationError` if no back end can run.
   */
  importKey(
    format: ByteFormat,
    keyData: ByteSource,
    algorithm: AlgorithmChoice,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<Key>;

  /**
   * Gives the key as a JWK. A private key's JWK holds the secret in the clear.
   *
   * @throws `InvalidAccessError` if the key is not extractable.
   */
  exportKey(format: 'jwk', key: Key<string>): Promise<WebJwk>;
  /**
   * Gives the key as bytes.
   *
   * @param format For qTESLA, `raw-public` or `spki` if public, and `pkcs8` if private.
   * @throws `InvalidAccessError` if the key is not extractable, or the format is for the other type
   * of key.
   * @throws `NotSupportedError` for another format.
   */
  exportKey(format: ByteFormat, key: Key<string>): Promise<ArrayBuffer>;
  /** Gives the key as bytes or a JWK, for a format that the compiler doesn't know. */
  exportKey(format: ByteFormat | 'jwk', key: Key<string>): Promise<ArrayBuffer | WebJwk>;

  /**
   * A private key's public key, even if the private one is not extractable.
   *
   * @throws `InvalidAccessError` if the key is not private.
   * @throws `SyntaxError` for a usage other than `verify`.
   */
  getPublicKey(key: Key<string>, usages: Iterable<AnyKeyUsage>): Promise<Key>;
}

/** Parameters that only an algorithm with key pairs has. */
type PairParameters =
  | {
      /** The bits of an RSA modulus. */
      modulusLength: number;
    }
  | {
      /** An elliptic curve, such as `'P-256'`. */
      namedCurve: string;
    };

/** The parameters of a symmetric key. */
type SecretParameters =
  | {
      /** The key's length in bits. */
      length: number;
    }
  | {
      /** HMAC's hash, such as `'SHA-256'`. */
      hash: string | NamedAlgorithm;
    };

/** The result of an encapsulation. */
type Encapsulated<Shared> = {
  /** The secret that both sides will have. */
  sharedKey: Shared;
  /** What to send to the holder of the private key. */
  ciphertext: ArrayBuffer;
};

/** Every method of SubtleCrypto, so that a library can take it in place of the platform's. */
export interface WholeSubtle extends Subtle {
  /**
   * Makes a pair or a symmetric key. As in SubtleCrypto's own types, the algorithm's parameters can
   * also tell which.
   */
  generateKey: Subtle['generateKey'] &
    ((
      algorithm: NamedAlgorithm & PairParameters,
      extractable: boolean,
      usages: Iterable<AnyKeyUsage>,
    ) => Promise<KeyPair>) &
    ((
      algorithm: NamedAlgorithm & SecretParameters,
      extractable: boolean,
      usages: Iterable<AnyKeyUsage>,
    ) => Promise<Key>);

  /**
   * Exports a key and encrypts the result.
   *
   * @param format As for `exportKey`. Under AES-KW, a private key needs `jwk`.
   * @param wrappingKey A platform key with the usage `wrapKey`.
   * @throws `InvalidAccessError` if `exportKey` would throw it, or the wrapping key doesn't allow
   * this.
   * @throws `NotSupportedError` for a format or cipher that is not supported.
   * @throws `OperationError` if the cipher fails.
   */
  wrapKey(
    format: ByteFormat | 'jwk',
    key: Key<string>,
    wrappingKey: Key<string>,
    wrapAlgorithm: AlgorithmChoice,
  ): Promise<ArrayBuffer>;
  /**
   * Decrypts what `wrapKey` made, and imports the key. It also throws as `importKey` does.
   *
   * @param unwrappingKey A platform key with the usage `unwrapKey`.
   * @param unwrapAlgorithm The cipher, with the parameters that it had for wrapping.
   * @param unwrappedKeyAlgorithm The algorithm of the key inside.
   * @throws `InvalidAccessError` if the unwrapping key doesn't allow this.
   * @throws `OperationError` if decryption fails.
   */
  unwrapKey(
    format: ByteFormat | 'jwk',
    wrappedKey: ByteSource,
    unwrappingKey: Key<string>,
    unwrapAlgorithm: AlgorithmChoice,
    unwrappedKeyAlgorithm: AlgorithmChoice,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<Key>;

  /**
   * Whether an operation works with an algorithm here, as the draft's static
   * `SubtleCrypto.supports` tells.
   *
   * @param operation A method's name, such as `'sign'`.
   * @param lengthOrAdditionalAlgorithm The length for `deriveBits`, or the algorithm of the key
   * to wrap, unwrap or derive.
   */
  supports(
    operation: string,
    algorithm: AlgorithmChoice,
    lengthOrAdditionalAlgorithm?: number | AlgorithmChoice | null,
  ): boolean;

  /** The platform's `digest`, unchanged. */
  digest(algorithm: AlgorithmChoice, data: ByteSource): Promise<ArrayBuffer>;
  /** The platform's `encrypt`, unchanged. */
  encrypt(algorithm: AlgorithmChoice, key: Key<string>, data: ByteSource): Promise<ArrayBuffer>;
  /** The platform's `decrypt`, unchanged. */
  decrypt(algorithm: AlgorithmChoice, key: Key<string>, data: ByteSource): Promise<ArrayBuffer>;
  /** The platform's `deriveBits`, unchanged. */
  deriveBits(
    algorithm: AlgorithmChoice,
    baseKey: Key<string>,
    length?: number | null,
  ): Promise<ArrayBuffer>;
  /** The platform's `deriveKey`, unchanged. */
  deriveKey(
    algorithm: AlgorithmChoice,
    baseKey: Key<string>,
    derivedKeyAlgorithm: AlgorithmChoice,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<Key>;

  /** The platform's `encapsulateBits`. Only some have it, so ask `supports` first. */
  encapsulateBits(algorithm: AlgorithmChoice, key: Key<string>): Promise<Encapsulated<ArrayBuffer>>;
  /** The platform's `encapsulateKey`. Only some have it, so ask `supports` first. */
  encapsulateKey(
    algorithm: AlgorithmChoice,
    key: Key<string>,
    sharedKeyAlgorithm: AlgorithmChoice,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<Encapsulated<Key>>;
  /** The platform's `decapsulateBits`. Only some have it, so ask `supports` first. */
  decapsulateBits(
    algorithm: AlgorithmChoice,
    key: Key<string>,
    ciphertext: ByteSource,
  ): Promise<ArrayBuffer>;
  /** The platform's `decapsulateKey`. Only some have it, so ask `supports` first. */
  decapsulateKey(
    algorithm: AlgorithmChoice,
    key: Key<string>,
    ciphertext: ByteSource,
    sharedKeyAlgorithm: AlgorithmChoice,
    extractable: boolean,
    usages: Iterable<AnyKeyUsage>,
  ): Promise<Key>;
}
