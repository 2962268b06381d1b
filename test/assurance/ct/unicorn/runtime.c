/* The little of a C library that operations.c needs in Unicorn. */
#include "../../../../csrc/support.h"
#include "../marks.h"

/* compare.c acts when it sees one of these entered. Weak, so that each call stays a call. */
#define HOOKED __attribute__((weak))
HOOKED void mark_secret(const void *bytes, size_t length) {}
HOOKED void mark_public(const void *bytes, size_t length) {}
HOOKED void expect_no_secret(const void *bytes, size_t length) {}
HOOKED int putchar(int character) { return character; }
HOOKED void exit(int status) { __builtin_trap(); }

void *aligned_alloc(size_t alignment, size_t length) {
  static ALIGNED uint8_t heap[3 << 20];
  static size_t used;
  used = (used + alignment - 1) & -alignment;
  if (alignment > 64 || length > sizeof heap - used) __builtin_trap();
  used += length;
  return heap + used - length;
}

void *memcpy(void *restrict out, const void *restrict in, size_t length) {
  for (size_t i = 0; i < length; i++) ((uint8_t *)out)[i] = ((const uint8_t *)in)[i];
  return out;
}

void *memset(void *out, int byte, size_t length) {
  for (size_t i = 0; i < length; i++) ((uint8_t *)out)[i] = (uint8_t)byte;
  return out;
}

int main(int count, char **arguments);

void _start(void) {
  char *arguments[] = {"", ARGUMENTS};
  exit(main(sizeof arguments / sizeof *arguments, arguments));
}
