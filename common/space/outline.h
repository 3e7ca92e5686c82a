// The pieces of wall near a place.
#pragma once

#include "common/space/crossing.h"
#include "common/space/scene.h"

/// One segment of a wall, or the whole of a circular one.
typedef struct pp_outline {
    int32_t index;
    const pp_wall *wall;
    /// NULL for a circle.
    const pp_segment *segment;
} pp_outline;

/// Visits the pieces that may meet a box, in a fixed order. One in several cells comes once for
/// each.
typedef struct pp_outline_query {
    const pp_scene *scene;
    pp_box box;
    uint8_t blocks;
    pp_squares cells;
    int32_t x, y, next;
} pp_outline_query;

/// Only walls that now block one of `blocks`; with 0, all walls, even open or destroyed ones.
static inline pp_outline_query pp_outlines_near(const pp_scene *scene, pp_box box, uint8_t blocks)
{
    const pp_wall_index *index = &scene->level->index;
    pp_squares cells =
        pp_squares_under(box, index->cell_bits, index->cells_wide, index->cells_high);
    if (cells.first_x > cells.last_x) cells.last_y = cells.first_y - 1;
    return (pp_outline_query){scene, box, blocks, cells, cells.first_x, cells.first_y, 0};
}

bool pp_outlines_next(pp_outline_query *query, pp_outline *outline);

static inline pp_vec2 pp_outline_nearest(const pp_outline *outline, pp_vec2 at)
{
    if (outline->segment) return pp_segment_nearest(outline->segment->a, outline->segment->b, at);
    return pp_circle_nearest(outline->wall->centre, outline->wall->radius, at);
}

/// The point of a wall's outline that is nearest `at`.
pp_vec2 pp_wall_nearest(const pp_wall *wall, pp_vec2 at);
