// Tracks which of a stream's events one client has, and sends it reliably those that deltas cannot.
#pragma once

#include "protocol/stream_state.h"

typedef struct pp_herald {
    /// The client has, or is sure to get, every event up to and in this tick.
    uint32_t covered_tick;
    /// Batches are due up to and in this tick.
    bool owes;
    uint32_t owed_tick;
    /// The batch that is partly sent: where it ends, and how many of its events have gone.
    uint32_t batch_tick;
    int32_t batch_sent;
} pp_herald;

/// The client says that it has every event up to and in this tick.
void pp_herald_confirm(pp_herald *herald, uint32_t tick);

/// Whether the events since this tick are all that the client lacks, and the stream has them.
bool pp_herald_can_follow(const pp_herald *herald, const pp_stream *stream, uint32_t tick);

/// A delta for this tick has gone without events.
void pp_herald_owe(pp_herald *herald, uint32_t tick);

/// False if nothing is due.
bool pp_herald_next(pp_herald *herald, pp_stream *stream, pp_packet *packet);
