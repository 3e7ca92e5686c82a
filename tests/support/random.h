// Seeded randomness for property tests and benchmarks.
#pragma once

#include <inttypes.h>
#include <stdbool.h>

/// The first seed to try: PP_SEED from the environment, or 1. A failing test prints its own.
uint64_t pp_test_seed(void);

/// Draw once per statement: compilers differ on the order of a call's arguments.
typedef struct pp_random {
    uint64_t state;
} pp_random;

uint64_t pp_random_next(pp_random *random);

/// From `low` to `high`, both included.
int32_t pp_random_between(pp_random *random, int32_t low, int32_t high);

bool pp_random_chance(pp_random *random, int32_t percent);
