// Joins barriers into polylines, and draws their corners towards the faces that they stand for.
#include "tools/import/mesh/grid.h"

#include <stdlib.h>
#include <string.h>

/// No further, so that a default body keeps its room at every centre and on the way to the next.
static const double most_shift = 0.19;

/// The sums for the point nearest to the faces that meet at a corner of the grid.
typedef struct pull {
    float xx, xy, yy, x, y;
    /// A solid touches a barrier here, and moving it could open a gap between them.
    bool is_pinned;
    uint16_t barriers;
} pull;

typedef struct tracer {
    pp_grid *grid;
    /// Corners in a row.
    int32_t stride;
    pull *pulls;
    pp_vec2 *points;
    int32_t point_count;
} tracer;

static int32_t far_corner(const tracer *t, const pp_barrier *barrier)
{
    return barrier->corner + (barrier->axis ? 1 : t->stride);
}

static bool is_solid_at(const pp_grid *grid, int32_t i, int32_t j, double z)
{
    if (i < 0 || j < 0 || i == grid->map->width || j == grid->map->height) return false;
    const pp_slabs column = pp_grid_column(grid, i, j);
    for (const pp_slab *slab = column.first; slab < column.end; slab++)
        if (slab->bottom < z && z < slab->top) return true;
    return false;
}

static void pull_corner(const tracer *t, const pp_barrier *barrier, int32_t corner)
{
    const float *n = barrier->normal, half = corner == barrier->corner ? 0.5F : -0.5F;
    const float distance = n[barrier->axis] * barrier->offset + n[!barrier->axis] * half;
    pull *own = &t->pulls[corner];
    own->barriers++;
    own->xx += n[0] * n[0];
    own->xy += n[0] * n[1];
    own->yy += n[1] * n[1];
    own->x += n[0] * distance;
    own->y += n[1] * distance;
    for (int k = 0; k < 4; k++)
        own->is_pinned |= is_solid_at(t->grid, corner % t->stride - k % 2,
                                      corner / t->stride - k / 2, barrier->middle);
}

static pp_fixed shifted(int32_t whole, int32_t last, double shift)
{
    if (whole == 0 || whole == last) return whole * PP_ONE;
    return pp_tidy_length(whole + round(fmin(fmax(shift, -most_shift), most_shift) * 100) / 100);
}

static pp_vec2 place_of(const tracer *t, int32_t corner)
{
    // A slight pull towards the corner itself settles where along a straight wall it lies.
    const pull own = t->pulls[corner].is_pinned ? (pull){0} : t->pulls[corner];
    const double xx = own.xx + 0.01, yy = own.yy + 0.01,
                 determinant = xx * yy - (double)own.xy * own.xy;
    return (pp_vec2){shifted(corner % t->stride, t->grid->map->width,
                             (own.x * yy - own.y * own.xy) / determinant),
                     shifted(corner / t->stride, t->grid->map->height,
                             (own.y * xx - own.x * own.xy) / determinant)};
}

static int by_kind_and_place(const void *first, const void *second)
{
    const pp_barrier *a = first, *b = second;
    const int32_t keys[][2] = {{a->material, b->material}, {a->object, b->object},
                               {a->top, b->top},           {a->bottom, b->bottom},
                               {a->corner, b->corner},     {a->axis, b->axis}};
    for (size_t n = 0; n < PP_COUNT_OF(keys); n++)
        if (keys[n][0] != keys[n][1]) return keys[n][0] < keys[n][1] ? -1 : 1;
    return 0;
}

static void sort_without_repeats(pp_grid *grid)
{
    qsort(grid->barriers, (size_t)grid->barrier_count, sizeof(pp_barrier), by_kind_and_place);
    int32_t count = 1;
    for (int32_t n = 1; n < grid->barrier_count; n++)
        if (by_kind_and_place(&grid->barriers[n], &grid->barriers[count - 1]) != 0)
            grid->barriers[count++] = grid->barriers[n];
    grid->barrier_count = count;
}

/// An unwritten barrier like `last` that ends at the corner; straight on if there is one.
static pp_barrier *next_at(const tracer *t, const pp_barrier *last, int32_t corner)
{
    for (int k = 0; k < 4; k++) {
        pp_barrier key = *last;
        key.axis = last->axis ^ (k / 2);
        key.corner = corner - k % 2 * (key.axis ? 1 : t->stride);
        pp_barrier *found = bsearch(&key, t->grid->barriers, (size_t)t->grid->barrier_count,
                                    sizeof key, by_kind_and_place);
        if (found && !found->is_written) return found;
    }
    return NULL;
}

