// Stands each spawn marker on the generated ground, where the simulation finds room for a body.
#include "common/space/placement.h"
#include "tools/import/mesh/grid.h"

/// In tiles, each way.
enum { MOST_MOVE = 2 };

/// The highest storey at a point that is not far above a marker's height, or else the lowest.
static const pp_solid *storey_for(const pp_terrain *terrain, pp_vec3 at)
{
    if (!pp_terrain_has_tile(terrain, pp_floor(at.x), pp_floor(at.y))) return NULL;
    const pp_solid *found = NULL;
    for (const pp_solid *solid = pp_column(terrain, pp_floor(at.x), pp_floor(at.y)); solid;
         solid = pp_solid_above(terrain, solid))
        if (pp_solid_is_storey(solid) && (!found || solid->top <= at.z + PP_ONE)) found = solid;
    return found;
}

static bool stand(const pp_mover *mover, pp_vec3 at, pp_place *place)
{
    const pp_solid *storey = storey_for(&mover->scene->level->terrain, at);
    if (!storey || storey->top > at.z + PP_ONE) return false;
    *place = (pp_place){pp_plan(at), true, pp_solid_top(storey, pp_plan(at))};
    const pp_fit fit = pp_place_fit(mover, *place);
    return fit.kind == PP_FITS && !fit.over_void;
}

static bool stand_nearby(const pp_mover *mover, pp_vec3 marker, pp_place *place)
{
    int64_t nearest = INT64_MAX;
    for (int32_t y = -MOST_MOVE; y <= MOST_MOVE; y++)
        for (int32_t x = -MOST_MOVE; x <= MOST_MOVE; x++) {
            const pp_vec2 at = {pp_tile_centre(pp_floor(marker.x) + x),
                                pp_tile_centre(pp_floor(marker.y) + y)};
            pp_place there;
            if (!stand(mover, pp_at_height(at, marker.z), &there)) continue;
            const int64_t distance =
                pp_distance_squared(at, pp_plan(marker)) + pp_square((int64_t)there.z - marker.z);
            if (distance >= nearest) continue;
            nearest = distance;
            *place = there;
        }
    return nearest != INT64_MAX;
}

static bool add_spawn(pp_grid *grid, const pp_mover *mover, const pp_object *marker)
{
    pp_map *map = grid->map;
    const pp_xyz at = marker->at;
    pp_spawn spawn = {.team = marker->team};
    bool stands = at.x >= 0 && at.y >= 0 && at.x <= map->width && at.y <= map->height &&
                  fabs(at.z) <= PP_MAX_LENGTH;
    if (stands) {
        const pp_vec3 feet = {pp_tidy_length(at.x), pp_tidy_length(at.y), pp_tidy_length(at.z)};
        const bool as_marked = stand(mover, feet, &spawn.place);
        stands = as_marked || stand_nearby(mover, feet, &spawn.place);
        grid->tally->spawns_moved += stands && !as_marked;
    }
    grid->tally->spawns_lost += !stands;
    if (!stands) return true;
    if (map->spawn_count == PP_MAX_BODIES)
        return pp_fail(grid->error, PP_OVER_LIMIT, "the spawns pass the limit of %d",
                       PP_MAX_BODIES);
    map->spawns = pp_list_extend(grid->arena, map->spawns, map->spawn_count, sizeof spawn);
    if (map->spawns) map->spawns[map->spawn_count++] = spawn;
    return map->spawns || pp_fail_memory(grid->error);
}

bool pp_grid_write_spawns(pp_grid *grid)
{
    // The level is built even without spawns: a map that it refuses must not be written.
    const pp_rules rules = pp_default_rules();
    const pp_unit_type type = pp_default_unit_type();
    pp_level level;
    if (!pp_level_build(&level, grid->map, &rules, &grid->scratch, grid->error)) return false;
    const pp_scene scene = {&level, pp_wall_states_create(grid->map, &grid->scratch), NULL};
    if (!scene.walls) return pp_fail_memory(grid->error);
    for (int32_t n = 0; n < grid->soup->object_count; n++)
        if (grid->soup->objects[n].role == PP_ROLE_SPAWN &&
            !add_spawn(grid, &(pp_mover){&scene, &type, PP_NONE}, &grid->soup->objects[n]))
            return false;
    return true;
}
