// Products wider than 64 bits, with the same results whether or not the compiler has __int128.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct pp_wide {
    uint64_t high, low;
} pp_wide;

pp_wide pp_wide_mul_portable(uint64_t a, uint64_t b);
uint64_t pp_wide_div_portable(pp_wide dividend, uint64_t divisor);

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 pp_native_wide;
#endif

static inline pp_wide pp_wide_mul(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    const pp_native_wide product = (pp_native_wide)a * b;
    return (pp_wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    return pp_wide_mul_portable(a, b);
#endif
}

/// Rounds down. The quotient must fit in 64 bits.
static inline uint64_t pp_wide_div(pp_wide dividend, uint64_t divisor)
{
#ifdef __x86_64__
    // A compiler cannot know that the quotient fits, and would call a function.
    __asm__ volatile("divq %2" : "+a"(dividend.low), "+d"(dividend.high) : "r"(divisor) : "cc");
    return dividend.low;
#elif defined(__SIZEOF_INT128__)
    if (dividend.high == 0) return dividend.low / divisor;
    return (uint64_t)(((pp_native_wide)dividend.high << 64 | dividend.low) / divisor);
#else
    if (dividend.high == 0) return dividend.low / divisor;
    return pp_wide_div_portable(dividend, divisor);
#endif
}

static inline bool pp_wide_less(pp_wide a, pp_wide b)
{
    return a.high != b.high ? a.high < b.high : a.low < b.low;
}

static inline uint64_t pp_magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/// a * b / divisor, to the nearest, halves away from zero. `divisor` is positive and the result
/// must fit.
static inline int64_t pp_mul_div(int64_t a, int64_t b, int64_t divisor)
{
    pp_wide product = pp_wide_mul(pp_magnitude(a), pp_magnitude(b));
    const uint64_t half = (uint64_t)divisor / 2;
    product.low += half;
    product.high += product.low < half;
    const int64_t quotient = (int64_t)pp_wide_div(product, (uint64_t)divisor);
    return (a < 0) != (b < 0) ? -quotient : quotient;
}
