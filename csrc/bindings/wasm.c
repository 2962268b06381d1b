/* The WebAssembly module of one parameter set. It has no imports and its memory never grows. */
#define EXPORT(name) __attribute__((export_name(name)))

/* So that the constant-time test can find it in the finished module. */
#define DECLASSIFY_LINKAGE EXPORT("declassify")

#include "arena.c"

static arena the_arena;

/* Call once. Returns the arena's address. */
EXPORT("open") void *wasm_open(void) {
  shake_setup();
  qtesla_setup();
  return &the_arena;
}

EXPORT("call") int32_t wasm_call(uint32_t operation, uint32_t argument) {
  return call(&the_arena, operation, argument);
}
