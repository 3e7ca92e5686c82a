// What each team takes the walls to be. Under fog its paths are planned on that, since the true
// walls would let a goto ask about any door on the map.
#pragma once

#include "server/sim/world.h"

/// Whether the team takes the way through the nth of the level's `changing_walls` to be clear.
bool pp_team_believes_clear(const pp_world *world, int32_t team, int32_t n);

/// Does nothing for a team or a wall that there is not, or a wall that cannot change.
void pp_team_inform(pp_world *world, int32_t team, int32_t wall, bool clear);

/// Every team takes the walls to be as the map has them.
void pp_beliefs_clear(pp_world *world);

/// The walls to plan this body's path on: its team's if a player commands it under fog, and
/// otherwise the true ones. Valid until the next call.
const pp_wall_state *pp_walls_known_to(pp_world *world, const pp_body *body);

/// The words that hold one team's beliefs.
static inline int32_t pp_belief_words(const pp_level *level)
{
    return (level->changing_wall_count + 31) / 32;
}
