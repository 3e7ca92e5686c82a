// Puts bodies down for the referee, each with room beside those put down in the same tick.
#pragma once

#include "server/referee/docket.h"

typedef struct pp_muster {
    const pp_world *world;
    const pp_spawns *spawns;
    pp_rulings *rulings;
    /// The coming step clears the world first.
    bool new_round;

    /// By slot, the bodies as the first `foreseen` rulings will leave them. Filled when first
    /// needed in a tick.
    pp_crowd crowd;
    struct pp_berth *berths;
    int32_t foreseen;
    bool surveyed;
    /// Slots from `extent` on have never been filled, and none below `first_free` is empty.
    int32_t extent, first_free;
    pp_vec2 *enemies;
    /// A squad that is put down in one tick shares a spawn.
    int32_t last_player;
    const pp_spawn *last_spawn;
} pp_muster;

/// False when out of memory.
bool pp_muster_create(pp_muster *muster, const pp_world *world, const pp_spawns *spawns,
                      pp_arena *arena);

void pp_muster_begin(pp_muster *muster, pp_rulings *rulings, bool new_round);

void pp_muster_props(pp_muster *muster);

/// Puts down the unit that `spawn` describes, in place of `corpse` unless that is PP_NO_BODY:
/// near `place` or, if that is NULL or has no room, at a spawn. False, with no ruling, when there
/// is no room there either.
bool pp_muster_unit(pp_muster *muster, pp_ruling spawn, pp_id corpse, const pp_place *place);

/// Puts down a body near `place` or, if that is NULL, at a spawn. There must be a slot for it.
bool pp_muster_extra(pp_muster *muster, pp_ruling spawn, const pp_place *place);

/// True, with no ruling, for a body that will be dead or gone. False when there is no room.
bool pp_muster_move(pp_muster *muster, pp_id body, pp_place place);

/// The id that a spawn would get if it were the next ruling, or PP_NO_BODY if the world is full.
pp_id pp_muster_next_id(pp_muster *muster);
