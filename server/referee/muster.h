// Puts bodies down for the referee, each with room beside those put down in the same tick.
#pragma once

#include "server/referee/referee.h"

typedef struct pp_muster {
    const pp_world *world;
    const pp_spawns *spawns;
    pp_rulings *rulings;
    /// The coming step clears the world first.
    bool new_round;

    /// The bodies as they will stand, and their teams. Filled when first needed in a tick.
    pp_crowd crowd;
    int32_t *teams;
    int32_t standing;
    bool surveyed;
    int32_t free_slots;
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

/// Puts down the unit that `spawn` describes, in place of `corpse` unless that is PP_NO_BODY.
/// False, with no ruling, when there is no room.
bool pp_muster_unit(pp_muster *muster, pp_ruling spawn, pp_id corpse);
