// What a client is told on the reliable channel as it changes: published state, and its weapons.
#pragma once

#include "server/sim/world.h"

typedef struct pp_connection pp_connection;

/// What one connection has been told. Nothing, when zeroed; it takes memory only when it must.
typedef struct pp_briefing {
    pp_published published;
    /// It has all that it may know of this world at this revision.
    const pp_world *source;
    uint32_t revision;
    /// By place in the squad. NULL while each has had only its type's.
    pp_arms *arms;
} pp_briefing;

/// Sends what has changed. What a full link or a lack of memory holds up goes in a later call.
void pp_connection_brief(pp_connection *connection);

void pp_briefing_free(pp_briefing *briefing);
