// One direction of a link in memory.
#pragma once

#include "protocol/wire.h"
#include "tests/support/random.h"

/// Perfect when zeroed. Reliable packets arrive once and in order: a loss costs them a resend.
typedef struct pp_lane {
    /// Jitter adds up to that much, and so reorders unreliable packets.
    int32_t delay_us, jitter_us;
    int32_t loss_percent, duplicate_percent;
    pp_random random;

    /// In order of arrival.
    struct pp_parcel *parcels;
    int32_t parcel_count;
    int64_t last_reliable_us;
    size_t reliable_bytes;
} pp_lane;

void pp_lane_send(pp_lane *lane, int64_t now_us, bool reliable, const void *bytes, size_t size);

/// Takes the next packet that has arrived.
bool pp_lane_receive(pp_lane *lane, int64_t now_us, pp_packet *packet);

/// Loses all that is on its way.
void pp_lane_clear(pp_lane *lane);
