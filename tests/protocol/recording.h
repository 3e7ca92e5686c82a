// Records one client's session as the lines of a vector. docs/protocol-vectors.md has the format.
#pragma once

#include "common/base/json_writer.h"
#include "protocol/receiver.h"

typedef struct pp_recording {
    const char *scene, *map, *rules;
    pp_encoding encoding;
    int32_t ticks;
    /// One view in this many is written out.
    int32_t view_every;
    int32_t views;
    pp_json line;
} pp_recording;

/// A line is begun, given any view and then any events that its packet led to, and ended.
void pp_line_begin(pp_recording *recording, bool from_server, int64_t now_us,
                   const pp_packet *packet);
void pp_line_add_view(pp_recording *recording, const pp_view *view);
void pp_line_add_events(pp_recording *recording, bool (*next)(void *, pp_view_event *),
                        void *source);
void pp_line_end(pp_recording *recording);

/// The real core and real sessions. The scenes `lossy` and `spectator` say how the client joins.
void pp_record_match(pp_recording *recording);

/// A stream of views that no core made: `busy` has every mechanic, and `extremes` random values.
void pp_record_busy(pp_recording *recording);
void pp_record_extremes(pp_recording *recording);

/// What a later release may send.
void pp_record_later(pp_recording *recording);
