#include "common/space/crossing.h"

static bool same_side(int64_t a, int64_t b)
{
    return (a > 0 && b > 0) || (a < 0 && b < 0);
}

static pp_part first_shared_point(pp_vec2 from, pp_vec2 by, pp_vec2 a, pp_vec2 b)
{
    const int64_t to_a = pp_dot2(pp_sub2(a, from), by), to_b = pp_dot2(pp_sub2(b, from), by);
    const int64_t whole = pp_dot2(by, by), first = pp_min64(to_a, to_b);
    if (whole == 0 || first > whole || pp_max64(to_a, to_b) < 0) return PP_NEVER;
    return pp_part_of(pp_max64(first, 0), whole);
}

pp_part pp_cross_segment(pp_vec2 from, pp_vec2 to, pp_vec2 a, pp_vec2 b, bool *edge_on)
{
    const pp_vec2 by = pp_sub2(to, from), span = pp_sub2(b, a);
    const int64_t start = pp_cross2(span, pp_sub2(from, a)), end = pp_cross2(span, pp_sub2(to, a));
    *edge_on = start == end;
    if (same_side(start, end)) return PP_NEVER;
    if (same_side(pp_cross2(by, pp_sub2(a, from)), pp_cross2(by, pp_sub2(b, from))))
        return PP_NEVER;
    if (*edge_on) return first_shared_point(from, by, a, b);
    return pp_part_of(pp_abs64(start), pp_abs64(start - end));
}

static bool line_meets_circle(pp_vec2 by, pp_vec2 to_centre, int64_t radius)
{
    const uint64_t area = pp_magnitude(pp_cross2(by, to_centre));
    return !pp_wide_less(pp_wide_mul((uint64_t)pp_square(radius), (uint64_t)pp_dot2(by, by)),
                         pp_wide_mul(area, area));
}

/// Where the path's line is within the circle, clamped to the path.
static pp_stretch line_in_circle(pp_vec2 by, pp_vec2 to_centre, int64_t radius)
{
    const pp_dir2 direction = pp_direction2(by);
    const int64_t length = pp_project2(by, direction), along = pp_project2(to_centre, direction);
    const int64_t across = pp_project2(to_centre, pp_right_of(direction));
    const int64_t half = pp_sqrt((uint64_t)pp_max64(pp_square(radius) - pp_square(across), 0));
    return (pp_stretch){pp_part_of(pp_max64(pp_min64(along - half, length), 0), length),
                        pp_part_of(pp_max64(pp_min64(along + half, length), 0), length)};
}

pp_chord pp_cross_circle(pp_vec2 from, pp_vec2 to, pp_vec2 centre, int64_t radius)
{
    const pp_chord miss = {.inside = {PP_NEVER, 0}};
    const pp_vec2 by = pp_sub2(to, from), to_centre = pp_sub2(centre, from);
    const int64_t start = pp_dot2(to_centre, to_centre) - pp_square(radius);
    const int64_t end = pp_distance_squared(to, centre) - pp_square(radius);
    const int64_t approach = pp_dot2(to_centre, by);
    if (start >= 0 && approach <= 0) return miss;

    const bool passes_centre = approach < pp_dot2(by, by);
    if (start > 0 && end > 0 && !(passes_centre && line_meets_circle(by, to_centre, radius)))
        return miss;
    pp_chord chord = {.inside = {0, PP_UNIT},
                      .enters = start > 0,
                      .leaves = end > 0 || (end == 0 && passes_centre)};
    if (!chord.enters && !chord.leaves) return chord;
    const pp_stretch line = line_in_circle(by, to_centre, radius);
    if (chord.enters) chord.inside.enter = line.enter;
    if (chord.leaves) chord.inside.leave = line.leave;
    return chord;
}

pp_vec2 pp_segment_nearest(pp_vec2 a, pp_vec2 b, pp_vec2 at)
{
    const pp_vec2 span = pp_sub2(b, a);
    const int64_t along = pp_dot2(pp_sub2(at, a), span), whole = pp_dot2(span, span);
    if (along <= 0) return a;
    return along >= whole ? b : pp_lerp2(a, b, pp_part_of(along, whole));
}

pp_vec2 pp_circle_nearest(pp_vec2 centre, pp_fixed radius, pp_vec2 at)
{
    if (pp_equal2(at, centre)) return (pp_vec2){centre.x + radius, centre.y};
    return pp_add2(centre, pp_along2(pp_direction2(pp_sub2(at, centre)), radius));
}
