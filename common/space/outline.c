#include "common/space/outline.h"

static bool segment_meets(const pp_segment *segment, pp_box box)
{
    const pp_vec2 a = segment->a, b = segment->b;
    return pp_max(a.x, b.x) >= box.min.x && pp_min(a.x, b.x) <= box.max.x &&
           pp_max(a.y, b.y) >= box.min.y && pp_min(a.y, b.y) <= box.max.y;
}

static bool is_wanted(const pp_outline_query *query, int32_t wall)
{
    return query->blocks == 0 || (query->scene->walls[wall].blocks & query->blocks);
}

static bool next_in_cell(pp_outline_query *query, const pp_cell *cell, pp_outline *outline)
{
    const pp_level *level = query->scene->level;
    const pp_wall_index *index = &level->index;
    while (query->next < cell->segment_count) {
        const pp_segment *segment = &index->segments[index->listed[cell->first + query->next++]];
        if (!segment_meets(segment, query->box)) continue;
        *outline = (pp_outline){segment->wall, &level->map->walls[segment->wall], segment};
        if (is_wanted(query, outline->index)) return true;
    }
    while (query->next < cell->segment_count + cell->circle_count) {
        const int32_t n = index->listed[cell->first + query->next++];
        const pp_wall *wall = &level->map->walls[n];
        *outline = (pp_outline){n, wall, NULL};
        if (is_wanted(query, n) &&
            pp_boxes_meet(query->box, pp_box_around(wall->centre, wall->centre, wall->radius)))
            return true;
    }
    return false;
}

bool pp_outlines_next(pp_outline_query *query, pp_outline *outline)
{
    const pp_wall_index *index = &query->scene->level->index;
    while (query->y <= query->cells.last_y) {
        const pp_cell *cell = &index->cells[query->y * index->cells_wide + query->x];
        if (next_in_cell(query, cell, outline)) return true;
        query->next = 0;
        if (query->x++ == query->cells.last_x) {
            query->x = query->cells.first_x;
            query->y++;
        }
    }
    return false;
}

pp_vec2 pp_wall_nearest(const pp_wall *wall, pp_vec2 at)
{
    if (wall->point_count == 0) return pp_circle_nearest(wall->centre, wall->radius, at);
    pp_vec2 nearest = wall->points[0];
    for (int32_t k = 0; k < pp_wall_segment_count(wall); k++) {
        const pp_vec2 point =
            pp_segment_nearest(wall->points[k], wall->points[(k + 1) % wall->point_count], at);
        if (pp_distance_squared(point, at) < pp_distance_squared(nearest, at)) nearest = point;
    }
    return nearest;
}
