// Chooses how much of a view that is too large for one message a client gets this time.
//
// What is nearest the player's units comes first, with up to three eighths of the room. What the
// last delta had is repeated until it is acknowledged, or the client would see it undone. The rest
// goes round all other rows in turn, so that each is brought up to date in the end.
#pragma once

#include "protocol/delta/rows.h"

/// What a client's budget remembers from one delta to the next. Ready when zeroed.
typedef struct pp_budget {
    /// Where its units were last.
    pp_vec2 focus[PP_MAX_SQUAD];
    int32_t focus_count;
    /// Whose turn is next.
    int32_t turn;
} pp_budget;

/// Working space that any number of budgets can share. Ready when zeroed.
typedef struct pp_budget_scratch {
    struct pp_choice *choices;
    int32_t *by_rank;
    int32_t count, capacity;
} pp_budget_scratch;

/// All views are of the same tick, with the client's own rows alone.
typedef struct pp_budget_task {
    const pp_codec *codec;
    pp_encoding encoding;
    int32_t age_ticks, room_bits;
    /// Forecasts from the baseline and from the view last sent, and the whole view.
    const pp_view *forecast, *sent, *whole;
} pp_budget_task;

void pp_budget_scratch_free(pp_budget_scratch *scratch);

/// Fills `result` with a view that takes about `room_bits`. False when out of memory.
bool pp_budget_choose(pp_budget *budget, const pp_budget_task *task, pp_budget_scratch *scratch,
                      pp_view *result);
