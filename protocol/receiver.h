// The other end of a sender: turns deltas and batches into views, and events that come once.
#pragma once

#include "protocol/delta/delta.h"
#include "protocol/history.h"
#include "protocol/input.h"
#include "protocol/message.h"

typedef struct pp_receiver {
    pp_codec codec;
    /// The views that a delta may be made against, and at least those of the last `kept_ticks`.
    pp_history history;
    int32_t kept_ticks;
    /// What to tell the sender.
    pp_ack ack;
    /// The events that are unread, and how often some have been lost.
    pp_event_log events;
    int64_t event_count, event_gaps;

    /// A batch that has not all come.
    pp_event_log batch;
    uint32_t batch_after, batch_through;
    pp_event_log arrived;
    pp_view forecast, result;
} pp_receiver;

typedef enum pp_delta_outcome {
    PP_DELTA_APPLIED,
    /// A newer one came first, or its baseline is gone.
    PP_DELTA_STALE,
    /// It failed its check. The ack now asks for a delta against nothing.
    PP_DELTA_MISMATCH,
    /// The error says why.
    PP_DELTA_FAILED,
} pp_delta_outcome;

/// Borrows `rules`.
pp_receiver pp_receiver_of(const pp_map *map, const pp_rules *rules, int32_t kept_ticks);
void pp_receiver_free(pp_receiver *receiver);

/// For a new connection to the same stream: forgets the views and keeps the events.
void pp_receiver_restart(pp_receiver *receiver);

/// Sets `lead` if the delta is applied.
pp_delta_outcome pp_receiver_take_delta(pp_receiver *receiver, pp_bytes delta, int32_t *lead,
                                        pp_error *error);

bool pp_receiver_take_batch(pp_receiver *receiver, const pp_event_batch *batch, pp_error *error);

bool pp_receiver_next_event(pp_receiver *receiver, pp_view_event *event);
