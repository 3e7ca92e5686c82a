// Answers a player's questions about its next action from what its team knows.
#pragma once

#include "common/model/advice.h"
#include "common/model/view.h"
#include "server/sim/world.h"

/// Writes the tiles that the unit can walk to now, cheapest first, and returns how many. It uses
/// the world's working space, and changes nothing of its state.
int32_t pp_advise_reach(pp_world *world, const pp_body *unit,
                        pp_reach_tile tiles[PP_MAX_REACH_TILES]);

/// Fires the weapon in `trial`, from `pp_trial_create`, among the bodies and walls of `view`. The
/// match's world is not consulted, so nothing hidden can change the answer.
///
/// @param view  A vision's, in which `player` has a living unit in the question's place.
/// @return NULL, or the protocol's word for why there is no answer.
const char *pp_advise_chance(pp_world *trial, const pp_view *view, int32_t player,
                             const pp_chance_question *question, pp_chance *answer);
