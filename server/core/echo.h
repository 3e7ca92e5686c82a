// A copy of a match that is given the same inputs late, and so is the same match a while ago.
//
// Inputs are far smaller than views, and one echo serves every spectator's viewpoint.
#pragma once

#include "server/sim/world.h"

typedef struct pp_echo {
    pp_world *world;
    /// Of its last step.
    pp_events events;
    /// Inputs still to be queued before it starts, or -1 once it has stepped.
    int32_t wait_ticks;
    /// The queue lies from `head` to `tail`.
    uint8_t *bytes;
    size_t head, tail, capacity;
    pp_arena arena;
} pp_echo;

/// Copies the world as it is now. NULL when out of memory.
pp_echo *pp_echo_create(const pp_world *world, int32_t delay_ticks);
void pp_echo_destroy(pp_echo *echo);

/// Queues the original's input, and runs the one that is `delay_ticks` older. False when out of
/// memory.
bool pp_echo_follow(pp_echo *echo, const pp_input *input);
