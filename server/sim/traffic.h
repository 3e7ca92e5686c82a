// What units under a goto know of each other's paths.
#pragma once

#include "server/sim/workings.h"

/// Whether another body that can block this one is striding to the node.
bool pp_node_is_claimed(const pp_world *world, const pp_body *body, int32_t node);

/// Has the search avoid the units that the body sees standing still farther off, or it would go to
/// and fro along a rank of them.
void pp_avoid_bystanders(const pp_world *world, const pp_body *body, pp_search_def *def);

/// The oldest traveller near by that is coming the other way along the body's path, or NULL.
const pp_route *pp_oncoming_route(const pp_world *world, const pp_body *body);

/// Runs the quick search from `def.from` to the nearest free node that is out of the way of
/// `oncoming`, and returns that node or PP_NONE.
int32_t pp_find_passing_place(pp_world *world, const pp_body *body, const pp_route *oncoming,
                              pp_search_def def);
