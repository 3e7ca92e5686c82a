// A replay's frames as the JSON Lines of `parapet sim`.
#pragma once

#include "common/cli/cli.h"
#include "tools/replay/names.h"

/// The kinds of line beside events.
enum { PP_LINE_STATE = PP_EVENT_KIND_COUNT, PP_LINE_END, PP_LINE_PUBLISH, PP_LINE_KIND_COUNT };

/// Ready for use when the first three are set and the rest is zero.
typedef struct pp_dump {
    pp_replay *replay;
    bool wanted[PP_LINE_KIND_COUNT];
    /// Names of units or players, or ids of bodies. None means all.
    pp_text_list units;

    /// The lines so far.
    pp_json json;
    /// Some body has answered to one of `units`.
    bool found_a_unit;
    /// Posed, where who sees whom must be worked out.
    pp_world *world;
    /// The frame's units, and the same by name.
    pp_buffer listed, sorted;
    pp_body_label label;
    /// What the frame before had published.
    pp_published printed;
    char printed_bytes[PP_MAX_PUBLISHED_BYTES];
} pp_dump;

void pp_dump_free(pp_dump *dump);

const char *pp_line_kind_name(int kind);

/// The events and the state of the replay's frame.
bool pp_dump_tick(pp_dump *dump, pp_error *error);

/// In place of that, for a keyframe or a tick that is left out.
void pp_dump_skip(pp_dump *dump);

bool pp_dump_end(pp_dump *dump, pp_error *error);
