// Where a team's units look from, laid out so that one with a plain view of a point is soon found.
// Which unit that is never shows in a view.
#pragma once

#include "server/sim/world.h"

typedef struct pp_eye {
    pp_vec2 at;
    /// The square of how far it sees every way across a clearing. Negative if it does not.
    int64_t reach;
} pp_eye;

/// Who last saw into a small square of the map.
typedef struct pp_eye_hint {
    int16_t slot;
    /// When a better one was last looked for, modulo 2^16.
    uint16_t tick;
} pp_eye_hint;

typedef struct pp_eyes {
    const pp_clearings *clearings;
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

/// A unit still sees the tick that kills it.
static inline bool pp_looks_for(const pp_world *world, const pp_body *body, int32_t team)
{
    return body->team == team && body->id != PP_NO_BODY &&
           (body->hp > 0 || body->death_tick + 1 == world->tick);
}

/// True only if the slot's unit is the team's, and sees whatever is above the floor at `at`.
static inline bool pp_eye_sees_plainly(const pp_eyes *eyes, int32_t slot, pp_vec2 at)
{
    const pp_eye *eye = &eyes->of_slot[slot];
    return pp_distance_squared(eye->at, at) <= eye->reach &&
           pp_clearing_holds(&eyes->clearings->open, eye->at, at, 0);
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
