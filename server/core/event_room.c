#include "server/core/event_room.h"

#include <stdlib.h>

static void grow(pp_events *events, void *context)
{
    (void)context;
    const int32_t capacity = pp_max(32, 2 * events->capacity);
    if (capacity > PP_MAX_TICK_EVENTS) return;
    pp_event *items = realloc(events->items, (size_t)capacity * sizeof *items);
    if (!items) return;
    events->items = items;
    events->capacity = capacity;
}

pp_events pp_growing_events(void)
{
    return (pp_events){.make_room = grow};
}
