/* Compiled for each parameter set and back end. */
#include "core.h"

/* Two back ends would agree that a forgery is invalid even if their arithmetic differed. So the
 * hashes that the core computes only to compare them are observed too. */
#define equal(a, b, length) (observe(a, length), observe(b, length), equal(a, b, length))
#include "../../../csrc/core.c"

static uint32_t verify_with_keys(uint8_t statuses[], const qtesla_signature signatures[],
                                 qtesla_digest digests[], const qtesla_public_key keys[],
                                 size_t count, qtesla_workspace *workspace) {
  static recent_keys recent;
  clear(&recent, offsetof(recent_keys, keys)); /* so that a finding can be replayed alone */
  uint32_t valid = 0;
  for (size_t i = 0; i < count; i += LANES) {
    const size_t lanes = MIN(count - i, LANES);
    const qtesla_verifier *verifiers[LANES];
    recall_verifiers(&recent, verifiers, statuses + i, keys + i, lanes, workspace);
    valid |= qtesla_verify_each(signatures + i, digests + i, lanes, verifiers, workspace) << i;
  }
  return valid;
}

const core CORE(BACKEND) = {sizeof(qtesla_workspace),
                            qtesla_setup,
                            qtesla_generate_key_pair,
                            qtesla_prepare_signer,
                            qtesla_sign,
                            qtesla_prepare_verifier,
                            qtesla_verify,
                            verify_with_keys};
