// Where bodies were, for judging an attack as its player saw it.
#pragma once

#include "server/sim/workings.h"

/// A new body has always been where it is.
void pp_history_begin(pp_world *world, const pp_body *body);

/// Where the body ended the tick `ticks_ago` before this one, from 1 to `history_ticks`.
static inline pp_vec3 *pp_history_entry(const pp_world *world, int32_t slot, int32_t ticks_ago)
{
    const pp_workings *workings = world->workings;
    const uint32_t length = (uint32_t)workings->history_ticks;
    return &workings->history[slot * length + (world->tick % length + length - ticks_ago) % length];
}

/// Visits the living bodies that a shot may hit near a box, as they were `rewind_ticks` ago.
typedef struct pp_targets {
    const pp_world *world;
    pp_crowd_query near;
    const pp_attacker *by;
    int32_t rewind_ticks;
    bool spares_attacker;
} pp_targets;

pp_targets pp_targets_near(pp_world *world, const pp_attacker *by, int32_t rewind_ticks,
                           pp_box box);

/// The next one's slot, in no dependable order, or PP_NONE.
int32_t pp_targets_next(pp_targets *targets, pp_cylinder *shape);

pp_cylinder pp_past_shape(const pp_world *world, int32_t slot, int32_t rewind_ticks);
