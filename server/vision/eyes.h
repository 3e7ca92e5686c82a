// Where a team's units look from, laid out so that one with a plain view of a point is soon found.
// Which unit that is never shows in a view.
#pragma once

#include "server/sim/world.h"

typedef struct pp_eye {
    pp_vec3 at;
    /// How far it sees, or PP_NONE unless it sees all round.
    pp_fixed sight;
    /// On the grid of the open clearing: where it is, and the square of how far it sees across
    /// that, which is negative if it does not.
    int16_t left, top, right, bottom;
    int32_t plain_reach;
    /// The slot has a unit of the team that can look.
    bool is_open;
} pp_eye;

/// Who last saw into a small square of the map.
typedef struct pp_eye_hint {
    int16_t slot;
    /// When a better one was last looked for, modulo 2^16.
    uint16_t tick;
} pp_eye_hint;

typedef struct pp_eyes {
    /// A copy of the level's, to save a step at each look.
    pp_clearings clearings;
    /// By slot.
    pp_eye *of_slot;
    /// Of the units that can look, in rising order.
    int16_t *slots;
    int32_t count;
    /// The rest is for a large team. Both grids wrap round: one of `side` squared lists of slots,
    /// and a finer one of hints.
    int16_t *firsts, *nexts;
    pp_eye_hint *hints;
    int32_t side;
} pp_eyes;

enum {
    PP_SMALL_TEAM = 32,
    /// A list is for a square of 8 tiles, and a hint for one of 2.
    PP_EYE_LIST_BITS = 19,
    PP_EYE_HINT_BITS = 17,
};

void pp_eyes_create(pp_eyes *eyes, const pp_world *world, pp_arena *arena);

/// False when out of memory, which it takes only as the team first grows large.
bool pp_eyes_gather(pp_eyes *eyes, const pp_world *world, int32_t team, pp_arena *arena);

/// True only if the slot's unit is the team's, and sees whatever is above the floor at `at`.
__attribute__((always_inline)) static inline bool pp_eye_sees_plainly(const pp_eyes *eyes,
                                                                      int32_t slot, pp_vec2 at)
{
    const pp_eye *eye = &eyes->of_slot[slot];
    const pp_clearing *open = &eyes->clearings.open;
    const pp_patch spot = pp_patch_around(open, at, at, 0);
    if (!pp_is_on_grid(open, spot)) return false;
    const pp_patch both = {pp_min(spot.left, eye->left), pp_min(spot.top, eye->top),
                           pp_max(spot.right, eye->right), pp_max(spot.bottom, eye->bottom)};
    const int32_t wide = both.right - both.left, high = both.bottom - both.top;
    return wide * wide + high * high <= eye->plain_reach && pp_gaps_in(open, both) == 0;
}

/// This and the next two are for a large team.
static inline pp_eye_hint *pp_eye_hint_at(const pp_eyes *eyes, pp_vec2 at)
{
    const int32_t side = eyes->side << (PP_EYE_LIST_BITS - PP_EYE_HINT_BITS);
    return &eyes->hints[(at.y >> PP_EYE_HINT_BITS & (side - 1)) * side +
                        (at.x >> PP_EYE_HINT_BITS & (side - 1))];
}

/// Of two as near, the lower slot.
int32_t pp_nearest_eye(const pp_eyes *eyes, pp_vec2 at);

/// Among those within a few tiles: the nearest that sees plainly, or else the nearest, or PP_NONE.
int32_t pp_best_eye_nearby(const pp_eyes *eyes, pp_vec2 at);

/// For something that `last` saw: the likeliest to see it now, if that has a plain view of it.
__attribute__((always_inline)) static inline int32_t pp_plain_spotter(const pp_eyes *eyes,
                                                                      pp_vec3 at, int32_t last)
{
    if (last == PP_NONE || !pp_is_above_clearings(&eyes->clearings, at.z)) return PP_NONE;
    const int32_t likeliest =
        eyes->count > PP_SMALL_TEAM ? pp_eye_hint_at(eyes, pp_plan(at))->slot : last;
    return pp_eye_sees_plainly(eyes, likeliest, pp_plan(at)) ? likeliest : PP_NONE;
}
