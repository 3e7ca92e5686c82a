// How `packed` spells an event's heading: a shot leaves about where its unit aims, and most walls
// run along an axis.
#pragma once

#include "protocol/delta/values.h"

/// Of `event` they use only the fields before its heading. `heading` is in the wire's units.
void pp_heading_write(pp_token_writer *out, const pp_backdrop *backdrop, const pp_view_event *event,
                      int32_t heading);
int32_t pp_heading_read(pp_token_reader *in, const pp_backdrop *backdrop,
                        const pp_view_event *event);
