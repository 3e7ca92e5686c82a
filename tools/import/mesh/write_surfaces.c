// Writes slabs that lie in one plane as rectangles of tiles and platforms.
#include "tools/import/mesh/grid.h"

/// What keeps a map within the size of file that can be loaded.
enum { MOST_RECTANGLES = 2000000 };

/// Well under a seam, so that two rectangles of one face still meet without a step.
static const double tolerance = 0.001;
static const double least_thickness = 0.05;

static bool is_floor(const pp_slab *slab)
{
    return slab->bottom == -INFINITY;
}

static bool is_near(double a, double b)
{
    return a == b || fabs(a - b) <= tolerance;
}

/// A platform's underside tilts with its top, so it is raised until it dips nowhere below the
/// mesh's.
static void tidy(pp_slab *slab)
{
    double dip = 0;
    for (int axis = 0; axis < 2; axis++) {
        slab->slope[axis] = round(slab->slope[axis] * 10000) / 10000;
        dip += fmin(fabs(slab->slope[axis] - slab->under_slope[axis]), fabs(slab->slope[axis])) / 2;
    }
    if (!is_floor(slab)) slab->bottom = fmin(slab->bottom + dip, slab->top - least_thickness);
}

/// The unwritten slab that continues `seed` at so many tiles from the corner of `area`, or NULL.
static pp_slab *continuation(const pp_grid *grid, const pp_slab *seed, pp_rect area, int32_t x,
                             int32_t y)
{
    if (area.i + x == grid->map->width || area.j + y == grid->map->height) return NULL;
    const double rise = seed->slope[0] * x + seed->slope[1] * y;
    const pp_slabs column = pp_grid_column(grid, area.i + x, area.j + y);
    for (pp_slab *slab = column.first; slab < column.end; slab++)
        if (!slab->is_written && slab->modifier == seed->modifier &&
            is_near(slab->top, seed->top + rise) && is_near(slab->bottom, seed->bottom + rise) &&
            is_near(slab->slope[0], seed->slope[0]) && is_near(slab->slope[1], seed->slope[1]))
            return slab;
    return NULL;
}

static bool take_row(const pp_grid *grid, const pp_slab *seed, pp_rect area)
{
    for (int32_t x = 0; x < area.width; x++)
        if (!continuation(grid, seed, area, x, area.height)) return false;
    for (int32_t x = 0; x < area.width; x++) {
        pp_slab *slab = continuation(grid, seed, area, x, area.height);
        if (slab) slab->is_written = true;
    }
    return true;
}

static pp_rect take_rectangle(const pp_grid *grid, const pp_slab *seed, int32_t i, int32_t j)
{
    pp_rect area = {i, j, 1, 0};
    while (continuation(grid, seed, area, area.width, 0)) area.width++;
    while (take_row(grid, seed, area)) area.height++;
    return area;
}

static bool add_tiles(pp_grid *grid, pp_tile_patch patch)
{
    pp_map *map = grid->map;
    map->tiles = pp_list_extend(grid->arena, map->tiles, map->tile_count, sizeof patch);
    if (map->tiles) map->tiles[map->tile_count++] = patch;
    return map->tiles || pp_fail_memory(grid->error);
}

static bool add_platform(pp_grid *grid, pp_platform platform)
{
    pp_map *map = grid->map;
    map->platforms =
        pp_list_extend(grid->arena, map->platforms, map->platform_count, sizeof platform);
    if (map->platforms) map->platforms[map->platform_count++] = platform;
    return map->platforms || pp_fail_memory(grid->error);
}

static bool add_bare_tiles(pp_grid *grid, pp_rect area, pp_tile_kind kind)
{
    return add_tiles(grid, (pp_tile_patch){area, kind, .cost = PP_ONE, .modifier = PP_NONE});
}

static bool add_rectangle(pp_grid *grid, const pp_slab *seed, pp_rect area)
{
    if (grid->map->tile_count + grid->map->platform_count == MOST_RECTANGLES)
        return pp_fail(grid->error, PP_OVER_LIMIT,
                       "the ground passes the limit of %d rectangles; give a larger --tile-size",
                       MOST_RECTANGLES);
    if (seed->shape == PP_SHAPE_BLOCKED) return add_bare_tiles(grid, area, PP_TILE_BLOCKED);
    const double rise =
        (seed->slope[0] * (area.width - 1) + seed->slope[1] * (area.height - 1)) / 2;
    const pp_vec2 slope = {(pp_fixed)lround(seed->slope[0] * PP_ONE),
                           (pp_fixed)lround(seed->slope[1] * PP_ONE)};
    const pp_fixed top = pp_tidy_length(seed->top + rise);
    if (is_floor(seed))
        return add_tiles(grid,
                         (pp_tile_patch){area, PP_TILE_FLOOR, top, slope, PP_ONE, seed->modifier});
    return add_platform(grid, (pp_platform){area, pp_tidy_length(seed->bottom + rise), top, slope,
                                            PP_ONE, seed->modifier});
}

static void count(pp_mesh_tally *tally, const pp_slab *slab)
{
    if (slab->shape == PP_SHAPE_BLOCKED)
        tally->blocked++;
    else if (is_floor(slab))
        tally->floors++;
    else
        tally->platforms++;
    tally->ramps += pp_steepness(slab->slope) >= 0.05;
}

bool pp_grid_write_surfaces(pp_grid *grid)
{
    const int32_t width = grid->map->width, height = grid->map->height;
    for (int32_t n = 0; n < grid->slab_count; n++) {
        tidy(&grid->slabs[n]);
        count(grid->tally, &grid->slabs[n]);
    }
    if (grid->tally->floors + grid->tally->blocked < width * height &&
        !add_bare_tiles(grid, (pp_rect){0, 0, width, height}, PP_TILE_VOID))
        return false;
    for (int32_t j = 0; j < height; j++)
        for (int32_t i = 0; i < width; i++) {
            const pp_slabs column = pp_grid_column(grid, i, j);
            grid->tally->voids += column.first == column.end;
            for (const pp_slab *slab = column.first; slab < column.end; slab++)
                if (!slab->is_written &&
                    !add_rectangle(grid, slab, take_rectangle(grid, slab, i, j)))
                    return false;
        }
    return true;
}
