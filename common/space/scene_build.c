// The memory that each match needs of its own.
#include "common/space/search_state.h"

/// Enough that most are empty.
enum { BUCKETS_PER_BODY = 8 };

pp_wall_state *pp_wall_states_create(const pp_map *map, pp_arena *arena)
{
    pp_wall_state *states = PP_ARENA_NEW(arena, pp_wall_state, map->wall_count);
    for (int32_t wall = 0; states && wall < map->wall_count; wall++)
        states[wall] = pp_wall_state_at_start(&map->walls[wall]);
    return states;
}

bool pp_crowd_create(pp_crowd *crowd, int32_t capacity, pp_arena *arena)
{
    _Static_assert(2 * PP_MAX_BODIES <= INT16_MAX, "buckets hold slots in 16 bits");
    int32_t side = 1;
    while (side * side < BUCKETS_PER_BODY * capacity) side *= 2;
    *crowd = (pp_crowd){.side = side, .capacity = capacity};
    crowd->members = PP_ARENA_NEW(arena, pp_crowd_member, capacity);
    crowd->buckets = PP_ARENA_NEW(arena, int16_t, side * side);
    crowd->neighbours = PP_ARENA_NEW(arena, uint8_t, side * side << 2 * (PP_BUCKET_BITS - 16));
    if (!crowd->members || !crowd->buckets || !crowd->neighbours) return false;
    for (int32_t bucket = 0; bucket < side * side; bucket++) crowd->buckets[bucket] = -1;
    return true;
}

pp_search *pp_search_create(const pp_level *level, pp_arena *arena)
{
    const size_t count = (size_t)level->terrain.solid_count;
    pp_search *search = PP_ARENA_NEW(arena, pp_search, 1);
    if (!search) return NULL;
    search->scene.level = level;
    search->labels = PP_ARENA_NEW(arena, pp_label, count);
    search->stamps = PP_ARENA_NEW(arena, uint32_t, count);
    search->nodes = PP_ARENA_NEW(arena, int32_t, count);
    return search->labels && search->stamps && search->nodes ? search : NULL;
}
