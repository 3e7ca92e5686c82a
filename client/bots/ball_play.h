// Getting to a ball and sending it somewhere, on foot or by pushing off walls.
#pragma once

#include "client/bots/goals.h"

/// False, having done nothing, if there is no ball to go after or nothing to swing at it.
bool pp_bot_play_ball(pp_thought *thought, const pp_goal *goal);
