// A queue of events in order of their ticks.
#pragma once

#include "common/model/view_event.h"

/// Empty when zeroed. It keeps its memory as it empties.
typedef struct pp_event_log {
    pp_view_event *items;
    /// The events are items[first] to items[end - 1].
    int32_t first, end, capacity;
} pp_event_log;

void pp_event_log_free(pp_event_log *log);

static inline int32_t pp_event_log_count(const pp_event_log *log)
{
    return log->end - log->first;
}

static inline void pp_event_log_clear(pp_event_log *log)
{
    log->first = log->end = 0;
}

/// False when out of memory.
bool pp_event_log_add(pp_event_log *log, const pp_view_event *event);

/// The events after one tick, up to and in another. Valid until the next is added.
pp_view_events pp_event_log_between(const pp_event_log *log, uint32_t after, uint32_t through);

void pp_event_log_drop_through(pp_event_log *log, uint32_t tick);
