// A whole delta: a header, the player's own section, and the sections that clients share.
#pragma once

#include "protocol/delta/events.h"

enum {
    /// A baseline is named by its tick modulo this.
    PP_BASELINE_TICKS = 1024,
    /// The oldest that a baseline can be.
    PP_MAX_DELTA_AGE = PP_BASELINE_TICKS / 2 - 1,
};

typedef struct pp_delta_header {
    int32_t lead;
    /// From the baseline to the new view, or 0 for a delta against nothing.
    int32_t age_ticks;
    /// The new view's. As read, it is right only modulo PP_BASELINE_TICKS unless the age is 0.
    uint32_t tick;
    /// It holds all events since the baseline. Never so without a baseline.
    bool has_events;
    uint32_t check;
} pp_delta_header;

/// Writes every section but `own`. False if they do not fit, or when out of memory.
///
/// @param forecast  The baseline, `age_ticks` on. The events change its shots.
bool pp_delta_write_shared(pp_token_writer *out, const pp_codec *codec, pp_view *forecast,
                           int32_t age_ticks, const pp_view *target, pp_view_events events);

/// The sections go to this writer, and then to `pp_delta_finish`, which is false if they do not
/// fit.
pp_token_writer pp_delta_begin(pp_encoding encoding, const pp_delta_header *header,
                               uint8_t room[PP_MAX_MESSAGE]);
bool pp_delta_finish(pp_packet *packet, const pp_delta_header *header, pp_token_writer *body);

/// Completes a message. Of the two views it reads `own` alone. False if it does not fit.
bool pp_delta_write(pp_packet *packet, const pp_codec *codec, const pp_delta_header *header,
                    const pp_view *forecast, const pp_view *target, const pp_token_writer *shared);

/// Starts to read a delta in either encoding. Borrows `data` and `error`.
pp_token_reader pp_delta_open(const void *data, size_t size, pp_delta_header *header,
                              pp_error *error);

/// Reads the rest into `result`, and adds the events to `log`. It does not compare the check.
bool pp_delta_read(pp_token_reader *in, const pp_codec *codec, pp_view *forecast, int32_t age_ticks,
                   pp_view *result, pp_event_log *log);
