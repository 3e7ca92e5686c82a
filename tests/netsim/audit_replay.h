// Records each seed's match, and requires the replay to verify from its start to its end.
#pragma once

#include "tests/netsim/netsim.h"
#include "tests/replays/takes.h"

/// Ready for use when zeroed.
typedef struct pp_replay_audit {
    pp_tape tape;
    /// Of the live match.
    uint32_t ticks;
    uint64_t hash;
} pp_replay_audit;

pp_netsim_observer pp_replay_audit_observer(pp_replay_audit *audit);
