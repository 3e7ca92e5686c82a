// The events' section of a delta. Writing or reading an event also applies it to the backdrop.
#pragma once

#include "protocol/delta/values.h"
#include "protocol/event_log.h"

/// `tick` is the earliest that it could have: the last event's, or the one after the baseline.
/// False when out of memory.
bool pp_event_write(pp_token_writer *out, const pp_backdrop *backdrop, const pp_view_event *event,
                    uint32_t tick);

/// Adds a section's events to `log`, but for kinds and refusals from a later release.
void pp_events_read(pp_token_reader *in, const pp_backdrop *backdrop, uint32_t after_tick,
                    pp_event_log *log);
