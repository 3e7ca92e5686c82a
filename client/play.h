// The part of a session that exists once it has the content: views in, inputs out.
#pragma once

#include "client/drawing.h"
#include "client/surroundings.h"

typedef struct pp_play {
    bool predicts;
    pp_receiver receiver;
    pp_clock clock;
    pp_outbox outbox;
    pp_surroundings around;
    pp_predictor predictor;
    pp_arena arena;

    /// A view has come since the last update.
    bool has_news;
    int32_t lead_ticks, lag_ticks;
    int64_t input_due_us, sent_tick;
    pp_view drawn;
} pp_play;

/// Borrows `level`. NULL when out of memory.
pp_play *pp_play_create(const pp_level *level, bool commands, bool predicts);
void pp_play_destroy(pp_play *play);

/// Begins on a connection. After an earlier one, it keeps the events and what the player holds.
void pp_play_start(pp_play *play, const pp_clock_def *clock);

pp_delta_outcome pp_play_take_delta(pp_play *play, int64_t now_us, pp_bytes delta, pp_error *error);

/// True if it has put an input in `packet`.
bool pp_play_update(pp_play *play, int64_t now_us, pp_packet *packet);

/// These need a view. They are NULL when out of memory.
const pp_scene *pp_play_scene(pp_play *play);
const pp_view *pp_play_drawn(pp_play *play);

static inline const pp_view *pp_play_view(const pp_play *play)
{
    return pp_history_newest(&play->receiver.history);
}
