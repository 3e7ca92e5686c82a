#include "common/space/trace_walls.h"

#include "common/space/ray_tests.h"

/// Whether the segment touches the line through `from` along `by`.
static bool straddles(const pp_segment *segment, pp_vec2 from, pp_vec2 by)
{
    const int64_t line = pp_cross2(by, from);
    const int64_t a = pp_cross2(by, segment->a), b = pp_cross2(by, segment->b);
    return !(((a > line) & (b > line)) | ((a < line) & (b < line)));
}

static void test_cell(const pp_scene *scene, const pp_ray *ray, const pp_cell *cell,
                      pp_contact *first)
{
    const pp_wall_index *index = &scene->level->index;
    const pp_vec2 from = pp_plan(ray->from), by = pp_sub2(pp_plan(ray->to), from);
    const int32_t *listed = &index->listed[cell->first];
    for (int32_t n = 0; n < cell->segment_count && !pp_ray_is_settled(ray, first); n++) {
        const pp_segment *segment = &index->segments[listed[n]];
        if (straddles(segment, from, by)) pp_ray_test_segment(scene, ray, segment, first);
    }
    for (int32_t n = 0; n < cell->circle_count; n++)
        pp_ray_test_circle(scene, ray, listed[cell->segment_count + n], first);
}

/// A ray's progress across the cells along one axis.
typedef struct axis_walk {
    int32_t cell, last_cell, step;
    /// From the ray's start: to the next cell, and to its end.
    int64_t to_border, to_end;
} axis_walk;

static axis_walk start_axis(pp_fixed from, pp_fixed to, int32_t bits, int32_t cell_count)
{
    const int32_t cell = pp_clamp(from >> bits, 0, cell_count - 1), step = to < from ? -1 : 1;
    const int64_t border = (int64_t)(cell + (step > 0)) << bits;
    return (axis_walk){cell, pp_clamp(to >> bits, 0, cell_count - 1), step, pp_abs64(border - from),
                       pp_abs64((int64_t)to - from)};
}

static void walk_cells(const pp_scene *scene, const pp_ray *ray, pp_contact *first)
{
    const pp_wall_index *index = &scene->level->index;
    axis_walk x = start_axis(ray->from.x, ray->to.x, index->cell_bits, index->cells_wide);
    axis_walk y = start_axis(ray->from.y, ray->to.y, index->cell_bits, index->cells_high);
    for (;;) {
        const pp_cell *cell = &index->cells[y.cell * index->cells_wide + x.cell];
        if (cell->segment_count | cell->circle_count) test_cell(scene, ray, cell, first);
        const bool x_done = x.cell == x.last_cell, y_done = y.cell == y.last_cell;
        if ((x_done && y_done) || pp_ray_is_settled(ray, first)) return;
        const bool x_next = y_done || (!x_done && x.to_border * y.to_end < y.to_border * x.to_end);
        axis_walk *next = x_next ? &x : &y;
        if (first->part * next->to_end < next->to_border * PP_UNIT) return;
        next->cell += next->step;
        next->to_border += (int64_t)1 << index->cell_bits;
    }
}

void pp_trace_walls(const pp_scene *scene, const pp_ray *ray, pp_contact *first)
{
    *first = PP_NO_CONTACT;
    pp_ray_test_edge(&scene->level->terrain, ray, first);
    walk_cells(scene, ray, first);
}
