// A body in the air. Its tick is a rise, then the move on the plan, then a fall, so that it clears
// at any tick rate whatever the top of its jump clears.
#pragma once

#include "common/space/stance.h"

/// False if the body cannot jump at all.
bool pp_take_off(const pp_mover *mover, pp_motion *motion);

/// How high its jump goes under these rules.
static inline pp_fixed pp_jump_height(const pp_unit_type *type, const pp_rules *rules)
{
    return type->jump_curve == PP_JUMP_EASE || rules->gravity > 0 ? type->jump : 0;
}

/// Lifts it to the highest point of this tick. Returns how far it then has to fall.
int64_t pp_flight_rise(const pp_mover *mover, pp_motion *motion);

/// Returns whether it landed.
bool pp_flight_fall(const pp_mover *mover, pp_motion *motion, int64_t drop);
