/* The two checks on unit vectors alone, to show that they find faults without the others' help. */
#include "../../../csrc/kernels.c"
#include "../../core/ntt_checks.h"

int main(void) {
  const subject s = {.ntt = ntt,
                     .to_multiplier = to_multiplier,
                     .multiply = multiply,
                     .multiply_add = multiply_add};
  compute_twiddles();
  arrange_twiddles();
  print(ntt_is_right_on_every_unit_vector(&s) ? "wrong " : "right ");
  print(products_are_right_on_every_unit_vector(&s) ? "wrong" : "right");
  return 0;
}
