#include "tools/survey/spawn_reach.h"

#include "common/space/passage.h"
#include "common/space/placement.h"
#include "common/space/search.h"

#include <string.h>

enum { ONWARDS = 1, BACKWARDS = 2 };

typedef struct flood {
    pp_mover mover;
    /// For each node, its label or 0.
    int32_t *labels;
    int32_t *queue, count;
} flood;

static void begin(flood *over, int32_t node, int32_t label)
{
    over->labels[node] = label;
    over->queue[0] = node;
    over->count = 1;
}

/// Passes the labels of the queue's nodes on, over links that can be taken in each of `ways`.
static void spread(flood *over, int ways)
{
    const pp_terrain *terrain = &over->mover.scene->level->terrain;
    for (int32_t next = 0; next < over->count; next++) {
        pp_neighbours beside = pp_neighbours_of(terrain, &terrain->solids[over->queue[next]]);
        for (const pp_solid *to; (to = pp_neighbours_next(&beside));) {
            const int32_t node = (int32_t)(to - terrain->solids);
            if (over->labels[node] || !pp_solid_is_storey(to) ||
                (ways & ONWARDS && !pp_passage_between(&over->mover, beside.centre, to)) ||
                (ways & BACKWARDS && !pp_passage_between(&over->mover, to, beside.centre)))
                continue;
            over->labels[node] = over->labels[over->queue[next]];
            over->queue[over->count++] = node;
        }
    }
}

/// A spawn in the air starts from the storey that it falls to.
static int32_t node_of(const pp_mover *mover, pp_place place)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    pp_vec3 at = pp_place_fit(mover, place).at;
    const int32_t node = pp_search_start(mover, at);
    if (node != PP_NONE) return node;
    const pp_fixed height = at.z;
    for (const pp_solid *solid = pp_column(terrain, pp_floor(at.x), pp_floor(at.y)); solid;
         solid = pp_solid_above(terrain, solid))
        if (pp_solid_is_storey(solid) && pp_solid_top(solid, place.at) <= height)
            at.z = pp_solid_top(solid, place.at);
    return pp_search_start(mover, at);
}

/// Labels each spawn's region with one more than the first spawn in it. `weights` start at zero.
static int32_t find_main_spawn(flood *over, const int32_t *nodes, int32_t count, int64_t *weights)
{
    int32_t best = 0;
    for (int32_t n = 0; n < count; n++) {
        if (nodes[n] == PP_NONE) continue;
        if (!over->labels[nodes[n]]) {
            begin(over, nodes[n], n + 1);
            spread(over, ONWARDS | BACKWARDS);
            weights[n] = over->count;
        }
        const int32_t first = over->labels[nodes[n]] - 1;
        weights[first] += (int64_t)1 << 32;
        if (weights[first] > weights[best]) best = first;
    }
    return best;
}

static bool mark_cut_off(pp_spawn_reach *reach, const flood *over, const int32_t *nodes,
                         int32_t count)
{
    bool any = false;
    for (int32_t n = 0; n < count; n++) {
        const bool joined = nodes[n] != PP_NONE && over->labels[nodes[n]] == reach->main_spawn + 1;
        reach->cut_off[n] = !joined && n != reach->main_spawn;
        any |= reach->cut_off[n];
    }
    return any;
}

bool pp_spawn_reach_find(pp_spawn_reach *reach, const pp_level *level, const pp_unit_type *type,
                         pp_arena *arena)
{
    const pp_map *map = level->map;
    const int32_t count = map->spawn_count;
    *reach = (pp_spawn_reach){.cut_off = PP_ARENA_NEW(arena, bool, count)};
    if (count < 2) return reach->cut_off != NULL;
    pp_wall_state *walls = PP_ARENA_NEW(arena, pp_wall_state, map->wall_count);
    int32_t *nodes = PP_ARENA_NEW(arena, int32_t, count);
    int64_t *weights = PP_ARENA_NEW(arena, int64_t, count);
    const pp_scene scene = {level, walls, NULL};
    flood over = {.mover = {&scene, type, PP_NONE}};
    over.labels = PP_ARENA_NEW(arena, int32_t, level->terrain.solid_count);
    over.queue = PP_ARENA_NEW(arena, int32_t, level->terrain.solid_count);
    if (arena->failed) return false;
    for (int32_t n = 0; n < map->wall_count; n++) {
        const pp_wall_traits *traits = &map->walls[n].traits;
        walls[n] = pp_wall_state_of(&map->walls[n], pp_min(traits->strength, 0), traits->door);
    }
    for (int32_t n = 0; n < count; n++) nodes[n] = node_of(&over.mover, map->spawns[n].place);
    reach->main_spawn = find_main_spawn(&over, nodes, count, weights);
    if (!mark_cut_off(reach, &over, nodes, count) || nodes[reach->main_spawn] == PP_NONE)
        return true;

    // Rooms that can only be left, by a drop, are fine if their units come down to the same ground.
    memset(over.labels, 0, sizeof *over.labels * level->terrain.solid_count);
    begin(&over, nodes[reach->main_spawn], reach->main_spawn + 1);
    spread(&over, ONWARDS);
    spread(&over, BACKWARDS);
    mark_cut_off(reach, &over, nodes, count);
    return true;
}
