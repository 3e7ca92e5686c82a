// What the game mode asks of a unit, from the "goals" that it publishes. See docs/modes.md.
#pragma once

#include "client/bots/mind.h"

typedef enum pp_goal_kind {
    PP_GOAL_NONE,
    PP_GOAL_REACH,
    PP_GOAL_GUARD,
    PP_GOAL_STRIKE
} pp_goal_kind;

typedef struct pp_goal {
    pp_goal_kind kind;
    /// On the map. Its height is PP_NO_BOTTOM for the lowest storey.
    pp_vec3 at;
    /// For a strike: the nearest body of the type that is to be sent there, or NULL.
    const pp_view_body *ball;
} pp_goal;

/// One that it cannot make sense of, or whose unit is out of sight, counts as none.
pp_goal pp_bot_goal(const pp_thought *thought);
