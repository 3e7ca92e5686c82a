// Assertions and loops shared by the Criterion tests of space and the simulation.
#pragma once

#include "tests/scenes/random_maps.h"

#include <criterion/criterion.h>

#define PP_FOR_SEEDS(count) \
    for (uint64_t seed = pp_test_seed(), last_seed = seed + (count); seed < last_seed; seed++)

/// Inside PP_FOR_SEEDS. Criterion's own assertions cost too much in an inner loop.
#define PP_CHECK(condition) \
    do { \
        if (!(condition)) cr_assert_fail("%s, with PP_SEED=%" PRIu64, #condition, seed); \
    } while (0)

static inline double pp_real(int64_t fixed)
{
    return (double)fixed / PP_ONE;
}

#define PP_ASSERT_NEAR(fixed, tiles, within) \
    cr_assert_float_eq(pp_real(fixed), tiles, within, "%s is %.5f, not %.5f", #fixed, \
                       pp_real(fixed), (double)(tiles))
