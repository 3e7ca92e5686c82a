// A sender and a receiver with a bad network between them, for tests of the delta codec.
#pragma once

#include "protocol/receiver.h"
#include "protocol/sender.h"
#include "tests/support/random.h"

enum { PP_WIRE_MAX_DELAY = 63 };

/// What was sent in one tick.
typedef struct pp_test_flight {
    bool has_delta, has_ack;
    pp_packet delta;
    /// What the sender said that the delta gives.
    pp_view view;
    pp_packet *batches;
    int32_t batch_count;
    pp_ack ack;
} pp_test_flight;

typedef struct pp_test_wire {
    /// May be changed between ticks. The delay is all on the way back.
    int32_t loss_percent, delay_ticks;
    /// How far the reliable channel runs behind, as it does after a loss. Set before the first
    /// tick.
    int32_t batch_delay_ticks;
    pp_random random;
    pp_sender *sender;
    pp_receiver receiver;
    pp_test_flight flights[PP_WIRE_MAX_DELAY + 1];
    uint32_t now;

    /// The last tick's.
    const pp_test_flight *sent;
    bool applied;
    int64_t deltas, delta_bytes, batches;
    /// Set by the first message that is refused or that gives another view than the sender's.
    pp_error fault;
} pp_test_wire;

/// With no loss, and a baseline 6 ticks old. Aborts when out of memory.
pp_test_wire *pp_test_wire_create(pp_stream *stream, const pp_map *map, const pp_rules *rules,
                                  int32_t player, pp_encoding encoding);
void pp_test_wire_destroy(pp_test_wire *wire);

/// Sends the stream's last view. False after a fault.
bool pp_test_wire_tick(pp_test_wire *wire);

static inline const pp_view *pp_test_wire_view(const pp_test_wire *wire)
{
    return pp_history_newest(&wire->receiver.history);
}
