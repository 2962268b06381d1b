/* Tells whatever follows the secrets which bytes they are: valgrind, bochs/ or unicorn/. */
#pragma once

#include <stddef.h>

#if __STDC_HOSTED__
#include <valgrind/memcheck.h>

#define mark_secret(bytes, length) (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, length)
#define mark_public(bytes, length) (void)VALGRIND_MAKE_MEM_DEFINED(bytes, length)
#define expect_no_secret(bytes, length) (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, length)
#else
void mark_secret(const void *bytes, size_t length);
void mark_public(const void *bytes, size_t length);
void expect_no_secret(const void *bytes, size_t length);
#endif
