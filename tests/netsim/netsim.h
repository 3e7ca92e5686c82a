// One seeded match between the real core and real client sessions, on a network that misbehaves
// and then heals.
#pragma once

#include "tests/netsim/situations.h"
#include "tests/rig/rig.h"

/// For whoever checks more of each match than the simulator does. It does nothing when zeroed.
typedef struct pp_netsim_observer {
    /// Called before the core is made. It may set the hooks of `rig->def`, which are all free.
    void (*prepare)(void *context, pp_rig *rig);
    /// Called after the core is destroyed, if all went well. False fails the seed.
    bool (*judge)(void *context, pp_error *error);
    void *context;
} pp_netsim_observer;

/// Adds what the seed reached to `reached`. False, with the first fault, if a check fails.
bool pp_netsim_run(uint64_t seed, const pp_netsim_observer *observer, pp_situations *reached,
                   pp_error *error);
