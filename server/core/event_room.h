// Storage for a step's events that grows to fit the busiest tick so far.
#pragma once

#include "common/model/event.h"

/// A tick's events beyond this many are dropped and counted.
enum { PP_MAX_TICK_EVENTS = 1 << 17 };

/// Empty. Release it with `free(events.items)`.
pp_events pp_growing_events(void);
