#include "common/space/level.h"

static bool can_change(const pp_wall *wall)
{
    return wall->traits.door || wall->traits.strength != PP_UNBREAKABLE;
}

static bool list_changing_walls(pp_level *level, pp_arena *arena)
{
    const pp_map *map = level->map;
    size_t count = 0;
    for (int32_t wall = 0; wall < map->wall_count; wall++) count += can_change(&map->walls[wall]);
    level->changing_walls = PP_ARENA_NEW(arena, int32_t, count);
    if (!level->changing_walls) return false;
    for (int32_t wall = 0; wall < map->wall_count; wall++)
        if (can_change(&map->walls[wall]))
            level->changing_walls[level->changing_wall_count++] = wall;
    return true;
}

bool pp_level_build(pp_level *level, const pp_map *map, const pp_rules *rules, pp_arena *arena,
                    pp_error *error)
{
    *level = (pp_level){.map = map, .rules = rules, .terrain_traits = pp_default_wall_traits()};
    if (map->terrain != PP_NONE) {
        const pp_wall_traits *material = &map->materials[map->terrain].traits;
        level->terrain_traits.surface = material->surface;
        level->terrain_traits.scatter = material->scatter;
        level->terrain_traits.speed_loss = material->speed_loss;
    }
    if (!pp_terrain_build(&level->terrain, map, arena, error)) return false;
    if (!pp_wall_index_build(&level->index, map, arena) || !list_changing_walls(level, arena) ||
        !pp_clearings_build(&level->clearings, map, &level->terrain, &level->index, arena))
        return pp_fail_memory(error);
    return true;
}
