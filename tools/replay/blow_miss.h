// Why a slash or a sector swing missed. The step reports no wall that shelters a body, so the
// blow's shape is laid over the recorded bodies again.
#pragma once

#include "tools/replay/approach.h"

typedef struct pp_blow_miss {
    pp_attack *attack;
    int32_t age_ticks;
    /// Of `int32_t`: the walls destroyed since the firing, which shelter from it all the same.
    pp_buffer fallen;
    /// The last wall whose cover stopped it, or PP_NONE.
    int32_t cover;
    /// Set once it has touched a body that was sheltered.
    pp_phrase shelter;
    pp_approach nearest;
} pp_blow_miss;

/// It borrows `attack`.
void pp_blow_miss_begin(pp_blow_miss *miss, pp_attack *attack);
void pp_blow_miss_free(pp_blow_miss *miss);

/// Call for each frame of its life.
void pp_blow_miss_sweep(pp_blow_miss *miss);

pp_verdict pp_blow_miss_verdict(const pp_blow_miss *miss);
