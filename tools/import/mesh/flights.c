// Makes ramps of staircases whose steps are too large for one tile's corner rays to tell from
// cliffs. The ramp runs through the steps' front edges, so it meets the upper landing.
#include "tools/import/mesh/grid.h"

enum { DIRECTIONS = 16, LEAST_RISERS = 4, LONGEST_TREAD = 3, RAYS_PER_TILE = 8 };

/// A flight's risers may be this many times as tall as those that corner rays follow.
static const double riser_factor = 3;

/// The risers that follow one another along a ray from a tile's centre.
typedef struct risers {
    double distance[LEAST_RISERS], rise[LEAST_RISERS];
    int count;
} risers;

/// `sign` is 1 to go up and -1 to go down, against the direction.
static risers follow(const pp_grid *grid, pp_xyz centre, double angle, int sign)
{
    const double reach = riser_factor * pp_grid_riser(grid);
    const double x = sign * cos(angle), y = sign * sin(angle);
    risers found = {0};
    for (int n = 1, last = 0;
         n - last < LONGEST_TREAD * RAYS_PER_TILE && found.count < LEAST_RISERS; n++) {
        const double distance = (double)n / RAYS_PER_TILE;
        const pp_xyz at = {centre.x + x * distance, centre.y + y * distance, centre.z};
        pp_ray_hit hit;
        if (!pp_grid_ground_near(grid, at, reach, &hit) || !pp_is_level(hit.slope)) break;
        const double rise = sign * (hit.z - centre.z);
        centre.z = hit.z;
        if (rise < -grid->options->step) break;
        if (rise <= grid->options->step + 0.01) continue;
        found.distance[found.count] = distance - 0.5 / RAYS_PER_TILE;
        found.rise[found.count++] = rise;
        last = n;
    }
    return found;
}

/// A flight as it passes a tile's centre.
typedef struct ramp {
    /// Above the tread.
    double lift;
    double steepness, angle;
} ramp;

/// Without steepness if there is no flight that way.
static ramp ramp_along(const pp_grid *grid, pp_xyz centre, double angle)
{
    const risers up = follow(grid, centre, angle, 1);
    if (up.count == 0) return (ramp){0};
    const risers down = follow(grid, centre, angle, -1);
    if (up.count + down.count < LEAST_RISERS) return (ramp){0};
    // The floor in front of the first riser lends as much as the next tread has.
    const double tread =
        down.count > 0 ? up.distance[0] + down.distance[0] : up.distance[1] - up.distance[0];
    if (up.distance[0] > tread || tread > LONGEST_TREAD) return (ramp){0};
    return (ramp){up.rise[0] * (1 - up.distance[0] / tread), up.rise[0] / tread, angle};
}

static bool has_riser_near(const pp_grid *grid, int32_t i, int32_t j, double z)
{
    const int32_t last_i = pp_min(i + LONGEST_TREAD, grid->map->width - 1);
    const int32_t last_j = pp_min(j + LONGEST_TREAD, grid->map->height - 1);
    for (int32_t row = pp_max(j - LONGEST_TREAD, 0); row <= last_j; row++) {
        const pp_slab *slab = pp_grid_column(grid, pp_max(i - LONGEST_TREAD, 0), row).first;
        for (; slab < pp_grid_column(grid, last_i, row).end; slab++)
            if (slab->tread > z + grid->options->step &&
                slab->tread < z + riser_factor * pp_grid_riser(grid) &&
                (slab->shape == PP_SHAPE_FLIGHT || pp_is_level(slab->slope)))
                return true;
    }
    return false;
}

static void lay_on_flight(const pp_grid *grid, pp_slab *slab, int32_t i, int32_t j)
{
    if (slab->shape != PP_SHAPE_PLANE || !pp_is_level(slab->slope) ||
        !has_riser_near(grid, i, j, slab->top))
        return;
    ramp best = {0};
    for (int n = 0; n < DIRECTIONS; n++) {
        const ramp next =
            ramp_along(grid, (pp_xyz){i + 0.5, j + 0.5, slab->top}, 2 * M_PI * n / DIRECTIONS);
        if (next.steepness > best.steepness) best = next;
    }
    // The rays find a tread's length only to their spacing.
    if (best.steepness == 0 || best.steepness > grid->max_rise * (1 + 1.0 / RAYS_PER_TILE)) return;
    slab->shape = PP_SHAPE_FLIGHT;
    slab->top = slab->measured = slab->top + best.lift;
    slab->slope[0] = best.steepness * cos(best.angle);
    slab->slope[1] = best.steepness * sin(best.angle);
    pp_grid_limit_slope(grid, slab->slope);
}

void pp_grid_find_flights(pp_grid *grid)
{
    for (int32_t j = 0; j < grid->map->height; j++)
        for (int32_t i = 0; i < grid->map->width; i++) {
            const pp_slabs column = pp_grid_column(grid, i, j);
            for (pp_slab *slab = column.first; slab < column.end; slab++)
                lay_on_flight(grid, slab, i, j);
        }
}
