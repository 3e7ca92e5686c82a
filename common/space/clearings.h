// Where a map has nothing but level floor. Most moves, shots and looks stay within such a place,
// and four numbers prove it. Results are the same with no clearings at all.
#pragma once

#include "common/space/terrain.h"
#include "common/space/wall_index.h"

enum {
    /// More than any rounding of a point on a path.
    PP_CLEARING_RIM = 8,
    /// So that a box never holds 2^16 squares.
    PP_CLEARING_MOST_SQUARES = 255,
};

/// A set of squares of side 2^bits. Empty when zeroed.
typedef struct pp_clearing {
    /// For each corner of the grid, how many squares above it and to its left are not in the set,
    /// modulo 2^16.
    uint16_t *gaps;
    int32_t bits, wide, high;
} pp_clearing;

typedef struct pp_clearings {
    /// The commonest height of level floor.
    pp_fixed floor;
    /// Floor of that height, with no modifier on it and no platform over it.
    pp_clearing level;
    /// The same with no wall either, not even one that is open or gone.
    pp_clearing open;
} pp_clearings;

/// False when out of memory.
bool pp_clearings_build(pp_clearings *clearings, const pp_map *map, const pp_terrain *terrain,
                        const pp_wall_index *index, pp_arena *arena);

/// True only if it holds the bounds of two points, widened by `margin` and a rim.
static inline bool pp_clearing_holds(const pp_clearing *clearing, pp_vec2 a, pp_vec2 b,
                                     pp_fixed margin)
{
    margin += PP_CLEARING_RIM;
    const int32_t left = (pp_min(a.x, b.x) - margin) >> clearing->bits;
    const int32_t top = (pp_min(a.y, b.y) - margin) >> clearing->bits;
    const int32_t right = ((pp_max(a.x, b.x) + margin) >> clearing->bits) + 1;
    const int32_t bottom = ((pp_max(a.y, b.y) + margin) >> clearing->bits) + 1;
    if ((left | top | (clearing->wide - right) | (clearing->high - bottom)) < 0 ||
        ((right - left) | (bottom - top)) > PP_CLEARING_MOST_SQUARES)
        return false;
    const uint16_t *above = clearing->gaps + top * (clearing->wide + 1);
    const uint16_t *below = clearing->gaps + bottom * (clearing->wide + 1);
    return (uint16_t)(below[right] - below[left]) == (uint16_t)(above[right] - above[left]);
}

static inline bool pp_is_above_clearings(const pp_clearings *clearings, pp_fixed z)
{
    return z > clearings->floor + PP_CLEARING_RIM;
}
