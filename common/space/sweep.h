// A disc that moves in a straight line on the plan, against one obstacle at a time.
#pragma once

#include "common/space/clearance.h"
#include "common/space/outline.h"

/// Each test keeps the earlier of its contact and the one found so far, whatever their order. A
/// disc that already overlaps an obstacle is stopped only from going deeper.
typedef struct pp_sweep {
    pp_vec2 from, to;
    pp_fixed radius;
    /// Holds the disc all the way.
    pp_box box;
    /// PP_NEVER until something is met.
    pp_part part;
    /// Away from the obstacle.
    pp_dir2 normal;
    /// How far into the obstacle the disc is at the contact.
    pp_fixed depth;
    /// Inside a circle, the radius of the path along it; otherwise 0.
    pp_fixed bend;
    int64_t order;
} pp_sweep;

static inline pp_sweep pp_sweep_start(pp_vec2 from, pp_vec2 to, pp_fixed radius)
{
    return (pp_sweep){.from = from,
                      .to = to,
                      .radius = radius,
                      .box = pp_box_around(from, to, radius),
                      .part = PP_NEVER,
                      .order = INT64_MAX};
}

void pp_sweep_disc(pp_sweep *sweep, pp_vec2 centre, pp_fixed radius);
void pp_sweep_outline(pp_sweep *sweep, const pp_outline *outline);
void pp_sweep_tile(pp_sweep *sweep, int32_t i, int32_t j);
void pp_sweep_map_edge(pp_sweep *sweep, const pp_terrain *terrain);
