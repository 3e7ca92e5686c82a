// Ways across a map, planned with every door taken as open, on a fixed budget of nodes.
#pragma once

#include "client/bots/mind.h"

typedef enum pp_plan_outcome {
    /// `leg` leads to the goal, or some way towards it.
    PP_PLAN_MADE,
    /// It can get no nearer. `elsewhere` can be reached, and has not been visited lately.
    PP_PLAN_NO_WAY,
    /// The unit is on no path's node.
    PP_PLAN_LOST,
} pp_plan_outcome;

typedef struct pp_way_plan {
    pp_plan_outcome outcome;
    pp_leg leg;
    pp_vec3 elsewhere;
} pp_way_plan;

/// With `approach`, a goal that cannot be reached is still worth getting near.
pp_way_plan pp_bot_plan(pp_thought *thought, pp_vec3 goal, bool approach);
