// A small game for the client's tests, on the real core.
#pragma once

#include "tests/rig/rig.h"

#include <criterion/criterion.h>

/// Destroyed after each test.
extern pp_rig *rig;

void close_course(void);

/// Team 0 starts at (5.5, 5.5) in a pen with a ramp, a ledge, mud, a pillar and a door at (4..5, 8)
/// to a closet; team 1 starts far off. `rules` adds JSON fields, each after a comma.
void open_course(const char *rules);

/// Connects a client with this round trip, and waits until it plays.
pp_rig_client *enter(pp_session_def def, int32_t round_trip_ms);

pp_session_def player_of(int32_t team);

void tell(pp_rig_client *client, pp_unit_order order);

static inline pp_session_stats stats_of(const pp_rig_client *client)
{
    return pp_session_stats_of(client->session);
}
