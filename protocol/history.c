#include "protocol/history.h"

#include <stdlib.h>
#include <string.h>

void pp_history_free(pp_history *history)
{
    for (int32_t n = 0; n < history->capacity; n++) pp_view_free(&history->views[n]);
    free(history->views);
    *history = (pp_history){0};
}

static bool grow(pp_history *history)
{
    const int32_t more = 8, capacity = history->capacity + more;
    pp_view *views = realloc(history->views, capacity * sizeof *views);
    if (!views) return false;
    memset(views + history->capacity, 0, more * sizeof *views);
    history->views = views;
    history->capacity = capacity;
    return true;
}

bool pp_history_push(pp_history *history, pp_view *view)
{
    if (history->count == history->capacity && !grow(history)) return false;
    const pp_view spare = history->views[history->count];
    history->views[history->count++] = *view;
    *view = spare;
    return true;
}

void pp_history_drop(pp_history *history, int32_t index)
{
    pp_view *place = &history->views[index];
    const pp_view dropped = *place;
    history->count--;
    memmove(place, place + 1, (history->count - index) * sizeof *place);
    history->views[history->count] = dropped;
}

void pp_history_drop_before(pp_history *history, uint32_t tick)
{
    while (history->count > 1 && pp_ticks_after(history->views[0].tick, tick) < 0)
        pp_history_drop(history, 0);
}

const pp_view *pp_history_newest(const pp_history *history)
{
    return history->count ? &history->views[history->count - 1] : NULL;
}

const pp_view *pp_history_find(const pp_history *history, uint32_t tick)
{
    for (int32_t n = 0; n < history->count; n++)
        if (history->views[n].tick == tick) return &history->views[n];
    return NULL;
}
