#include "server/referee/spawns.h"

#include "common/base/roll.h"
#include "common/space/placement.h"

enum {
    LEAST_PICKED_SPAWNS = 12,
    /// Of a map with more, a random run is weighed.
    MAX_CANDIDATES = 32,
    /// No further is any safer.
    SAFE_DISTANCE = 30 * PP_ONE,
};

/// A body that has room only where each unit of the squad has.
static pp_unit_type bulkiest_type(const pp_rules *rules)
{
    if (rules->squad_size == 0) return pp_default_unit_type();
    pp_unit_type bulkiest = rules->units[rules->squad[0]];
    for (int32_t place = 1; place < rules->squad_size; place++) {
        const pp_unit_type *type = &rules->units[rules->squad[place]];
        bulkiest.radius = pp_max(bulkiest.radius, type->radius);
        bulkiest.height = pp_max(bulkiest.height, type->height);
    }
    return bulkiest;
}

static bool pick_spawns(pp_spawns *spawns, pp_arena *arena, pp_error *error)
{
    const pp_rules *rules = spawns->fresh.level->rules;
    const pp_unit_type type = bulkiest_type(rules);
    const pp_mover mover = {&spawns->fresh, &type, PP_NONE};
    pp_place places[MAX_CANDIDATES];
    const int32_t wanted = pp_clamp(rules->teams, LEAST_PICKED_SPAWNS, MAX_CANDIDATES);
    pp_arena scratch = {0};
    const int32_t count = pp_places_far_apart(&mover, true, places, wanted, &scratch);
    pp_arena_free(&scratch);
    if (count == 0)
        return pp_fail(
            error, PP_INVALID,
            "spawns: found no floor tile with room for a unit; add floor, or give spawns");
    pp_spawn *items = count > 0 ? PP_ARENA_NEW(arena, pp_spawn, (size_t)count) : NULL;
    if (!items) return pp_fail_memory(error);
    for (int32_t n = 0; n < count; n++) items[n] = (pp_spawn){PP_NONE, places[n]};
    spawns->items = items;
    spawns->count = count;
    return true;
}

bool pp_spawns_build(pp_spawns *spawns, const pp_level *level, pp_arena *arena, pp_error *error)
{
    const pp_map *map = level->map;
    const pp_wall_state *walls = pp_wall_states_create(map, arena);
    if (!walls) return pp_fail_memory(error);
    *spawns = (pp_spawns){map->spawns, map->spawn_count, {level, walls, NULL}};
    if (!pp_level_check_places(&spawns->fresh, error)) return false;
    return spawns->count > 0 || pick_spawns(spawns, arena, error);
}

typedef struct candidates {
    const pp_spawn *items[MAX_CANDIDATES];
    int32_t count;
} candidates;

/// With `team` PP_NONE, every spawn serves.
static candidates gather(const pp_spawns *spawns, int32_t team, int32_t first)
{
    candidates found = {0};
    for (int32_t n = 0; n < spawns->count && found.count < MAX_CANDIDATES; n++) {
        const pp_spawn *spawn = &spawns->items[(first + n) % spawns->count];
        if (team == PP_NONE || spawn->team == PP_NONE || spawn->team == team)
            found.items[found.count++] = spawn;
    }
    return found;
}

static int64_t safety_of(const pp_spawn *spawn, const pp_vec2 *enemies, int32_t enemy_count)
{
    int64_t nearest = pp_square(SAFE_DISTANCE);
    for (int32_t n = 0; n < enemy_count; n++)
        nearest = pp_min64(nearest, pp_distance_squared(spawn->place.at, enemies[n]));
    return nearest;
}

const pp_spawn *pp_spawns_choose(const pp_spawns *spawns, int32_t team, const pp_vec2 *enemies,
                                 int32_t enemy_count, uint64_t roll)
{
    const int32_t first = (int32_t)pp_roll_below(roll << 32, (uint32_t)spawns->count);
    candidates all = gather(spawns, team, first);
    if (all.count == 0) all = gather(spawns, PP_NONE, first);

    int64_t safety[MAX_CANDIDATES], best = 0;
    for (int32_t n = 0; n < all.count; n++) {
        safety[n] = safety_of(all.items[n], enemies, enemy_count);
        best = pp_max64(best, safety[n]);
    }
    // Always taking the very best would tell a camper where to wait.
    uint32_t safe_count = 0;
    for (int32_t n = 0; n < all.count; n++)
        if (safety[n] >= best / 2) all.items[safe_count++] = all.items[n];
    return all.items[pp_roll_below(roll, safe_count)];
}
