// Getting a unit to a place: goto by goto, through doors, and out of jams.
#pragma once

#include "client/bots/mind.h"

typedef enum pp_progress {
    PP_UNDER_WAY,
    PP_ARRIVED,
    /// The unit's `haunt` has been set to somewhere else.
    PP_GAVE_UP,
} pp_progress;

/// Call it in each thought; the goal may move. `approach` is as for `pp_bot_plan`.
pp_progress pp_bot_travel(pp_thought *thought, pp_vec3 goal, bool approach);

/// Call it when something else moves the unit.
static inline void pp_bot_end_trip(pp_thought *thought)
{
    thought->mind->trip.stage = PP_TRIP_NONE;
}
