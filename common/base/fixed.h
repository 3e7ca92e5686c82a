// Scalar integer arithmetic. Rounding is symmetric about zero, so a mirrored world plays mirrored.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// 16.16 fixed point: tiles, tiles per second, degrees or a plain factor.
typedef int32_t pp_fixed;

/// Hundredths of a percent, so that decimal shares are exact.
typedef int32_t pp_share;

enum {
    PP_ONE = 1 << 16,
    PP_HALF = PP_ONE / 2,
    /// 1.0 in 2.30 fixed point, the format of directions, sines and cosines.
    PP_UNIT = 1 << 30,
    /// 100% as a `pp_share`.
    PP_WHOLE = 10000,
    PP_MICROSECONDS = 1000000,
};

/// A constant, such as PP_FIXED(3, 10) for 0.3. Not negative.
#define PP_FIXED(numerator, denominator) \
    ((pp_fixed)(((int64_t)(numerator)*PP_ONE + (denominator) / 2) / (denominator)))

#define PP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline int64_t pp_min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t pp_max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t pp_abs64(int64_t value)
{
    return value < 0 ? -value : value;
}

static inline int32_t pp_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t pp_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t pp_abs(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline int32_t pp_clamp(int64_t value, int32_t low, int32_t high)
{
    return (int32_t)pp_max64(low, pp_min64(value, high));
}

/// To the nearest, halves away from zero. `divisor` is positive.
static inline int64_t pp_div_round(int64_t value, int64_t divisor)
{
    return (value < 0 ? value - divisor / 2 : value + divisor / 2) / divisor;
}

/// value / 2^bits, rounded like `pp_div_round`.
static inline int64_t pp_shift_round(int64_t value, int bits)
{
    return (value + ((int64_t)1 << (bits - 1)) - (value < 0)) >> bits;
}

/// The tile that holds a coordinate.
static inline int32_t pp_floor(pp_fixed value)
{
    return value >> 16;
}

static inline pp_fixed pp_tile_centre(int32_t tile)
{
    return tile * PP_ONE + PP_HALF;
}

/// A duration in whole ticks, halves up.
static inline int64_t pp_ticks_of(int64_t duration_us, int32_t tick_rate)
{
    return pp_div_round(duration_us * tick_rate, PP_MICROSECONDS);
}

/// Rounds down.
uint32_t pp_sqrt(uint64_t value);

/// (1 - exp(-x)) / x, the mean of a decay over x time constants. Both are 2.30; x is not negative.
int32_t pp_mean_decay(int64_t x);
