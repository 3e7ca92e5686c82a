#include "protocol/event_log.h"

#include <stdlib.h>
#include <string.h>

void pp_event_log_free(pp_event_log *log)
{
    free(log->items);
    *log = (pp_event_log){0};
}

static bool make_room(pp_event_log *log)
{
    if (log->first > log->capacity / 2) {
        log->end -= log->first;
        memmove(log->items, log->items + log->first, log->end * sizeof *log->items);
        log->first = 0;
        return true;
    }
    const int32_t capacity = pp_max(2 * log->capacity, 32);
    pp_view_event *items = realloc(log->items, capacity * sizeof *items);
    if (!items) return false;
    log->items = items;
    log->capacity = capacity;
    return true;
}

bool pp_event_log_add(pp_event_log *log, const pp_view_event *event)
{
    if (log->end == log->capacity && !make_room(log)) return false;
    log->items[log->end++] = *event;
    return true;
}

static int32_t first_after(const pp_event_log *log, uint32_t tick)
{
    int32_t low = log->first, high = log->end;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (pp_ticks_after(log->items[middle].tick, tick) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

pp_view_events pp_event_log_between(const pp_event_log *log, uint32_t after, uint32_t through)
{
    const int32_t from = first_after(log, after), to = first_after(log, through);
    return from < to ? (pp_view_events){log->items + from, to - from} : (pp_view_events){0};
}

void pp_event_log_drop_through(pp_event_log *log, uint32_t tick)
{
    log->first = first_after(log, tick);
    if (log->first == log->end) pp_event_log_clear(log);
}
