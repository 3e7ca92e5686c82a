// Changes that keep an input well formed, which changes of single bytes seldom do.
#pragma once

#include "tests/fuzz/fuzz.h"
#include "tests/support/random.h"

typedef struct pp_mutant {
    uint8_t *data;
    size_t size, capacity;
    pp_random random;
} pp_mutant;

// Each returns false if it found nothing to change, or no room.

/// Changes a number or a string, or drops a JSON member, or takes one from a donor.
bool pp_mutate_text(pp_mutant *mutant, const pp_fuzz_seeds *donors);

/// Puts an extreme MessagePack integer in place of what may be a small one.
bool pp_mutate_packed(pp_mutant *mutant);
