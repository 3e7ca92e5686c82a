// What a minute of the standard match costs one player on the wire.
#pragma once

#include "protocol/wire.h"
#include "tests/scenes/standard.h"
#include "tests/wire/watch.h"

/// Ticks that are played before the counting starts.
enum { PP_STANDARD_WARM_UP = 120 };

typedef struct pp_standard_cost {
    double bytes_per_delta;
    /// Every view arrived right, and every event was in a delta, so that no byte goes uncounted.
    bool faithful;
    /// The workload as it turned out.
    double shots_per_second, ricochets_per_shot, seconds_per_shot;
} pp_standard_cost;

/// Each delta is against a baseline this many ticks old.
pp_standard_cost pp_standard_cost_of(pp_encoding encoding, int32_t age_ticks, pp_angle most_turn);

/// Is shown each tick, with the view that the client decoded.
typedef struct pp_standard_watcher {
    void (*see)(void *context, const pp_test_watch *watch, const pp_view *decoded);
    void *context;
} pp_standard_watcher;

pp_standard_cost pp_standard_cost_watched(pp_encoding encoding, int32_t age_ticks,
                                          pp_angle most_turn, pp_standard_watcher watcher);
