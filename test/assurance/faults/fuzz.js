// Faults that the fuzzers must find. None shows on a good key or signature.
import { edit } from './notation.js';

/** All four go into one build. */
export const CORE_FAULTS = [
  {
    target: 'signature',
    name: 'the vector code takes a z that is one too large',
    edit: edit(
      'csrc/params.h',
      '#define Z_MAX (B - L)',
      '#include "backend.h"\n#define Z_MAX (B - L + (LANES > 1))',
    ),
    report: /required: observed == portable/,
  },
  {
    target: 'public-key',
    name: 'a coefficient of t may equal q',
    edit: edit('csrc/prepare.c', '>= (int32_t)Q', '> (int32_t)Q'),
    report: /required: status == public_key_status/,
  },
  {
    target: 'secret-key',
    name: 'e_1 is not weighed',
    edit: edit('csrc/prepare.c', 'i = 0; i < K; i++) heavy', 'i = 1; i < K; i++) heavy'),
    report: /required: s->core->prepare_signer/,
  },
  {
    target: 'prepared-key',
    name: 'a coefficient of -128 is stored out of bounds',
    edit: edit(
      'csrc/poly.h',
      'out->at[N + j] =',
      'out->at[N + j + (f->at[j] == -128 ? 2 * N : 0)] =',
    ),
    report: /out of bounds/,
  },
];

export const IMPORT_FAULTS = [
  {
    name: 'an unknown OID throws a TypeError',
    edit: edit('src/keys/foreign.ts', 'oids.some(matches)) «?? []»', ''),
    report: /TypeError/,
  },
  {
    name: 'an unclosed JWK is searched for ever',
    edit: edit('src/keys/lenient/jwk.ts', 'depth > 0 && i >= 0 && i < text.length', 'depth > 0'),
    report: /libFuzzer: timeout/,
  },
  {
    name: 'a public key out of range is accepted',
    edit: edit(
      'src/keys/accept.ts',
      'await validateKey(scheme, { ...decoded, key });',
      "if (type === 'secret') $",
    ),
    report: /round trip/,
  },
];

export const TOKEN_FAULTS = [
  {
    name: 'spare bits are ignored',
    edit: edit('src/jwt/base64url.ts', 'last >= 0 «&& spare === 0»', ''),
    report: /second spelling/,
  },
  {
    name: 'a stray character is shown as it is',
    edit: edit(
      'src/jwt/errors.ts',
      "if (typeof value !== 'string') return describe(value);",
      '$ return value;',
    ),
    report: /not safe to show/,
  },
];

export const MANIFEST_FAULTS = [
  {
    name: 'a path may come twice',
    edit: edit('src/manifest/format.ts', 'byBytes(previous, path) «>=» 0', '>'),
    report: /readings of the manifest differ/,
  },
];

export const LIST_FAULTS = [
  {
    name: 'a key may have two lines',
    edit: edit('src/manifest/signatures.ts', 'if («list.has(key)»)', 'false'),
    report: /readings of the list differ/,
  },
];
