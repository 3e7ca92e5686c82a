// Where a straight path on the plan meets a segment or a circle. Whether it does is decided
// exactly; only where is rounded.
#pragma once

#include "common/base/vec.h"
#include "common/base/wide.h"

/// A fraction of a path: 0 at its start and PP_UNIT at its end.
typedef int32_t pp_part;

/// Later than every part.
enum { PP_NEVER = PP_UNIT + 1 };

/// Rounds down, so that equal ratios give equal parts and order is kept. 0 <= share <= whole.
static inline pp_part pp_part_of(int64_t share, int64_t whole)
{
    return (pp_part)pp_wide_div(pp_wide_mul((uint64_t)share, PP_UNIT), (uint64_t)whole);
}

static inline pp_fixed pp_lerp(pp_fixed from, pp_fixed to, pp_part part)
{
    return (pp_fixed)(from + pp_shift_round(((int64_t)to - from) * part, 30));
}

static inline pp_vec2 pp_lerp2(pp_vec2 from, pp_vec2 to, pp_part part)
{
    return (pp_vec2){pp_lerp(from.x, to.x, part), pp_lerp(from.y, to.y, part)};
}

static inline pp_vec3 pp_lerp3(pp_vec3 from, pp_vec3 to, pp_part part)
{
    return pp_at_height(pp_lerp2(pp_plan(from), pp_plan(to), part), pp_lerp(from.z, to.z, part));
}

/// A stretch of a path, ends included. Empty when `enter` is after `leave`.
typedef struct pp_stretch {
    pp_part enter, leave;
} pp_stretch;

/// The stretch on which a value that runs evenly from `first` to `last` is not above zero.
static inline pp_stretch pp_stretch_below_zero(int64_t first, int64_t last)
{
    if (first > 0)
        return (pp_stretch){last > 0 ? PP_NEVER : pp_part_of(first, first - last), PP_UNIT};
    return (pp_stretch){0, last > 0 ? pp_part_of(-first, last - first) : PP_UNIT};
}

static inline pp_stretch pp_stretch_shared(pp_stretch a, pp_stretch b)
{
    return (pp_stretch){pp_max(a.enter, b.enter), pp_min(a.leave, b.leave)};
}

/// The stretch on which a path's height is from `bottom` to `top`.
static inline pp_stretch pp_stretch_between(pp_fixed from_z, pp_fixed to_z, int64_t bottom,
                                            int64_t top)
{
    return pp_stretch_shared(pp_stretch_below_zero(bottom - from_z, bottom - to_z),
                             pp_stretch_below_zero(from_z - top, to_z - top));
}

/// Where the path first touches the segment, or PP_NEVER. `edge_on` is set when it runs along it.
pp_part pp_cross_segment(pp_vec2 from, pp_vec2 to, pp_vec2 a, pp_vec2 b, bool *edge_on);

typedef struct pp_chord {
    /// The stretch within the circle, its outline included.
    pp_stretch inside;
    /// Whether the path meets the outline at each end of that stretch. A start on it is neither.
    bool enters, leaves;
} pp_chord;

pp_chord pp_cross_circle(pp_vec2 from, pp_vec2 to, pp_vec2 centre, int64_t radius);

/// The point of a segment that is nearest `at`.
pp_vec2 pp_segment_nearest(pp_vec2 a, pp_vec2 b, pp_vec2 at);

/// The point of a circle's outline that is nearest `at`; from the centre, the one along +x.
pp_vec2 pp_circle_nearest(pp_vec2 centre, pp_fixed radius, pp_vec2 at);
