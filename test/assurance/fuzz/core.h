/* The core of each back end, for one parameter set, so that one program can compare them. */
#pragma once

#include "../../../csrc/qtesla.h"

typedef struct {
  size_t workspace_bytes;
  void (*setup)(void);
  __typeof__(qtesla_generate_key_pair) *generate_key_pair;
  __typeof__(qtesla_prepare_signer) *prepare_signer;
  __typeof__(qtesla_sign) *sign;
  __typeof__(qtesla_prepare_verifier) *prepare_verifier;
  __typeof__(qtesla_verify) *verify;
  /* Signature i under key i, as many keys at once as there are lanes. */
  uint32_t (*verify_with_keys)(uint8_t statuses[], const qtesla_signature signatures[],
                               qtesla_digest digests[], const qtesla_public_key keys[],
                               size_t count, qtesla_workspace *workspace);
} core;

#define CORE(backend) JOIN(JOIN(core, backend), QTESLA_SET)

/* Records bytes that every back end must give alike, in any order. */
void observe(const void *bytes, size_t length);
