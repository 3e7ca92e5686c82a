// The inside of a stream, for its senders.
#pragma once

#include "protocol/delta/budget.h"
#include "protocol/delta/delta.h"
#include "protocol/history.h"
#include "protocol/stream.h"

/// What one sender needs the stream to keep.
typedef struct pp_stream_claim {
    struct pp_stream_claim *next;
    bool needs_views, needs_events;
    /// Views from the one tick on, and events after the other.
    uint32_t view_tick, heard_tick;
} pp_stream_claim;

/// The shared sections of a delta for the newest view.
typedef struct pp_shared_delta {
    int32_t age_ticks;
    bool has_events, fits;
    pp_token_writer sections;
    uint8_t bytes[PP_MAX_MESSAGE];
} pp_shared_delta;

enum { PP_SHARED_DELTAS = 8 };

struct pp_stream {
    pp_codec codec;
    pp_history history;
    /// The shared part of the newest view's check.
    uint32_t check;
    /// All events after `log_tick`.
    pp_event_log log;
    uint32_t log_tick;
    pp_stream_claim *claims;

    /// Each is allocated when first needed.
    pp_shared_delta *shared[PP_SHARED_DELTAS];
    /// How many have been made for the newest view; the oldest give way.
    int32_t shared_count;

    /// Working space, for whoever is running.
    pp_view forecast, sent, whole, result;
    pp_budget_scratch choices;
};

/// The delta from a published view, or from nothing, to the newest. Made once for all who ask.
/// NULL when out of memory.
const pp_shared_delta *pp_stream_delta(pp_stream *stream, const pp_view *baseline,
                                       pp_encoding encoding, bool has_events);

/// Writes the same into `delta`, from any baseline to any view of the newest tick.
void pp_stream_write_delta(pp_stream *stream, const pp_view *baseline, const pp_view *target,
                           pp_encoding encoding, bool has_events, pp_shared_delta *delta);
