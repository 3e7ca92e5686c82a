// Simulates a replay's inputs again, and checks every tick against what was recorded.
#pragma once

#include "server/record/replay.h"

/// Ready for use when the first two are set and the rest is zero.
typedef struct pp_rerun {
    pp_replay *replay;
    /// Of the replay's level and capacities, and new.
    pp_world *world;
    /// Loads the keyframe at tick 0, which otherwise must be that of a new world.
    bool trusts_the_start;
    /// Ticks that were simulated and found the same.
    uint32_t checked_ticks;

    pp_frame frame;
    pp_buffer rulings, orders, events, saved;
} pp_rerun;

/// Frees its working space.
void pp_rerun_free(pp_rerun *rerun);

/// Reads one step of the replay and brings the world up to it; after a seek or a gap, by loading
/// the keyframe. False at a difference, at damage, and under another simulation version. It is
/// done when the replay has stopped.
bool pp_rerun_step(pp_rerun *rerun, pp_error *error);

/// All the steps that are left.
bool pp_rerun_to_end(pp_rerun *rerun, pp_error *error);
