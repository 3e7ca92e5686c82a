#include "common/base/angle.h"

/// Angle of the point (2^n, 1), in 2^-40 of a turn.
static const int64_t cordic_steps[] = {
    137438953472, 81134951838, 42869480287, 21761217566, 10922836750, 5466743129, 2734038620,
    1367102738,   683561799,   341782203,   170891265,   85445653,    42722829,   21361415,
    10680707,     5340354,     2670177,     1335088,     667544,      333772,     166886,
    83443,        41722,       20861,       10430,       5215,        2608,       1304,
    652,          326,         163,         81,          41,          20};

/// 2 pi in 2.30.
static const int64_t turn_in_radians = 6746518852;

/// 1 - x^2/(n(n+1)) (1 - x^2/((n+2)(n+3)) (...)): the cosine from n = 1, and sin(x)/x from 2.
static inline int64_t taylor_series(int64_t x_squared, int64_t first)
{
    int64_t sum = PP_UNIT;
#pragma GCC unroll 5
    for (int64_t n = first + 8; n >= first; n -= 2)
        sum = PP_UNIT - pp_div_round(pp_shift_round(x_squared * sum, 30), n * (n + 1));
    return sum;
}

static pp_dir2 first_octant(pp_angle angle)
{
    const int64_t x = pp_shift_round(angle * turn_in_radians, 32);
    const int64_t x_squared = pp_shift_round(x * x, 30);
    const int32_t cosine = (int32_t)taylor_series(x_squared, 1);
    if (angle == PP_QUARTER_TURN / 2) return (pp_dir2){cosine, cosine};
    return (pp_dir2){cosine, (int32_t)pp_shift_round(x * taylor_series(x_squared, 2), 30)};
}

pp_dir2 pp_direction_of(pp_angle angle)
{
    const pp_angle within = angle % PP_QUARTER_TURN;
    const bool mirrored = within > PP_QUARTER_TURN / 2;
    pp_dir2 direction = first_octant(mirrored ? PP_QUARTER_TURN - within : within);
    if (mirrored) direction = (pp_dir2){direction.y, direction.x};
    for (pp_angle quarters = angle / PP_QUARTER_TURN; quarters > 0; quarters--)
        direction = pp_right_of(direction);
    return direction;
}

/// For x > 0 and y >= 0.
static pp_angle first_quadrant_angle(int64_t x, int64_t y)
{
    if (y == 0) return 0;
    const int64_t scale = (int64_t)1 << (__builtin_clzll((uint64_t)(x | y)) - 4);
    x *= scale;
    y *= scale;
    int64_t angle = 0;
#pragma GCC unroll 34
    for (unsigned n = 0; n < PP_COUNT_OF(cordic_steps); n++) {
        // Negates by a mask, since a branch would be wrong half of the time.
        const int64_t below = y >> 63;
        const int64_t turned_x = (x - below) + ((y >> n) ^ below);
        y = (y + below) - ((x >> n) ^ below);
        x = turned_x;
        angle += (cordic_steps[n] ^ below) - below;
    }
    return (pp_angle)pp_shift_round(angle, 8);
}

pp_angle pp_angle_of(pp_vec2 v)
{
    const int64_t x = v.x, y = v.y;
    if (x > 0 && y >= 0) return first_quadrant_angle(x, y);
    if (y > 0) return PP_QUARTER_TURN + first_quadrant_angle(y, -x);
    if (x < 0) return PP_HALF_TURN + first_quadrant_angle(-x, -y);
    if (y < 0) return PP_HALF_TURN + PP_QUARTER_TURN + first_quadrant_angle(-y, x);
    return 0;
}
