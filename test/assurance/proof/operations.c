/* For Eva: the arena's operations FIRST to LAST, with any argument, on any bytes. */
#include "contracts.h"
#include "jobs.h"

#include "../../../csrc/bindings/arena.c"

void fill_members(void); /* see members.js */
static arena the_arena;

void prove(void) {
  fill_members();
  (void)call(&the_arena, any_between(FIRST, LAST), any_between(0, UINT32_MAX));
  return;
}
