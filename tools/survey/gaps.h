// Ends of walls that nearly meet something, and so let shots and sight through by mistake.
#pragma once

#include "common/model/map.h"

typedef struct pp_gap {
    /// The loose end: the first or last point of a wall.
    int32_t wall, point;
    pp_vec2 at;
    /// The wall that it misses, which may be its own, or PP_NONE for the map's edge.
    int32_t other;
    /// The nearest point of that, and whether no rounding took it off the wall.
    pp_vec2 target;
    bool exact;
    /// The same gap was visited from its other side.
    bool repeated;
} pp_gap;

typedef enum pp_gap_search {
    PP_GAPS_DONE,
    /// It stopped early, since so many segments share a place that it would take minutes.
    PP_GAPS_TOO_DENSE,
    PP_GAPS_NO_MEMORY,
} pp_gap_search;

/// Visits each end that touches nothing, and is within `reach` of a wall at its own heights or of
/// the map's edge. `visit` may move that end.
pp_gap_search pp_gaps_visit(const pp_map *map, pp_fixed reach,
                            void (*visit)(const pp_gap *gap, void *context), void *context);
