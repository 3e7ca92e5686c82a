// How close a shot came to a body that it could have hit.
#pragma once

#include "tools/replay/names.h"

/// Start with `by` and `team` set and the rest zero. Lengths are in tiles.
typedef struct pp_near_miss {
    pp_id by;
    int32_t team;

    /// PP_NO_BODY until there is one.
    pp_id body;
    pp_safe_text title;
    /// From the body's side, and from its top or, if negative, its feet.
    double beside, above;
    /// The path was nearest at its very end.
    bool fell_short;
    uint32_t tick;
} pp_near_miss;

/// Measures a straight stretch against the bodies of the replay's frame.
void pp_near_miss_measure(pp_near_miss *miss, const pp_replay *replay, pp_vec3 from, pp_vec3 to,
                          uint32_t tick);

/// One line, if there was a body.
void pp_near_miss_print(const pp_near_miss *miss, FILE *out);
