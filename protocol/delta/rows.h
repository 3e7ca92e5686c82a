// A table's section of a delta: what differs from the forecast, row by row.
#pragma once

#include "protocol/delta/values.h"

typedef struct pp_table_delta {
    const pp_codec *codec;
    pp_table table;
    /// The baseline, brought to the delta's tick.
    const pp_view *forecast;
    /// How far that was; 0 with no baseline.
    int32_t age_ticks;
} pp_table_delta;

void pp_rows_write(pp_token_writer *out, const pp_table_delta *delta, const pp_view *target);

/// Fills the table of `result`, which is not the forecast.
void pp_rows_read(pp_token_reader *in, const pp_table_delta *delta, pp_view *result);

/// About how many bits it takes to turn one row into another. NULL is no row.
int32_t pp_row_cost(pp_encoding encoding, const pp_table_delta *delta, const void *from,
                    const void *to);
