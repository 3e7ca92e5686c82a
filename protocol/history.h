// Recent views, oldest first. Those that are dropped lend their memory to later ones.
#pragma once

#include "common/model/view.h"

/// Empty when zeroed. Pointers to its views are valid until it next changes.
typedef struct pp_history {
    pp_view *views;
    int32_t count, capacity;
} pp_history;

/// How long both ends keep a view that might serve as a baseline.
static inline int32_t pp_history_ticks(const pp_rules *rules)
{
    return 2 * rules->tick_rate;
}

void pp_history_free(pp_history *history);

/// Makes `view` the newest, and gives the caller a spare one in exchange. False when out of memory.
bool pp_history_push(pp_history *history, pp_view *view);

void pp_history_drop(pp_history *history, int32_t index);

/// Drops the views before this tick, but never the newest.
void pp_history_drop_before(pp_history *history, uint32_t tick);

/// Each is NULL if there is none.
const pp_view *pp_history_newest(const pp_history *history);
const pp_view *pp_history_find(const pp_history *history, uint32_t tick);
