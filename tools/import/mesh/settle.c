// Decides which slabs are floors, which hang over the void and which block their whole column.
#include "tools/import/mesh/grid.h"

/// A rise per tile that a default body could climb by jumping, were it made into cliffs.
static const double climbable_rise = 1.1;

typedef struct heights {
    double lowest, highest;
} heights;

static heights heights_of_ground(const pp_grid *grid)
{
    heights ground = {INFINITY, -INFINITY};
    for (int32_t n = 0; n < grid->slab_count; n++)
        if (pp_slab_is_ground(&grid->slabs[n]))
            ground = (heights){fmin(ground.lowest, grid->slabs[n].top),
                               fmax(ground.highest, grid->slabs[n].top)};
    return ground;
}

/// A blocked tile stops shots at every height, so it is used only where nobody could look over, or
/// where nothing else would keep bodies off.
static bool blocks_column(const pp_grid *grid, const pp_slab *slab, heights ground)
{
    const double rise = pp_steepness(slab->slope);
    return slab->shape == PP_SHAPE_CLIFF &&
           (slab->top >= ground.highest + grid->options->headroom ||
            (rise > grid->max_rise && rise < climbable_rise));
}

static void settle_column(const pp_grid *grid, pp_slabs column, heights ground)
{
    pp_slab *lowest = column.first;
    if (lowest->bottom < ground.lowest + grid->options->headroom) lowest->bottom = -INFINITY;
    if (lowest + 1 == column.end && lowest->bottom == -INFINITY &&
        blocks_column(grid, lowest, ground)) {
        lowest->shape = PP_SHAPE_BLOCKED;
        lowest->top = lowest->measured = INFINITY;
    }
    for (pp_slab *slab = lowest; slab < column.end; slab++)
        if (!pp_slab_is_ground(slab)) slab->slope[0] = slab->slope[1] = 0;
}

bool pp_grid_settle_columns(pp_grid *grid)
{
    const heights ground = heights_of_ground(grid);
    if (ground.lowest > ground.highest)
        return pp_fail(grid->error, PP_INVALID, "no tile's centre is over ground; %s",
                       grid->tally->upside_down
                           ? "its faces point down: flip them, or name the objects with --ground"
                           : "check --up, --tile-size and the objects' names");
    for (int32_t j = 0; j < grid->map->height; j++)
        for (int32_t i = 0; i < grid->map->width; i++) {
            const pp_slabs column = pp_grid_column(grid, i, j);
            if (column.first < column.end) settle_column(grid, column, ground);
        }
    return true;
}
