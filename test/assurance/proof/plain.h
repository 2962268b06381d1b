/* Comes before every harness. Defines the compiler's extensions away, and sets the lanes. */
#pragma once

#define __attribute__(list)
#define _Static_assert(...)
#define __builtin_memcpy memcpy
#define __builtin_memset memset

#include <stddef.h>
#include <stdint.h>

/* For annotations, in which source.js expands macros. */
#define BYTES(start, length) ((uint8_t *)(start) + (0 .. (length) - 1))
#define READABLE(start, length)                                                                    \
  (\valid_read(BYTES(start, length)) && \initialized(BYTES(start, length)))
#define WRITABLE(start, length) \valid(BYTES(start, length))

/*@ requires \valid(BYTES(out, length)) && \valid_read(BYTES(in, length));
    requires \separated(BYTES(out, length), BYTES(in, length));
    assigns *BYTES(out, length) \from *BYTES(in, length);
    assigns \result \from out; */
void *memcpy(void *out, const void *in, size_t length);

/*@ requires \valid(BYTES(out, length));
    assigns *BYTES(out, length) \from byte;
    assigns \result \from out; */
void *memset(void *out, int byte, size_t length);

#include "../../../csrc/backend.h"
#include "../../../csrc/support.h"

#undef LANES
#define LANES PROOF_LANES

/* Eva follows each turn of a loop that the compiler unrolls. */
#undef UNROLL
#define UNROLL /*@ loop unroll 32; */

/*@ requires WRITABLE(out, length);
    assigns *BYTES(out, length) \from \nothing;
    ensures \initialized(BYTES(out, length)); */
void any_bytes(void *out, size_t length);

/*@ assigns \result \from \nothing;
    ensures lowest <= \result <= highest; */
uint32_t any_between(uint32_t lowest, uint32_t highest);

/* A new object for each argument, so that no call narrows the next one's. */
#define ANY(type) ({ static __typeof__(type) object; any_bytes(&object, sizeof object); &object; })
#define ANY_BYTES(length) ((uint8_t *)ANY(uint8_t[length]))

/* Eva's own: how far a pointer lies into its variable. */
/*@ assigns \result \from pointer; */
size_t Frama_C_offset(const void *pointer);

/* For members.js: an object's place in its array. */
static size_t place_of(const void *object, size_t size) {
  /*@ assert WRITABLE(object, size); */
  return Frama_C_offset(object) / size;
}

/* For eva-hints.js. */
/*@ ghost size_t returned; */
