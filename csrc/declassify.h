/* The one way in which a value derived from secrets becomes public. */
#pragma once

#include "support.h"

#ifdef QTESLA_VALGRIND
#include <valgrind/memcheck.h>
#endif

#ifndef DECLASSIFY_LINKAGE
#define DECLASSIFY_LINKAGE static
#endif

/* Does nothing, out of line in every build, so the code that ships is the code that is tested.
 * Under valgrind, with the secrets marked undefined, a branch or an address that they reach other
 * than through here is an error. */
DECLASSIFY_LINKAGE NOINLINE __attribute__((used)) void declassify(void *object, size_t length) {
#ifdef QTESLA_VALGRIND
  (void)VALGRIND_MAKE_MEM_DEFINED(object, length);
#endif
  __asm__ volatile("" : : "r"(object), "r"(length) : "memory");
}

/* Each use says why it is safe. */
#define DECLASSIFY(object) declassify(&(object), sizeof(object))
