// All that the proof leaves open, each with its argument. The suite fails on anything else, and on
// an entry that is no longer needed.

/**
 * Properties that the tools could not close. `file` and `line` are as the suite prints them, and
 * `property` is Frama-C's text.
 * @type {{ file: string, line: number, property: string, argument: string }[]}
 */
export const PROPERTIES = [];

const VECTOR_KECCAK = 'It stands in by its contract. Its rounds are those of the scalar Keccak.';

/** Functions of csrc/ that no analysis reaches. */
export const FUNCTIONS = {
  qtesla_prepare_verifier: 'No operation calls it. It is for tests.',
  is_valid_factor: 'Only the assertions of a debug build call it.',
  permute_lanes: VECTOR_KECCAK,
  keccak_vectors: VECTOR_KECCAK,
  keccak_vectors_round: VECTOR_KECCAK,
};
