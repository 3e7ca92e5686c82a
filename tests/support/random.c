#include "tests/support/random.h"

#include <stdlib.h>

uint64_t pp_test_seed(void)
{
    const char *seed = getenv("PP_SEED");
    return seed ? strtoull(seed, NULL, 10) : 1;
}

// SplitMix64.
uint64_t pp_random_next(pp_random *random)
{
    uint64_t word = random->state += UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

int32_t pp_random_between(pp_random *random, int32_t low, int32_t high)
{
    return (int32_t)(low + (int64_t)(pp_random_next(random) % (uint64_t)((int64_t)high - low + 1)));
}

bool pp_random_chance(pp_random *random, int32_t percent)
{
    return pp_random_between(random, 0, 99) < percent;
}
