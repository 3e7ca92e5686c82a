// Following a goto. Its searches are in route_search.c, and take turns in search_lanes.c.
#pragma once

#include "server/sim/workings.h"

/// The node that a goto names, or PP_NONE if there is no storey there.
int32_t pp_route_goal_of(const pp_world *world, const pp_order *order);

void pp_route_begin(pp_world *world, pp_body *body, const pp_order *order);

/// Drops the body's goto, if it has one, without an event.
void pp_route_end(pp_world *world, pp_body *body);

void pp_route_fail(pp_world *world, pp_body *body, pp_refusal reason);

typedef struct pp_follower {
    pp_world *world;
    pp_body *body;
} pp_follower;

/// Has no function if the body has no goto. Borrows `follower`.
pp_guide pp_route_guide(pp_follower *follower);

/// After the body has moved: looks for a way round, or gives up, if it is getting nowhere.
void pp_route_watch_progress(pp_world *world, pp_body *body, const pp_motion_report *report);

/// Starts a long search for its `slot` and `from`, on its own copy of the walls.
void pp_long_search_begin(const pp_world *world, pp_long_search *running);

/// Runs the quick search that the body has asked for. Returns the nodes that it cost.
int32_t pp_route_search_quickly(pp_world *world, pp_body *body);

/// The node that the body's next path starts from, or PP_NONE.
int32_t pp_route_start_node(const pp_world *world, const pp_body *body);

/// Sets the body walking on the path that a search has found.
void pp_route_follow(pp_world *world, pp_body *body, const pp_search *search, int32_t from,
                     int32_t to);

static inline pp_long_search *pp_lane_of(const pp_world *world, const pp_body *body)
{
    return &world->workings->long_searches[pp_max(body->team, 0) % world->workings->lane_count];
}

static inline pp_route *pp_route_of(const pp_world *world, const pp_body *body)
{
    return &world->routes[pp_slot_of(world, body)];
}
