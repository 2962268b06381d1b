/* Runs the checks on the portable core and on the vector one, and prints a line for each. The first
 * failure ends the run, so the quick ones come first. */
#include "ntt_checks.h"
#include "range_checks.h"
#include "rare_path_checks.h"
#include "sampling_checks.h"
#include "signing_checks.h"
#include "verifying_checks.h"

#define NAMED(check)                                                                               \
  { #check, check }
static const struct {
  const char *name;
  const char *(*run)(const subject *);
} CHECKS[] = {
    NAMED(y_is_unpacked_and_a_dropped_word_noticed),
    NAMED(y_is_refilled_as_often_as_it_takes),
    NAMED(the_challenge_is_refilled_as_often_as_it_takes),
    NAMED(high_bits_match_their_definition),
    NAMED(z_is_unpacked_bit_for_bit),
    NAMED(just_the_words_below_q_are_kept),
    NAMED(reordering_transposes_each_square),
    NAMED(multipliers_are_scaled_from_any_words),
    NAMED(products_are_centred_at_the_boundary),
    NAMED(z_is_checked_at_its_bound_in_every_place),
    NAMED(w_is_checked_at_its_bounds_in_every_place),
    NAMED(gauss_is_exact_round_every_entry_in_every_word),
    NAMED(weight_is_the_sum_of_the_largest),
    NAMED(each_verdict_of_a_batch_is_its_own),
    NAMED(verification_bounds_z_in_every_place),
    NAMED(signing_takes_the_first_good_counter_up_to_255),
    NAMED(a_batch_that_runs_out_leaves_no_signature),
    NAMED(key_generation_ends_at_counter_255),
    NAMED(signing_agrees_up_to_the_last_counter),
    NAMED(transforms_equal_the_portable_ones_and_stay_in_range),
    NAMED(products_are_exact_at_the_ends_of_their_ranges),
    NAMED(ntt_evaluates_at_the_roots),
    NAMED(ntt_products_equal_schoolbook_products),
    NAMED(sparse_products_equal_schoolbook_products),
    NAMED(hashes_in_lanes_equal_hashes_one_by_one),
    NAMED(kept_first_blocks_equal_computed_ones),
    NAMED(hashes_in_step_equal_hashes_one_by_one),
#ifdef QTESLA_DEBUG
    NAMED(the_whole_scheme_stays_in_range),
    NAMED(kernels_assert_their_ranges),
    NAMED(field_functions_assert_their_ranges),
    /* Here, as they need each twiddle's assertion. */
    NAMED(ntt_is_right_on_every_unit_vector),
    NAMED(products_are_right_on_every_unit_vector),
#endif
};

#ifdef __wasm__
#define main run_checks
__attribute__((export_name("run_checks")))
#endif
int main(void) {
  reference.setup();
  candidate.setup();
  for (size_t i = 0; i < 2 * COUNT(CHECKS); i++) {
    const subject *s = i % 2 ? &candidate : &reference;
    const char *failure = CHECKS[i / 2].run(s);
    if (!failure) failure = reference.take_failed_assertion();
    if (!failure) failure = candidate.take_failed_assertion();
    s->tamper_with(NULL);
    print(failure ? "FAILED " : "passed ");
    print(i % 2 ? "vector " : "portable ");
    print(CHECKS[i / 2].name);
    print(" ");
    print(failure ? failure : "");
    print("\n");
    if (failure) return 0;
  }
  print_shake_at_every_length(&candidate);
  return 0;
}
