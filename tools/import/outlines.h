// Turns other tools' polylines into walls: clipped to the map, welded and without empty segments.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"
#include "common/model/map.h"

/// In tiles, anywhere.
typedef struct pp_point {
    double x, y;
} pp_point;

/// Segments, except for `welded`, which counts points that moved.
typedef struct pp_outline_tally {
    int32_t kept, outside, clipped, empty, welded;
} pp_outline_tally;

typedef struct pp_outlines {
    pp_map *map;
    pp_arena *arena;
    pp_outline_tally tally;
    /// Points this close become one.
    pp_fixed weld;
    /// The points so far, hashed by cells of that size.
    struct pp_weld_point **buckets;
    int32_t wall_capacity;
} pp_outlines;

/// `map` has its size and no walls. False when out of memory.
bool pp_outlines_begin(pp_outlines *outlines, pp_map *map, double weld, pp_arena *arena);

/// Adds a wall like `model` for each stretch of the polyline that is on the map. The second and
/// later ones have ".2" and so on after their id.
bool pp_outlines_add(pp_outlines *outlines, const pp_wall *model, const pp_point *points,
                     size_t count, pp_error *error);

/// Adds it whole, unless it is off the map. `radius` is at most PP_MAX_MAP_SIDE.
bool pp_outlines_add_circle(pp_outlines *outlines, const pp_wall *model, pp_point centre,
                            double radius, pp_error *error);

/// Once all are added: welds loose ends to the walls that they nearly meet, and to the map's edge.
bool pp_outlines_finish(pp_outlines *outlines, pp_error *error);

/// The summary's lines. The last, of what was skipped, is left open for more.
void pp_outline_tally_print(const pp_outline_tally *tally);
