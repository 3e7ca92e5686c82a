#include "common/space/passage.h"
#include "common/space/placement.h"

/// A tile of height counts as this many on the plan, so that upper storeys get places too.
enum { HEIGHT_WEIGHT = 4 };

/// A run of the nodes in the order that they were found.
typedef struct region {
    int32_t first, count;
} region;

/// Lists, from `found` on, every node that can be reached from `start` and left again.
static int32_t flood(const pp_mover *mover, int32_t start, bool *seen, int32_t *found)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    int32_t count = 1;
    found[0] = start;
    seen[start] = true;
    for (int32_t next = 0; next < count; next++) {
        pp_neighbours beside = pp_neighbours_of(terrain, &terrain->solids[found[next]]);
        for (const pp_solid *to; (to = pp_neighbours_next(&beside));) {
            const int32_t node = (int32_t)(to - terrain->solids);
            if (seen[node] || pp_passage_between(mover, beside.centre, to) == PP_PASSAGE_NONE ||
                pp_passage_between(mover, to, beside.centre) == PP_PASSAGE_NONE)
                continue;
            seen[node] = true;
            found[count++] = node;
        }
    }
    return count;
}

static pp_place place_on(const pp_solid *storey)
{
    return (pp_place){pp_solid_centre(storey), true, storey->top};
}

static bool has_room(const pp_mover *mover, const pp_solid *solid)
{
    return pp_solid_is_storey(solid) && pp_place_fit(mover, place_on(solid)).kind == PP_FITS;
}

static region largest_region(const pp_mover *mover, bool *seen, int32_t *found)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    region largest = {0, 0};
    for (int32_t node = 0, listed = 0; node < terrain->solid_count; node++) {
        if (seen[node] || !has_room(mover, &terrain->solids[node])) continue;
        const region next = {listed, flood(mover, node, seen, found + listed)};
        if (next.count > largest.count) largest = next;
        listed += next.count;
    }
    return largest;
}

static bool is_harmful(const pp_map *map, const pp_solid *storey)
{
    return storey->modifier != PP_NONE && map->modifiers[storey->modifier].damage_per_second > 0;
}

/// Takes the node that is farthest from all those taken, again and again.
static int32_t spread_out(const pp_mover *mover, const int32_t *nodes, int32_t node_count,
                          int32_t *gaps, pp_place *places, int32_t capacity)
{
    const pp_level *level = mover->scene->level;
    const pp_solid *solids = level->terrain.solids;
    for (int32_t n = 0; n < node_count; n++)
        gaps[n] = is_harmful(level->map, &solids[nodes[n]]) ? 1 : INT32_MAX;
    int32_t count = 0;
    while (count < capacity) {
        int32_t farthest = 0;
        for (int32_t n = 1; n < node_count; n++)
            if (gaps[n] > gaps[farthest]) farthest = n;
        if (node_count == 0 || gaps[farthest] == 0) break;
        if (gaps[farthest] == 1 && count > 0 && is_harmful(level->map, &solids[nodes[farthest]]))
            break;
        const pp_solid *taken = &solids[nodes[farthest]];
        gaps[farthest] = 0;
        if (!has_room(mover, taken)) continue;
        places[count++] = place_on(taken);
        for (int32_t n = 0; n < node_count; n++) {
            const pp_solid *other = &solids[nodes[n]];
            const int64_t climb = HEIGHT_WEIGHT * ((int64_t)other->top - taken->top) / PP_ONE;
            const int64_t gap = pp_square(other->i - taken->i) + pp_square(other->j - taken->j) +
                                pp_min64(pp_square(climb), INT32_MAX / 2) + 2;
            gaps[n] = (int32_t)pp_min64(gaps[n], gap);
        }
    }
    return count;
}

int32_t pp_places_far_apart(const pp_mover *mover, bool through_doors, pp_place *places,
                            int32_t capacity, pp_arena *scratch)
{
    const pp_level *level = mover->scene->level;
    const size_t node_count = (size_t)level->terrain.solid_count;
    pp_wall_state *walls = PP_ARENA_NEW(scratch, pp_wall_state, level->map->wall_count);
    bool *seen = PP_ARENA_NEW(scratch, bool, node_count);
    int32_t *found = PP_ARENA_NEW(scratch, int32_t, node_count);
    int32_t *gaps = PP_ARENA_NEW(scratch, int32_t, node_count);
    if (!walls || !seen || !found || !gaps) return -1;
    for (int32_t n = 0; n < level->map->wall_count; n++) {
        const pp_wall_state state = mover->scene->walls[n];
        walls[n] =
            pp_wall_state_of(&level->map->walls[n], state.strength, state.open || through_doors);
    }
    const pp_scene opened = {level, walls, NULL};
    const region best = largest_region(&(pp_mover){&opened, mover->type, PP_NONE}, seen, found);
    return spread_out(mover, found + best.first, best.count, gaps, places, capacity);
}
