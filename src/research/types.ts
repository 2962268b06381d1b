import type { BytesLike } from '../internal/types.js';
import type { Bytes, KeyPair, Lengths, Long, Message, Signing } from '../types.js';

/**
 * A scheme **for study only**. It is not constant time, wipes nothing, and must protect nothing.
 * Its methods take the main entry's arguments, and misuse rejects with the same `QteslaError`.
 */
export interface ResearchScheme {
  /** The scheme's name. */
  readonly name: string;
  /** The sizes of its keys and signatures. */
  readonly lengths: Lengths;

  /**
   * For study only. Makes a key pair; the same 32-byte `seed` always gives the same one.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a bad option, such as a `seed` that is not 32 bytes.
   * @throws `ERR_NO_RANDOMNESS` if `crypto.getRandomValues` is missing or gives no fresh bytes.
   * @throws `ERR_ATTEMPTS_EXHAUSTED` if a qTESLA set's L is so low that 255 draws give no key.
   */
  generateKeyPair(options?: {
    /** 32 bytes that decide the key pair. */
    seed?: BytesLike;
    /** Aborting rejects the call with the signal's reason. */
    signal?: Long['signal'];
    /** Told how many of the key's secret polynomials, or rows, are done. */
    onProgress?: ((done: number, total: number) => void) | undefined;
  }): Promise<KeyPair>;

  /**
   * For study only: not constant time. Returns a detached signature.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is damaged.
   * @throws `ERR_NO_RANDOMNESS` if `crypto.getRandomValues` is missing or gives no fresh bytes.
   * @throws `ERR_ATTEMPTS_EXHAUSTED` if all 255 attempts are rejected.
   */
  sign(message: Message, secretKey: BytesLike, options?: Signing): Promise<Bytes>;

  /**
   * For study only. Any bad signature bytes give `false`, a wrong length too.
   *
   * @throws `ERR_INVALID_ARGUMENT` for a wrong type or a bad option.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length or is not well formed.
   */
  verify(
    signature: BytesLike,
    message: Message,
    publicKey: BytesLike,
    options?: Long,
  ): Promise<boolean>;
}

/** ring-TESLA, **for study only**: not constant time, and its security proof is flawed. */
export interface RingTeslaScheme extends ResearchScheme {
  /**
   * The same scheme, with or without the later fix to signing.
   *
   * @throws `ERR_INVALID_ARGUMENT` for an unknown option, or one that is not a boolean.
   */
  with(options: {
    /** Leaves out the fix, so that some honest signatures don't verify. */
    asPrinted?: boolean | undefined;
  }): RingTeslaScheme;
}

/** TESLA#, **for study only**: not constant time, and its security proof is flawed. */
export interface TeslaSharpScheme extends ResearchScheme {
  /**
   * The same scheme, with a shared lattice or one for each key pair.
   *
   * @throws `ERR_INVALID_ARGUMENT` for an unknown option, or one that is not a boolean.
   */
  with(options: {
    /** Gives each key pair its own a_1 and a_2. Both keys then hold their seed. */
    freshLattice?: boolean | undefined;
  }): TeslaSharpScheme;
}

/** A qTESLA parameter set, under the names of the paper's Table 1. **For study only**. */
export interface QteslaParameters {
  /** The bits of security aimed at. */
  readonly lambda: number;
  /** The bits of a seed, and of the hash in a signature. */
  readonly kappa: number;
  /** The degree of the ring. */
  readonly n: number;
  /** How many polynomials a_i, e_i and t_i there are. */
  readonly k: number;
  /** The standard deviation of the secrets. */
  readonly sigma: number;
  /** The modulus. */
  readonly q: number;
  /** How many coefficients of a challenge are not zero. */
  readonly h: number;
  /** The bound on the sum of the h largest magnitudes in s or an e_i: the paper's L_S, L_E, S, E. */
  readonly L: number;
  /** The coefficients of y lie in [-B, B]. */
  readonly B: number;
  /** How many low bits rounding drops. */
  readonly d: number;
  /** The least rate at which each of signing's two tests is meant to pass. */
  readonly M: number;
  /** The blocks in GenA's first request. */
  readonly bGenA: number;
}

/** What a set implies. **For study only**: it does not say how hard the lattice problem is. */
export interface Exploration {
  /** Whether every condition holds. None keeps L from being too low: see `attempts.keygen`. */
  valid: boolean;
  /** The conditions of the paper's Table 1. */
  conditions: {
    /** A name that is stable across releases. */
    name: string;
    /** The condition, as a formula. */
    requirement: string;
    /** Its left side. */
    value: number;
    /** Its right side. */
    bound: number;
    /** Whether the set meets it. */
    holds: boolean;
  }[];
  /** The paper's η, for which L = η h σ. */
  eta: number;
  /** Sizes in bytes. */
  lengths: {
    /** The length of a public key. */
    publicKey: number;
    /** The length of a secret key. */
    secretKey: number;
    /** The length of a signature. */
    signature: number;
  };
  /** Predicted chances, from 0 to 1. */
  acceptance: {
    /** That a Gaussian polynomial is kept. */
    keygen: number;
    /** That a signing attempt passes the test on z. */
    z: number;
    /** That it passes the tests on w. */
    w: number;
    /** That it passes all the tests. */
    sign: number;
  };
  /** Predicted means. */
  attempts: {
    /** The Gaussian polynomials drawn for one key. */
    keygen: number;
    /** The attempts for one signature. */
    sign: number;
  };
}
