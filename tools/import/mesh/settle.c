// Decides which slabs are floors, which hang over the void and which block their whole column.
#include "tools/import/mesh/grid.h"

/// A rise per tile that a default body could climb by jumping, were it made into cliffs.
static const double climbable_rise = 1.1;

static double highest_ground(const pp_grid *grid)
{
    double highest = -INFINITY;
    for (int32_t n = 0; n < grid->slab_count; n++)
        if (pp_slab_is_ground(&grid->slabs[n])) highest = fmax(highest, grid->slabs[n].top);
    return highest;
}

/// A blocked tile stops shots at every height, so it is used only where nobody could look over, or
/// where nothing else would keep bodies off.
static bool blocks_column(const pp_grid *grid, const pp_slab *slab, double highest)
{
    const double rise = pp_steepness(slab->slope);
    return slab->shape == PP_SHAPE_CLIFF && (slab->top >= highest + grid->options->headroom ||
                                             (rise > grid->max_rise && rise < climbable_rise));
}

/// Lowers the eye level under a tile's lowest slab to that beside it, if it can be seen from there.
static bool look_from(const pp_grid *grid, double *levels, int32_t tile, int32_t i, int32_t j)
{
    if (i < 0 || j < 0 || i == grid->map->width || j == grid->map->height) return false;
    const pp_slabs beside = pp_grid_column(grid, i, j);
    double level = levels[j * grid->map->width + i];
    if (beside.first < beside.end) level = fmin(level, beside.first->top);
    const int32_t first = grid->slabs_from[tile];
    if (first == grid->slabs_from[tile + 1] || level >= levels[tile] ||
        level + grid->options->headroom > grid->slabs[first].bottom)
        return false;
    levels[tile] = level;
    return true;
}

/// For each tile, the lowest ground from which a body would see under its lowest slab, or INFINITY.
static double *find_levels_below(pp_grid *grid)
{
    enum { MOST_SWEEPS = 16 };
    const int32_t width = grid->map->width, tiles = width * grid->map->height;
    double *levels = PP_ARENA_NEW(&grid->scratch, double, tiles);
    for (int32_t tile = 0; levels && tile < tiles; tile++) levels[tile] = INFINITY;
    for (int sweep = 0, changes = 1; levels && changes && sweep < MOST_SWEEPS; sweep++) {
        changes = 0;
        for (int32_t n = 0; n < tiles; n++) {
            const int32_t tile = sweep % 2 ? tiles - 1 - n : n, i = tile % width, j = tile / width;
            for (int side = -1; side <= 1; side += 2) {
                changes += look_from(grid, levels, tile, i + side, j);
                changes += look_from(grid, levels, tile, i, j + side);
            }
        }
    }
    return levels;
}

static void settle_column(const pp_grid *grid, pp_slabs column, double highest, bool hangs)
{
    pp_slab *lowest = column.first;
    if (!hangs) lowest->bottom = -INFINITY;
    if (lowest + 1 == column.end && lowest->bottom == -INFINITY &&
        blocks_column(grid, lowest, highest)) {
        lowest->shape = PP_SHAPE_BLOCKED;
        lowest->top = lowest->measured = INFINITY;
    }
    for (pp_slab *slab = lowest; slab < column.end; slab++)
        if (!pp_slab_is_ground(slab)) slab->slope[0] = slab->slope[1] = 0;
}

bool pp_grid_settle_columns(pp_grid *grid)
{
    const double highest = highest_ground(grid);
    if (highest == -INFINITY)
        return pp_fail(grid->error, PP_INVALID, "no tile's centre is over ground; %s",
                       grid->tally->upside_down
                           ? "its faces point down: flip them, or name the objects with --ground"
                           : "check --up, --tile-size and the objects' names");
    const double *levels = find_levels_below(grid);
    if (!levels) return pp_fail_memory(grid->error);
    for (int32_t j = 0; j < grid->map->height; j++)
        for (int32_t i = 0; i < grid->map->width; i++) {
            const pp_slabs column = pp_grid_column(grid, i, j);
            if (column.first < column.end)
                settle_column(grid, column, highest, levels[j * grid->map->width + i] < INFINITY);
        }
    return true;
}
