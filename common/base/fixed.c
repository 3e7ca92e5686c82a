#include "common/base/fixed.h"

_Static_assert((-1 >> 1) == -1, "right shifts must be arithmetic");

uint32_t pp_sqrt(uint64_t value)
{
    if (value == 0) return 0;
    // Newton's method falls to the root from any start above it; the first step needs no division.
    const int half_bits = (64 - __builtin_clzll(value)) / 2;
    uint64_t root = (((uint64_t)1 << half_bits) + (value >> half_bits)) / 2;
    while (root > UINT32_MAX || root * root > value) root = (root + value / root) / 2;
    return (uint32_t)root;
}

/// The Taylor series of `pp_mean_decay`, for x up to 1.
static int64_t mean_decay_series(int64_t x)
{
    int64_t sum = PP_UNIT;
    for (int term = 13; term >= 2; term--) sum = PP_UNIT - pp_shift_round(x * sum, 30) / term;
    return sum;
}

int32_t pp_mean_decay(int64_t x)
{
    if (x <= PP_UNIT) return (int32_t)mean_decay_series(x);
    int halvings = 0;
    while (x >> halvings > PP_UNIT) halvings++;
    const int64_t part = x >> halvings;
    int64_t decay = PP_UNIT - pp_shift_round(part * mean_decay_series(part), 30);
    for (; halvings > 0; halvings--) decay = pp_shift_round(decay * decay, 30);
    return (int32_t)pp_div_round((PP_UNIT - decay) * PP_UNIT, x);
}
