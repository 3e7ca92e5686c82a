// The generator's working state, and its stages in order. Lengths are in tiles.
#pragma once

#include "tools/import/mesh/probe.h"

#include <math.h>

typedef enum pp_shape {
    /// Its top is one face of the mesh, and is left as it is.
    PP_SHAPE_PLANE,
    /// A plane fitted to uneven ground.
    PP_SHAPE_FITTED,
    /// A plane fitted to level treads.
    PP_SHAPE_STAIR,
    /// Part of the ramp over a staircase of large steps.
    PP_SHAPE_FLIGHT,
    /// Not ground: too steep, or a wall's. It gets a level top, so that its sides are cliffs.
    PP_SHAPE_CLIFF,
    /// Solid at every height, and alone in its column.
    PP_SHAPE_BLOCKED,
} pp_shape;

/// One solid of a column.
typedef struct pp_slab {
    /// At the tile's centre. A floor's bottom is -INFINITY.
    double bottom, top;
    double slope[2];
    /// Where the centre ray met it, and the height that `top` leaves only to close a seam. They
    /// differ on a flight.
    double tread, measured;
    /// The next underside above, or INFINITY. A ceiling with nothing on it counts too.
    double ceiling;
    /// Of the face that is its underside.
    double under_slope[2];
    int32_t modifier;
    pp_shape shape;
    bool is_written;
} pp_slab;

/// One tile's length of wall, from a corner of the grid along y (axis 0) or x (axis 1).
typedef struct pp_barrier {
    /// Barriers that agree in these four are joined. `object` is PP_NONE unless it acts as a whole.
    pp_fixed bottom, top;
    int32_t material, object;
    int32_t corner, axis;
    /// The mesh's face: its distance from the tiles' edge along `axis`, and its normal on the plan.
    float offset, normal[2];
    /// A height that is within the barrier and in the open.
    float middle;
    /// The section only cuts across a corner of something.
    bool grazes;
    bool is_written;
} pp_barrier;

typedef struct pp_grid {
    const pp_mesh_options *options;
    const pp_soup *soup;
    pp_probe probe;
    /// The greatest rise per tile that is ground.
    double max_rise;
    pp_map *map;
    pp_mesh_tally *tally;
    /// The map's arena, and one for everything else.
    pp_arena *arena, scratch;
    pp_error *error;

    /// Tile t's slabs, lowest first, are slabs_from[t] to slabs_from[t + 1] - 1.
    pp_slab *slabs;
    int32_t *slabs_from;
    pp_barrier *barriers;
    int32_t slab_count, barrier_count;
} pp_grid;

bool pp_grid_cast_columns(pp_grid *grid);
void pp_grid_fit_slopes(pp_grid *grid);
void pp_grid_find_flights(pp_grid *grid);
bool pp_grid_settle_columns(pp_grid *grid);
bool pp_grid_close_seams(pp_grid *grid);
bool pp_grid_find_barriers(pp_grid *grid);
bool pp_grid_write_surfaces(pp_grid *grid);
bool pp_grid_write_walls(pp_grid *grid);
bool pp_grid_write_spawns(pp_grid *grid);

typedef struct pp_slabs {
    pp_slab *first, *end;
} pp_slabs;

/// For a tile on the map.
static inline pp_slabs pp_grid_column(const pp_grid *grid, int32_t i, int32_t j)
{
    const int32_t *from = &grid->slabs_from[j * grid->map->width + i];
    return (pp_slabs){grid->slabs + from[0], grid->slabs + from[1]};
}

static inline const pp_object *pp_grid_object(const pp_grid *grid, const pp_triangle *triangle)
{
    return &grid->soup->objects[triangle->object];
}

static inline bool pp_slab_is_ground(const pp_slab *slab)
{
    return slab->shape < PP_SHAPE_CLIFF;
}

static inline double pp_steepness(const double slope[2])
{
    return sqrt(slope[0] * slope[0] + slope[1] * slope[1]);
}

static inline bool pp_is_level(const double slope[2])
{
    return pp_steepness(slope) < 0.1;
}

/// Keeps a fitted slope a little under the greatest, which rounding must not carry it past.
static inline void pp_grid_limit_slope(const pp_grid *grid, double slope[2])
{
    const double limit = 0.995 * grid->max_rise, steepness = pp_steepness(slope);
    for (int axis = 0; axis < 2 && steepness > limit; axis++) slope[axis] *= limit / steepness;
}

/// The highest ground that is at most `reach` above or below a point.
bool pp_grid_ground_near(const pp_grid *grid, pp_xyz at, double reach, pp_ray_hit *hit);

/// The tallest riser, with room for an exporter's rounding.
static inline double pp_grid_riser(const pp_grid *grid)
{
    return grid->options->max_riser + 0.01;
}

/// To the nearest thousandth, which a file shows in few digits.
static inline pp_fixed pp_tidy_length(double length)
{
    return (pp_fixed)lround(round(length * 1000) / 1000 * PP_ONE);
}

/// A list of `count` items that grew only by this call, with room for one more. NULL when out of
/// memory.
void *pp_list_extend(pp_arena *arena, void *items, int32_t count, size_t item_size);
