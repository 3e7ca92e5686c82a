// Bounds on the plan.
#pragma once

#include "common/base/vec.h"

/// Includes its edges.
typedef struct pp_box {
    pp_vec2 min, max;
} pp_box;

/// The bounds of two points, widened by `margin` and kept within PP_PLAN_BOUND.
static inline pp_box pp_box_around(pp_vec2 a, pp_vec2 b, int64_t margin)
{
    return (pp_box){{(pp_fixed)pp_max64(pp_min(a.x, b.x) - margin, -PP_PLAN_BOUND),
                     (pp_fixed)pp_max64(pp_min(a.y, b.y) - margin, -PP_PLAN_BOUND)},
                    {(pp_fixed)pp_min64(pp_max(a.x, b.x) + margin, PP_PLAN_BOUND),
                     (pp_fixed)pp_min64(pp_max(a.y, b.y) + margin, PP_PLAN_BOUND)}};
}

/// Of at least one point.
static inline pp_box pp_box_of_points(const pp_vec2 *points, int32_t count)
{
    pp_box box = {points[0], points[0]};
    for (int32_t n = 1; n < count; n++) {
        box.min = (pp_vec2){pp_min(box.min.x, points[n].x), pp_min(box.min.y, points[n].y)};
        box.max = (pp_vec2){pp_max(box.max.x, points[n].x), pp_max(box.max.y, points[n].y)};
    }
    return box;
}

static inline bool pp_boxes_meet(pp_box a, pp_box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// A range of squares on a grid, ends included. Empty when a first is past its last.
typedef struct pp_squares {
    int32_t first_x, first_y, last_x, last_y;
} pp_squares;

/// The squares of side 2^bits, on a grid of this size, that hold a point of the box.
static inline pp_squares pp_squares_under(pp_box box, int32_t bits, int32_t wide, int32_t high)
{
    return (pp_squares){pp_max(box.min.x >> bits, 0), pp_max(box.min.y >> bits, 0),
                        pp_min(box.max.x >> bits, wide - 1), pp_min(box.max.y >> bits, high - 1)};
}
