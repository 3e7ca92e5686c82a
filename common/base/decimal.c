#include "common/base/decimal.h"

#include "common/base/wide.h"

static uint64_t power_of_ten(int places)
{
    uint64_t power = 1;
    while (places-- > 0) power *= 10;
    return power;
}

/// With leading zeros up to `least` digits.
static void add_digits(pp_decimal *decimal, uint64_t value, int least)
{
    char digits[20];
    int count = 0;
    for (; value > 0 || count < least; value /= 10) digits[count++] = (char)('0' + value % 10);
    while (count > 0) decimal->text[decimal->size++] = digits[--count];
}

pp_decimal pp_decimal_of(int64_t value, int64_t scale, int places)
{
    const uint64_t magnitude = pp_magnitude(value), divisor = (uint64_t)scale;
    const uint64_t power = power_of_ten(places);
    uint64_t fraction = (magnitude % divisor * power + divisor / 2) / divisor;
    const uint64_t whole = magnitude / divisor + fraction / power;
    fraction %= power;

    pp_decimal decimal = {.size = 0};
    if (value < 0 && (whole > 0 || fraction > 0)) decimal.text[decimal.size++] = '-';
    add_digits(&decimal, whole, 1);
    if (fraction == 0) return decimal;
    for (; fraction % 10 == 0; fraction /= 10) places--;
    decimal.text[decimal.size++] = '.';
    add_digits(&decimal, fraction, places);
    return decimal;
}

pp_decimal pp_decimal_exact(int64_t value, int64_t scale)
{
    const uint64_t divisor = (uint64_t)scale, rest = pp_magnitude(value) % divisor;
    int places = 0;
    for (uint64_t power = 1; power < divisor; power *= 10, places++) {
        const uint64_t fraction = (rest * power + divisor / 2) / divisor;
        if ((fraction * divisor + power / 2) / power == rest) break;
    }
    return pp_decimal_of(value, scale, places);
}
