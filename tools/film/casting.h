// Shows each unit of a scenario as a player, which is how a page comes to know its name.
#pragma once

#include "server/record/replay.h"

/// Ready for use when zeroed.
typedef struct pp_casting {
    int32_t kills[PP_MAX_PLAYERS], deaths[PP_MAX_PLAYERS];
} pp_casting;

/// Call for each frame, with the world and the events posed from it. It leaves a hosted match
/// alone.
void pp_casting_apply(pp_casting *casting, const pp_replay *replay, pp_world *world,
                      pp_events *events);
