// Following a goto. The searches for it are in route_search.c.
#pragma once

#include "server/sim/workings.h"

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

/// Starts the long search for its `slot` and `from`, on its own copy of the walls.
void pp_long_search_begin(pp_world *world);

static inline pp_route *pp_route_of(const pp_world *world, const pp_body *body)
{
    return &world->routes[pp_slot_of(world, body)];
}
