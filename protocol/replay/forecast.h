// What a frame is expected to hold, so that only its surprises are written.
//
// These sums are part of the replay format. They resemble the simulation's but never call it, and
// must not follow it when it changes: a poor forecast costs bytes, and a changed one breaks files.
#pragma once

#include "protocol/replay/frame.h"

typedef struct pp_forecast {
    int32_t tick_rate;
    pp_fixed gravity;
    /// The frame before, and this one as far as the sheet at hand.
    const pp_frame *before, *now;
} pp_forecast;

/// Replaces one ordered sheet of `expected`.
void pp_forecast_sheet(const pp_forecast *from, pp_sheet sheet, pp_frame *expected);

/// The expected cells of a list's row. Each lead depends on the earlier cells of `row` alone, and
/// each other cell on the leads.
void pp_forecast_listed(const pp_forecast *from, pp_sheet sheet, int32_t index, const uint32_t *row,
                        uint32_t *expected);
