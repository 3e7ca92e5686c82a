// Makes fitted tiles meet wherever the mesh can be walked from one's centre to the other's.
//
// Corner rays take in a whole number of risers, so they misjudge a stair by up to one. Left alone,
// that error stands between neighbours as a step that a body may not manage.
#include "tools/import/mesh/grid.h"

enum { RAYS_BETWEEN = 8, SWEEPS = 60 };

/// Of a step, what may remain between two tiles.
static const double allowance = 0.6;

/// `to` is one tile further along the axis.
typedef struct seam {
    pp_slab *from, *to;
    int axis;
} seam;

typedef struct seams {
    seam *items;
    int32_t count;
} seams;

/// The stair goes this way, so a riser here is one of its own and not the drop off its side.
static bool climbs_along(const pp_slab *slab, int axis, double rise)
{
    return slab->slope[axis] * rise > 0 &&
           fabs(slab->slope[axis]) > 0.4 * pp_steepness(slab->slope);
}

static bool is_stepped(const pp_slab *slab)
{
    return slab->shape == PP_SHAPE_STAIR || slab->shape == PP_SHAPE_FLIGHT;
}

/// A flight's ramp is above the mesh, so rays cannot follow it. It meets its own tiles, the floor
/// that it starts on and the landing above.
static bool joins_flight(const pp_slab *flight, const pp_slab *other)
{
    return flight->shape == PP_SHAPE_FLIGHT &&
           (other->shape == PP_SHAPE_FLIGHT || other->tread > flight->tread - 0.1);
}

static bool is_walkable(const pp_grid *grid, seam way, int32_t i, int32_t j)
{
    const double rise = way.to->measured - way.from->measured;
    if (!pp_slab_is_ground(way.from) || !pp_slab_is_ground(way.to) ||
        (way.from->shape == PP_SHAPE_PLANE && way.to->shape == PP_SHAPE_PLANE) ||
        fabs(rise) > grid->max_rise + pp_grid_riser(grid))
        return false;
    if (way.from->shape == PP_SHAPE_FLIGHT || way.to->shape == PP_SHAPE_FLIGHT)
        return fabs(rise) <= grid->max_rise &&
               (joins_flight(way.from, way.to) || joins_flight(way.to, way.from));
    const bool on_stair =
        climbs_along(way.from, way.axis, rise) || climbs_along(way.to, way.axis, rise);
    const double reach = on_stair ? pp_grid_riser(grid) : grid->options->step;
    pp_xyz at = {i + 0.5, j + 0.5, way.from->measured};
    for (int n = 1; n < RAYS_BETWEEN; n++) {
        *(way.axis ? &at.y : &at.x) += 1.0 / RAYS_BETWEEN;
        pp_ray_hit hit;
        if (pp_grid_ground_near(grid, at, reach, &hit)) at.z = hit.z;
    }
    return fabs(way.to->measured - at.z) <= reach;
}

static bool add_seams(pp_grid *grid, seams *all, int32_t i, int32_t j, int axis)
{
    const pp_slabs here = pp_grid_column(grid, i, j),
                   there = pp_grid_column(grid, i + !axis, j + axis);
    for (pp_slab *from = here.first; from < here.end; from++)
        for (pp_slab *to = there.first; to < there.end; to++) {
            if (!is_walkable(grid, (seam){from, to, axis}, i, j)) continue;
            all->items = pp_list_extend(&grid->scratch, all->items, all->count, sizeof(seam));
            if (!all->items) return false;
            all->items[all->count++] = (seam){from, to, axis};
        }
    return true;
}

/// The rise and the run between the points that a stair tile should pass through, by axis.
typedef struct incline {
    double rise[2], run[2];
} incline;

/// Reaches to the centre of another stair tile, and to the edge of anything else.
static void reach_to(incline *own, const pp_slab *stair, const pp_slab *other, int axis, int sign)
{
    const double run = is_stepped(other) ? 1 : 0.5;
    own->rise[axis] += sign * (other->top - stair->top) - (1 - run) * other->slope[axis];
    own->run[axis] += run;
}

static bool even_out_stairs(pp_grid *grid, const seams *all)
{
    incline *inclines = PP_ARENA_NEW(&grid->scratch, incline, grid->slab_count);
    if (!inclines) return false;
    for (int32_t n = 0; n < all->count; n++) {
        const seam way = all->items[n];
        reach_to(&inclines[way.from - grid->slabs], way.from, way.to, way.axis, 1);
        reach_to(&inclines[way.to - grid->slabs], way.to, way.from, way.axis, -1);
    }
    for (int32_t n = 0; n < grid->slab_count; n++) {
        pp_slab *slab = &grid->slabs[n];
        if (!is_stepped(slab)) continue;
        for (int axis = 0; axis < 2; axis++)
            if (inclines[n].run[axis] >= 1)
                slab->slope[axis] = inclines[n].rise[axis] / inclines[n].run[axis];
        pp_grid_limit_slope(grid, slab->slope);
    }
    return true;
}

/// Lifts the edge on one side of a slab, half by tilting it and half by raising it.
static void lift_edge(const pp_grid *grid, pp_slab *slab, int axis, int side, double lift)
{
    if (slab->shape == PP_SHAPE_PLANE) return;
    const double leeway = pp_grid_riser(grid);
    slab->top = fmin(fmax(slab->top + lift / 2, slab->measured - leeway), slab->measured + leeway);
    slab->slope[axis] += side * lift;
    pp_grid_limit_slope(grid, slab->slope);
}

/// Returns whether the seam was too wide.
static bool narrow(const pp_grid *grid, seam way)
{
    const double step =
        way.to->top - way.from->top - (way.from->slope[way.axis] + way.to->slope[way.axis]) / 2;
    const double excess = fabs(step) - allowance * grid->options->step;
    if (excess < 0.005) return false;
    const bool both = way.from->shape != PP_SHAPE_PLANE && way.to->shape != PP_SHAPE_PLANE;
    const double lift = copysign(excess, step) / (both ? 2 : 1);
    lift_edge(grid, way.from, way.axis, 1, lift);
    lift_edge(grid, way.to, way.axis, -1, -lift);
    return true;
}

bool pp_grid_close_seams(pp_grid *grid)
{
    const int32_t width = grid->map->width, height = grid->map->height;
    seams all = {0};
    for (int32_t j = 0; j < height; j++)
        for (int32_t i = 0; i < width; i++)
            if ((i + 1 < width && !add_seams(grid, &all, i, j, 0)) ||
                (j + 1 < height && !add_seams(grid, &all, i, j, 1)))
                return pp_fail_memory(grid->error);
    if (!even_out_stairs(grid, &all)) return pp_fail_memory(grid->error);
    for (int sweep = 0, moved = 1; sweep < SWEEPS && moved; sweep++) {
        moved = 0;
        for (int32_t n = 0; n < all.count; n++) moved += narrow(grid, all.items[n]);
    }
    return true;
}
