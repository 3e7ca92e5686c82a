#include "common/base/wide.h"

pp_wide pp_wide_mul_portable(uint64_t a, uint64_t b)
{
    const uint64_t a_low = a & UINT32_MAX, a_high = a >> 32;
    const uint64_t b_low = b & UINT32_MAX, b_high = b >> 32;
    const uint64_t low = a_low * b_low;
    const uint64_t middle = a_high * b_low + (low >> 32);
    const uint64_t carried = a_low * b_high + (middle & UINT32_MAX);
    return (pp_wide){a_high * b_high + (middle >> 32) + (carried >> 32),
                     carried << 32 | (low & UINT32_MAX)};
}

uint64_t pp_wide_div_portable(pp_wide dividend, uint64_t divisor)
{
    uint64_t remainder = dividend.high, quotient = 0;
    for (int bit = 63; bit >= 0; bit--) {
        const bool carry = remainder >> 63;
        remainder = remainder << 1 | (dividend.low >> bit & 1);
        quotient <<= 1;
        if (carry || remainder >= divisor) {
            remainder -= divisor;
            quotient |= 1;
        }
    }
    return quotient;
}
