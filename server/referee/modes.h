// What sets the built-in modes apart. docs/modes.md has their rules.
#pragma once

#include "server/referee/docket.h"

static inline bool pp_has_passed(const pp_world *world, uint32_t since_tick, int64_t duration_us)
{
    return world->tick - since_tick >= pp_ticks_of(duration_us, world->rules->tick_rate);
}

/// Whether the dead come back within a round, and whether a newcomer's squad may enter it now.
bool pp_mode_respawns(const pp_docket *docket);
bool pp_mode_admits(const pp_docket *docket);

// For these, `tally` is working space with a number for each team.

/// Gives the points for the last tick's kills.
void pp_mode_score(pp_docket *docket, int32_t *tally);

/// Ends the round if it has been won, or has run out of time.
void pp_mode_judge(pp_docket *docket, int32_t *tally);
