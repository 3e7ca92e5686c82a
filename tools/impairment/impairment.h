// What a bad network does to each datagram, decided by a seed. It has no socket and no clock.
#pragma once

#include "common/base/fixed.h"

/// A perfect network when zeroed. Each time is up to 1,000 seconds.
typedef struct pp_impairment_def {
    /// A datagram takes `delay_us`, give or take up to `jitter_us`, evenly, and never less than
    /// nothing. Jitter alone keeps the order, as a queue does.
    int64_t delay_us, jitter_us;
    /// The shares of all datagrams that are lost and, of the rest, that come twice and that are
    /// held back so that later ones overtake them.
    pp_share loss, duplication, reordering;
} pp_impairment_def;

/// A datagram that is held back, or a second copy, comes this much later than it would have.
enum { PP_LEAST_HOLD_US = 20000, PP_MOST_HOLD_US = 60000 };

/// One direction of one client's traffic. Start with `seed` and `lane` set and the rest zero.
/// The fate of a lane's nth datagram does not depend on any other lane's traffic.
typedef struct pp_impairment {
    uint64_t seed;
    uint32_t lane;
    uint64_t count;
    int64_t last_arrival_us;
} pp_impairment;

typedef struct pp_fate {
    /// 0 when it is lost.
    int32_t copies;
    bool held_back;
    int64_t arrival_us[2];
} pp_fate;

/// For the next datagram, sent at `now_us`, which is not negative. `def` may change between calls.
pp_fate pp_impair(pp_impairment *impairment, const pp_impairment_def *def, int64_t now_us);
