// What a blow covers on the plan, and the nearest point at which it touches a thing.
#pragma once

#include "common/base/angle.h"
#include "common/model/rules.h"
#include "common/space/box.h"

#include <stddef.h>

typedef struct pp_edge {
    pp_vec2 from, to;
} pp_edge;

/// A sector swing's area, or a convex polygon.
typedef struct pp_area {
    /// The attacker's axis, from which nearness is measured.
    pp_vec2 origin;
    pp_box bounds;
    /// Every straight part of its boundary, or its rays.
    pp_edge edges[PP_MAX_COPIES];
    int32_t edge_count;

    /// NULL for a polygon.
    const pp_swing *swing;
    pp_angle aim;
    /// From the aim: to the arc's end, and to where the straight edge touches the disc.
    int64_t to_arc_end, to_tangent;
} pp_area;

void pp_area_of_swing(pp_area *area, const pp_swing *swing, pp_vec2 origin, pp_angle aim);

/// The convex hull of up to PP_MAX_COPIES / 2 points, which it reorders.
void pp_area_of_points(pp_area *area, pp_vec2 origin, pp_vec2 *points, int32_t count);

/// Each finds the touched point that is nearest the origin.
bool pp_area_touches_segment(const pp_area *area, pp_vec2 a, pp_vec2 b, pp_vec2 *at);
bool pp_area_touches_circle(const pp_area *area, pp_vec2 centre, pp_fixed radius, pp_vec2 *at);
bool pp_area_touches_disc(const pp_area *area, pp_vec2 centre, pp_fixed radius, pp_vec2 *at);
