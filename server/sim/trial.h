// Fires one weapon many times with the step's own code, to see how often it hits.
//
// A trial has a world to itself, which holds only what its caller puts there and is never stepped.
#pragma once

#include "server/sim/world.h"

typedef struct pp_trial_result {
    /// Firings, and those in which at least one copy hit the target.
    int32_t samples, hits;
    /// To the target, in all.
    int64_t damage;
} pp_trial_result;

/// With room for the bodies of `like`, and nothing else of it. NULL when out of memory.
pp_world *pp_trial_create(const pp_world_def *like, pp_arena *arena);

/// Removes every body, puts the walls as the map has them and starts the rolls again.
void pp_trial_clear(pp_world *trial);

/// There must be room.
pp_body *pp_trial_place(pp_world *trial, int32_t type, int32_t team, pp_vec3 at, bool grounded);

/// Fires along the shooter's aim and pitch: once if nothing is left to chance, and otherwise until
/// a fixed amount of work is done.
pp_trial_result pp_trial_fire(pp_world *trial, pp_body *shooter, int32_t weapon, pp_id target);
