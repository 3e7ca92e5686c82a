// Free fall, shared by movement and by whatever predicts it.
#pragma once

#include "common/base/fixed.h"

/// Nothing rises or falls faster, in tiles per second.
enum { PP_TERMINAL_SPEED = 30000 * PP_ONE };

/// One tick under gravity: updates the upward speed and returns the change in height. The mean of
/// the two speeds keeps it on the parabola at any tick rate.
static inline pp_fixed pp_fall(pp_fixed *rise, pp_fixed gravity, int32_t tick_rate)
{
    const int64_t before = *rise;
    *rise = (pp_fixed)pp_max64(before - pp_div_round(gravity, tick_rate), -PP_TERMINAL_SPEED);
    return (pp_fixed)pp_div_round(before + *rise, 2 * (int64_t)tick_rate);
}
