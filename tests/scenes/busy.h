// A match that uses every mechanic, driven by a seed.
#pragma once

#include "tests/scenes/stage.h"

/// An open stage. Its map, rules and capacities depend on the arguments alone.
pp_stage *pp_busy_create(uint64_t seed, pp_movement movement);

/// Without the kinds of weapon added since its results were pinned. So a new kind needs no new
/// simulation version, which would stop every saved match from resuming.
pp_stage *pp_busy_create_as_pinned(uint64_t seed, pp_movement movement);

/// The same match in turns, with its overwatch, timer and lobby.
pp_stage *pp_busy_create_in_turns(uint64_t seed, pp_movement movement, pp_turn_order order);

/// Takes one step. The input depends on the world alone, so a loaded world goes on as its original.
void pp_busy_step(pp_stage *stage);
