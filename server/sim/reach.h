// Where a unit can walk with the movement points that it has, for all that its team knows. A goto
// and a client's question are both answered from here, so they agree.
#pragma once

#include "common/model/advice.h"
#include "server/sim/world.h"

/// The first `count` nodes that `search` visited: cheapest first, from the unit's own.
typedef struct pp_reach {
    const pp_search *search;
    int32_t count;
} pp_reach;

/// Uses the world's working space, so the result lasts until its next step or survey. It changes
/// nothing of the state.
pp_reach pp_reach_survey(pp_world *world, const pp_body *body);

bool pp_reach_includes(const pp_reach *reach, int32_t node);

/// Why a node, or PP_NONE, is out of reach. It spoils the last survey.
pp_refusal pp_reach_explain(pp_world *world, const pp_body *body, int32_t node);
