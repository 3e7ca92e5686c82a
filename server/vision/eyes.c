#include "server/vision/eyes.h"

#include <string.h>

enum { LEAST_SIDE = 8, HINTS_PER_LIST = 1 << 2 * (PP_EYE_LIST_BITS - PP_EYE_HINT_BITS) };

/// A rank is a squared distance, cut to this, and then a slot.
static const int64_t farthest_ranked = INT64_MAX >> (PP_ID_SLOT_BITS + 2);

static void shut(pp_eye *eye)
{
    eye->plain_reach = -1;
    eye->is_open = false;
}

void pp_eyes_create(pp_eyes *eyes, const pp_world *world, pp_arena *arena)
{
    *eyes = (pp_eyes){.clearings = world->def.level->clearings};
    eyes->of_slot = PP_ARENA_NEW(arena, pp_eye, world->def.max_bodies);
    eyes->slots = PP_ARENA_NEW(arena, int16_t, world->def.max_bodies);
    for (int32_t slot = 0; eyes->of_slot && slot < world->def.max_bodies; slot++)
        shut(&eyes->of_slot[slot]);
}

static bool take_grids(pp_eyes *eyes, int32_t max_bodies, pp_arena *arena)
{
    eyes->side = LEAST_SIDE;
    while (eyes->side * eyes->side < max_bodies) eyes->side *= 2;
    eyes->firsts = PP_ARENA_NEW(arena, int16_t, eyes->side * eyes->side);
    eyes->nexts = PP_ARENA_NEW(arena, int16_t, max_bodies);
    if (eyes->firsts && eyes->nexts)
        eyes->hints = PP_ARENA_NEW(arena, pp_eye_hint, eyes->side * eyes->side * HINTS_PER_LIST);
    return eyes->hints;
}

static int16_t *list_at(const pp_eyes *eyes, int32_t x, int32_t y)
{
    return &eyes->firsts[(y & (eyes->side - 1)) * eyes->side + (x & (eyes->side - 1))];
}

static void fill_lists(pp_eyes *eyes)
{
    memset(eyes->firsts, PP_NONE, (size_t)(eyes->side * eyes->side) * sizeof *eyes->firsts);
    for (int32_t n = 0; n < eyes->count; n++) {
        const int16_t slot = eyes->slots[n];
        const pp_vec3 at = eyes->of_slot[slot].at;
        int16_t *first = list_at(eyes, at.x >> PP_EYE_LIST_BITS, at.y >> PP_EYE_LIST_BITS);
        eyes->nexts[slot] = *first;
        *first = slot;
    }
}

/// A unit still sees the tick that kills it.
static bool looks_for(const pp_world *world, const pp_body *body, int32_t team)
{
    return body->team == team && body->id != PP_NO_BODY &&
           (body->hp > 0 || body->death_tick + 1 == world->tick);
}

static void set_eye(pp_eye *eye, const pp_clearings *clearings, pp_looker looker)
{
    const pp_clearing *open = &clearings->open;
    const pp_vec3 at = pp_eye_of(&looker);
    const pp_patch spot = pp_patch_around(open, pp_plan(at), pp_plan(at), 0);
    eye->at = at;
    eye->is_open = true;
    eye->sight = looker.type->fov >= 360 * PP_ONE ? looker.type->sight : PP_NONE;
    if (eye->sight == PP_NONE || !pp_is_above_clearings(clearings, at.z) ||
        !pp_is_on_grid(open, spot))
        return;
    const int32_t reach = pp_min(eye->sight >> open->bits, PP_CLEARING_MOST_SQUARES);
    eye->left = (int16_t)spot.left;
    eye->top = (int16_t)spot.top;
    eye->right = (int16_t)spot.right;
    eye->bottom = (int16_t)spot.bottom;
    eye->plain_reach = reach * reach;
}

bool pp_eyes_gather(pp_eyes *eyes, const pp_world *world, int32_t team, pp_arena *arena)
{
    for (int32_t n = 0; n < eyes->count; n++) shut(&eyes->of_slot[eyes->slots[n]]);
    int32_t count = 0;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (!looks_for(world, body, team)) continue;
        set_eye(&eyes->of_slot[slot], &eyes->clearings, pp_body_looker(world, body));
        eyes->slots[count++] = (int16_t)slot;
    }
    eyes->count = count;
    if (count <= PP_SMALL_TEAM) return true;
    if (!eyes->hints && !take_grids(eyes, world->def.max_bodies, arena)) return false;
    fill_lists(eyes);
    return true;
}

static int64_t rank_of(const pp_eyes *eyes, int32_t slot, pp_vec2 at)
{
    const int64_t distance = pp_distance_squared(pp_plan(eyes->of_slot[slot].at), at);
    return pp_min64(distance, farthest_ranked) << PP_ID_SLOT_BITS | slot;
}

/// The least rank in the lists up to `rings` from that of `at`, or INT64_MAX.
static inline int64_t least_rank_within(const pp_eyes *eyes, pp_vec2 at, int32_t rings,
                                        bool favour_plain)
{
    const int32_t x = at.x >> PP_EYE_LIST_BITS, y = at.y >> PP_EYE_LIST_BITS;
    int64_t least = INT64_MAX;
    for (int32_t j = y - rings; j <= y + rings; j++)
        for (int32_t i = x - rings; i <= x + rings; i++)
            for (int32_t slot = *list_at(eyes, i, j); slot >= 0; slot = eyes->nexts[slot]) {
                const int64_t handicap = favour_plain && !pp_eye_sees_plainly(eyes, slot, at);
                least = pp_min64(least, rank_of(eyes, slot, at) | handicap << 61);
            }
    return least;
}

int32_t pp_nearest_eye(const pp_eyes *eyes, pp_vec2 at)
{
    for (int32_t rings = 1; rings <= 2; rings++) {
        const int64_t least = least_rank_within(eyes, at, rings, false);
        if (least >> PP_ID_SLOT_BITS < pp_square((int64_t)rings << PP_EYE_LIST_BITS))
            return pp_id_slot((pp_id)least);
    }
    int32_t nearest = 0;
    int64_t least = INT64_MAX;
    for (int32_t n = 0; n < eyes->count; n++) {
        const int64_t distance = pp_distance_squared(pp_plan(eyes->of_slot[eyes->slots[n]].at), at);
        if (distance >= least) continue;
        least = distance;
        nearest = eyes->slots[n];
    }
    return nearest;
}

int32_t pp_best_eye_nearby(const pp_eyes *eyes, pp_vec2 at)
{
    const int64_t least = least_rank_within(eyes, at, 1, true);
    return least == INT64_MAX ? PP_NONE : pp_id_slot((pp_id)least);
}
