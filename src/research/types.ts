import type { BytesLike } from '../internal/types.js';
import type { Bytes, KeyPair, Lengths, Long, Message, Signing } from '../types.js';

/**
 * A scheme **for study only**. It is not constant time, wipes nothing, and must protect nothing.
 * Its methods take the main entry's arguments, and misuse rejects with the same `QteslaError`.
 */
export interface ResearchScheme {
  readonly name: string;
  readonly lengths: Lengths;

  /** For study only. Makes a key pair; the same 32-byte `seed` always gives the same one. */
  generateKeyPair(options?: {
    seed?: BytesLike;
    signal?: Long['signal'];
    /** Told how many of the key's secret polynomials, or rows, are done. */
    onProgress?: ((done: number, total: number) => void) | undefined;
  }): Promise<KeyPair>;

  /** For study only: not constant time. Returns a detached signature. */
  sign(message: Message, secretKey: BytesLike, options?: Signing): Promise<Bytes>;

  /** For study only. Any bad signature bytes give `false`, a wrong length too. A bad key rejects. */
  verify(
    signature: BytesLike,
    message: Message,
    publicKey: BytesLike,
    options?: Long,
  ): Promise<boolean>;
}

/** ring-TESLA, **for study only**: not constant time, and its security proof is flawed. */
export interface RingTeslaScheme extends ResearchScheme {
  /** With `asPrinted`, signing lacks the later fix, and some honest signatures don't verify. */
  with(options: { asPrinted?: boolean | undefined }): RingTeslaScheme;
}

/** TESLA#, **for study only**: not constant time, and its security proof is flawed. */
export interface TeslaSharpScheme extends ResearchScheme {
  /** With `freshLattice`, each key pair has its own a_1 and a_2, and both keys hold their seed. */
  with(options: { freshLattice?: boolean | undefined }): TeslaSharpScheme;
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
  /** `value` and `bound` are the two sides of `requirement`. `name` is stable across releases. */
  conditions: { name: string; requirement: string; value: number; bound: number; holds: boolean }[];
  /** The paper's η, for which L = η h σ. */
  eta: number;
  /** In bytes. */
  lengths: { publicKey: number; secretKey: number; signature: number };
  /**
   * The chance that a Gaussian polynomial is kept (`keygen`), and that a signing attempt passes the
   * test on `z`, those on `w`, and all of them (`sign`).
   */
  acceptance: { keygen: number; z: number; w: number; sign: number };
  /** The mean number of Gaussian polynomials drawn for a key, and of attempts for a signature. */
  attempts: { keygen: number; sign: number };
}
