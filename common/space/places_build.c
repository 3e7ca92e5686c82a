#include "common/space/passage.h"
#include "common/space/placement.h"

/// A tile of height counts as this many on the plan, so that upper storeys get places too.
enum { HEIGHT_WEIGHT = 4 };

/// The search stops after this much work, which takes a few seconds. Looking at a wall or a
/// platform is one unit, and so is looking at so many tiles under a wide body.
enum { MOST_WORK = 1 << 24, TILES_PER_WORK = 32 };

typedef struct survey {
    const pp_mover *mover;
    bool *seen;
    int64_t work;
} survey;

/// A run of the nodes in the order that they were found.
typedef struct region {
    int32_t first, count;
} region;

/// Counts the work of trying the body on a storey. False once too much has been done.
static bool may_try(survey *self, const pp_solid *storey)
{
    const pp_level *level = self->mover->scene->level;
    const pp_wall_index *index = &level->index;
    const int32_t *platforms =
        &level->terrain.platforms_from[storey->j * level->terrain.width + storey->i];
    const pp_vec2 at = pp_solid_centre(storey);
    const pp_cell *cell =
        &index->cells[(at.y >> index->cell_bits) * index->cells_wide + (at.x >> index->cell_bits)];
    self->work += cell->segment_count + cell->circle_count + platforms[1] - platforms[0] +
                  pp_square(2 * self->mover->type->radius / PP_ONE) / TILES_PER_WORK;
    return self->work <= MOST_WORK;
}

/// Lists, from `found` on, every node that can be reached from `start` and left again.
static int32_t flood(survey *self, int32_t start, int32_t *found)
{
    const pp_mover *mover = self->mover;
    bool *seen = self->seen;
    const pp_terrain *terrain = &mover->scene->level->terrain;
    int32_t count = 1;
    found[0] = start;
    seen[start] = true;
    for (int32_t next = 0; next < count && may_try(self, &terrain->solids[found[next]]); next++) {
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

/// So near that the body cannot fit, which is slow to find out for a wide one.
static bool is_by_the_edge(const pp_mover *mover, const pp_solid *solid)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    const int32_t tiles = pp_min(pp_min(solid->i + 1, terrain->width - solid->i),
                                 pp_min(solid->j + 1, terrain->height - solid->j));
    return tiles * PP_ONE < mover->type->radius;
}

static region largest_region(survey *self, int32_t *found)
{
    const pp_terrain *terrain = &self->mover->scene->level->terrain;
    region largest = {0, 0};
    for (int32_t node = 0, listed = 0; node < terrain->solid_count; node++) {
        const pp_solid *solid = &terrain->solids[node];
        if (self->seen[node] || !pp_solid_is_storey(solid) || is_by_the_edge(self->mover, solid))
            continue;
        if (!may_try(self, solid)) break;
        if (!has_room(self->mover, solid)) continue;
        const region next = {listed, flood(self, node, found + listed)};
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
    const pp_mover walker = {&opened, mover->type, PP_NONE};
    const region best = largest_region(&(survey){&walker, seen, 0}, found);
    return spread_out(mover, found + best.first, best.count, gaps, places, capacity);
}
