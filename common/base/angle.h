// Binary angles and their trigonometry, in integers.
#pragma once

#include "common/base/vec.h"

/// 2^-32 of a turn, from +x towards +y. Sums wrap as angles do.
typedef uint32_t pp_angle;

#define PP_QUARTER_TURN ((pp_angle)1 << 30)
#define PP_HALF_TURN ((pp_angle)1 << 31)

/// From degrees in 16.16, of any sign, up to 2^46.
static inline pp_angle pp_angle_from_degrees(int64_t degrees)
{
    return (pp_angle)pp_div_round(degrees * PP_ONE, 360);
}

/// The same angle between minus and plus half a turn.
static inline int64_t pp_angle_signed(pp_angle angle)
{
    return angle > PP_HALF_TURN ? (int64_t)angle - ((int64_t)1 << 32) : angle;
}

/// Cosine and sine, within 3 parts in 2^30. Exact on the axes and equal on the diagonals.
pp_dir2 pp_direction_of(pp_angle angle);

/// The heading of a vector, within one unit; 0 for zero.
pp_angle pp_angle_of(pp_vec2 v);
