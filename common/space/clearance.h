// How closely bodies fit. A body exactly as wide or tall as a gap must pass it despite rounding.
#pragma once

#include "common/base/vec.h"

enum {
    /// A moving body may sink this far into a thing before that stops it.
    PP_SLOP = 4,
    /// A body is in, on or under a thing only when it overlaps it by more than this: 0.0002 tiles.
    PP_OVERLAP = 12,
};

static inline bool pp_overlaps(pp_vec2 a, pp_vec2 b, int64_t reach)
{
    return pp_distance_squared(a, b) < pp_square(reach - PP_OVERLAP);
}
