// Scaled integers as short decimals, the same in every locale.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct pp_decimal {
    char text[32];
    size_t size;
} pp_decimal;

/// value / scale, rounded to at most 9 `places`, without trailing zeros and never as "-0".
/// `scale` is from 1 to 2^32.
pp_decimal pp_decimal_of(int64_t value, int64_t scale, int places);

/// The shortest decimal that rounds back to `value` when multiplied by `scale`, which is up to
/// 10^9.
pp_decimal pp_decimal_exact(int64_t value, int64_t scale);
