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

/// Squares from `left` and `top` up to, but without, `right` and `bottom`.
typedef struct pp_patch {
    int32_t left, top, right, bottom;
} pp_patch;

/// The squares under the bounds of two points, widened by `margin` and a rim.
static inline pp_patch pp_patch_around(const pp_clearing *clearing, pp_vec2 a, pp_vec2 b,
                                       pp_fixed margin)
{
    margin += PP_CLEARING_RIM;
    return (pp_patch){(pp_min(a.x, b.x) - margin) >> clearing->bits,
                      (pp_min(a.y, b.y) - margin) >> clearing->bits,
                      ((pp_max(a.x, b.x) + margin) >> clearing->bits) + 1,
                      ((pp_max(a.y, b.y) + margin) >> clearing->bits) + 1};
}

static inline bool pp_is_on_grid(const pp_clearing *clearing, pp_patch patch)
{
    return (patch.left | patch.top) >= 0 && patch.right <= clearing->wide &&
           patch.bottom <= clearing->high;
}

static inline bool pp_is_countable(const pp_clearing *clearing, pp_patch patch)
{
    return pp_is_on_grid(clearing, patch) &&
           ((patch.right - patch.left) | (patch.bottom - patch.top)) <= PP_CLEARING_MOST_SQUARES;
}

/// For a patch that is countable.
static inline uint16_t pp_gaps_in(const pp_clearing *clearing, pp_patch patch)
{
    const uint32_t left = patch.left, right = patch.right, row = clearing->wide + 1;
    const uint32_t above = (uint32_t)patch.top * row, below = (uint32_t)patch.bottom * row;
    const uint16_t *gaps = clearing->gaps;
    return (uint16_t)(gaps[below + right] - gaps[below + left] - gaps[above + right] +
                      gaps[above + left]);
}

/// True only if it holds the bounds of two points, widened by `margin`.
static inline bool pp_clearing_holds(const pp_clearing *clearing, pp_vec2 a, pp_vec2 b,
                                     pp_fixed margin)
{
    const pp_patch patch = pp_patch_around(clearing, a, b, margin);
    return pp_is_countable(clearing, patch) && pp_gaps_in(clearing, patch) == 0;
}

/// True only if it holds the line. It tries the bounds of each quarter, which are far smaller.
bool pp_clearing_holds_line(const pp_clearing *clearing, pp_vec2 a, pp_vec2 b);

static inline bool pp_is_above_clearings(const pp_clearings *clearings, pp_fixed z)
{
    return z > clearings->floor + PP_CLEARING_RIM;
}
