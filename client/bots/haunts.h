// Where a unit goes when it knows of no enemy.
#pragma once

#include "client/bots/mind.h"

/// An enemy spawn, the middle of the map or somewhere nearby, preferably one long unvisited.
pp_vec3 pp_bot_choose_haunt(pp_thought *thought);

static inline pp_vec3 pp_place_on(const pp_solid *solid)
{
    return pp_at_height(pp_solid_centre(solid), solid->top);
}
