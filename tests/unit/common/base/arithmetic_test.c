#include "common/base/angle.h"
#include "common/base/roll.h"
#include "common/base/wide.h"
#include "tests/support/random.h"

#include <criterion/criterion.h>
#include <math.h>

TestSuite(arithmetic, .timeout = 60);

static uint64_t any_width(pp_random *random)
{
    const uint64_t word = pp_random_next(random);
    return word >> pp_random_between(random, 0, 63);
}

Test(arithmetic, portable_wide_arithmetic_equals_the_native)
{
    pp_random random = {pp_test_seed()};
    for (int n = 0; n < 100000; n++) {
        const uint64_t a = any_width(&random), b = any_width(&random) | 1;
        const pp_wide product = pp_wide_mul_portable(a, b), native = pp_wide_mul(a, b);
        cr_assert(product.high == native.high && product.low == native.low);
        cr_assert_eq(pp_wide_div_portable(product, b), a);
        const uint64_t divisor = pp_random_next(&random) | b;
        cr_assert_eq(pp_wide_div_portable(product, divisor), pp_wide_div(product, divisor));
    }
}

Test(arithmetic, halves_round_away_from_zero)
{
    cr_assert_eq(pp_div_round(5, 2), 3);
    cr_assert_eq(pp_div_round(-5, 2), -3);
    cr_assert_eq(pp_mul_div(INT64_MAX, -3, 6), INT64_MIN / 2);
    for (int64_t value = -40; value <= 40; value++)
        cr_assert_eq(pp_shift_round(value, 3), pp_div_round(value, 8));
}

Test(arithmetic, square_root_rounds_down)
{
    pp_random random = {pp_test_seed()};
    for (int n = 0; n < 100000; n++) {
        const uint64_t root = any_width(&random) >> 32;
        if (root == 0) continue;
        cr_assert_eq(pp_sqrt(root * root), root);
        cr_assert_eq(pp_sqrt(root * root - 1), root - 1);
        cr_assert_eq(pp_sqrt(root * root + 2 * root), root);
    }
    cr_assert_eq(pp_sqrt(UINT64_MAX), UINT32_MAX);
}

Test(arithmetic, directions_and_angles_match_libm)
{
    pp_random random = {pp_test_seed()};
    for (int n = 0; n < 100000; n++) {
        const pp_angle angle = (pp_angle)pp_random_next(&random);
        const double radians = angle * (2 * M_PI / 4294967296.0);
        const pp_dir2 direction = pp_direction_of(angle);
        cr_assert_float_eq(direction.x, cos(radians) * PP_UNIT, 3);
        cr_assert_float_eq(direction.y, sin(radians) * PP_UNIT, 3);
        cr_assert_leq(pp_abs64(pp_angle_signed(pp_angle_of(direction) - angle)), 3);
    }
}

Test(arithmetic, axes_and_diagonals_are_exact)
{
    cr_assert(pp_equal2(pp_direction_of(PP_HALF_TURN), (pp_dir2){-PP_UNIT, 0}));
    const pp_dir2 diagonal = pp_direction_of(pp_angle_from_degrees(INT64_C(135) * PP_ONE));
    cr_assert_eq(diagonal.x, -diagonal.y);
    cr_assert_eq(pp_angle_of((pp_vec2){0, -1}), PP_HALF_TURN + PP_QUARTER_TURN);
    cr_assert_eq(pp_angle_of((pp_vec2){7, 7}), PP_QUARTER_TURN / 2);
    cr_assert(pp_equal2(pp_direction2((pp_vec2){0, -1}), (pp_dir2){0, -PP_UNIT}));
}

Test(arithmetic, mean_decay_matches_libm)
{
    cr_assert_eq(pp_mean_decay(0), PP_UNIT);
    for (int64_t x = 1000; x < (int64_t)1 << 50; x += x / 7) {
        const double real = (double)x / PP_UNIT;
        cr_assert_float_eq(pp_mean_decay(x), -expm1(-real) / real * PP_UNIT, 8);
    }
}

Test(arithmetic, a_roll_is_siphash)
{
    // From `openssl mac -macopt hexkey:00010203040506070100000000000000 -macopt size:8 SIPHASH`
    // over the bytes 0 to 15.
    cr_assert_eq(pp_roll(0x0706050403020100, PP_ROLL_COVER, 0x0706050403020100, 0x0f0e0d0c0b0a0908),
                 0x389bb9dc8409879b);
}