static void add_point(tracer *t, pp_vec2 at)
{
    if (t->point_count >= 2) {
        const pp_vec2 *last = &t->points[t->point_count - 1];
        if (pp_cross2(pp_sub2(last[0], last[-1]), pp_sub2(at, last[0])) == 0) t->point_count--;
    }
    t->points[t->point_count++] = at;
}

static void trace_from(tracer *t, const pp_barrier *last, int32_t corner)
{
    add_point(t, place_of(t, corner));
    for (pp_barrier *next; (next = next_at(t, last, corner)); last = next) {
        next->is_written = true;
        corner = corner == next->corner ? far_corner(t, next) : next->corner;
        add_point(t, place_of(t, corner));
    }
}

static void trace(tracer *t, pp_barrier *first)
{
    first->is_written = true;
    t->point_count = 0;
    trace_from(t, first, first->corner);
    for (int32_t n = 0, k = t->point_count - 1; n < k; n++, k--) {
        const pp_vec2 early = t->points[n];
        t->points[n] = t->points[k];
        t->points[k] = early;
    }
    trace_from(t, first, far_corner(t, first));
}

/// The tip of a solid's corner, which would stand out from its tile as a lone fin.
static bool is_stub(const tracer *t, const pp_barrier *barrier)
{
    const pull *near = &t->pulls[barrier->corner], *far = &t->pulls[far_corner(t, barrier)];
    return barrier->grazes && near->barriers == 1 && far->barriers == 1 &&
           near->is_pinned != far->is_pinned;
}

static bool add_wall(const tracer *t, const pp_barrier *kind)
{
    pp_map *map = t->grid->map;
    char id[16];
    snprintf(id, sizeof id, "%d", (int)map->wall_count);
    pp_wall wall = {.material = kind->material, .point_count = t->point_count};
    wall.traits = kind->material == PP_NONE ? pp_default_wall_traits()
                                            : map->materials[kind->material].traits;
    wall.traits.bottom = kind->bottom;
    wall.traits.top = kind->top;
    wall.closed = t->point_count > 3 && pp_equal2(t->points[0], t->points[t->point_count - 1]);
    wall.point_count -= wall.closed;
    wall.id = pp_arena_text(t->grid->arena, id, strlen(id));
    wall.points = PP_ARENA_NEW(t->grid->arena, pp_vec2, wall.point_count);
    map->walls = pp_list_extend(t->grid->arena, map->walls, map->wall_count, sizeof wall);
    if (!wall.id || !wall.points || !map->walls) return pp_fail_memory(t->grid->error);
    memcpy(wall.points, t->points, (size_t)wall.point_count * sizeof *wall.points);
    map->walls[map->wall_count++] = wall;
    t->grid->tally->segments += pp_wall_segment_count(&wall);
    return t->grid->tally->segments <= PP_MAX_SEGMENTS ||
           pp_fail(t->grid->error, PP_OVER_LIMIT,
                   "the walls pass the limit of %d segments; give a larger --tile-size, or leave "
                   "details out with --ignore",
                   PP_MAX_SEGMENTS);
}

bool pp_grid_write_walls(pp_grid *grid)
{
    if (grid->barrier_count == 0) return true;
    sort_without_repeats(grid);
    tracer t = {.grid = grid, .stride = grid->map->width + 1};
    t.pulls = PP_ARENA_NEW(&grid->scratch, pull, (size_t)t.stride * (grid->map->height + 1));
    t.points = PP_ARENA_NEW(&grid->scratch, pp_vec2, grid->barrier_count + 1);
    if (!t.pulls || !t.points) return pp_fail_memory(grid->error);
    pp_barrier *const end = grid->barriers + grid->barrier_count;
    for (const pp_barrier *barrier = grid->barriers; barrier < end; barrier++) {
        pull_corner(&t, barrier, barrier->corner);
        pull_corner(&t, barrier, far_corner(&t, barrier));
    }
    for (pp_barrier *barrier = grid->barriers; barrier < end; barrier++) {
        if (barrier->is_written || is_stub(&t, barrier)) continue;
        trace(&t, barrier);
        if (!add_wall(&t, barrier)) return false;
    }
    return true;
}
