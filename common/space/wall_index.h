// A uniform grid of cells, each listing the walls that pass through it.
#pragma once

#include "common/base/arena.h"
#include "common/model/map.h"
#include "common/space/box.h"

/// One straight piece of a polyline, never of zero length.
typedef struct pp_segment {
    pp_vec2 a, b;
    /// From `a` to `b`.
    pp_dir2 direction;
    int32_t wall;
} pp_segment;

static inline pp_segment pp_segment_between(pp_vec2 a, pp_vec2 b, int32_t wall)
{
    return (pp_segment){a, b, pp_direction2(pp_sub2(b, a)), wall};
}

/// A cell's side is 2^PP_CELL_BITS in 16.16, or four tiles.
enum { PP_CELL_BITS = 18 };

/// A run of `pp_wall_index.listed`: its segments, and then its circles.
typedef struct pp_cell {
    int32_t first, segment_count, circle_count;
} pp_cell;

typedef struct pp_wall_index {
    /// PP_CELL_BITS, or more where walls are very long.
    int32_t cell_bits, cells_wide, cells_high;
    pp_cell *cells;
    /// Indices in `segments`, and of walls that are circles. A filled circle is in every cell that
    /// it covers.
    int32_t *listed;
    pp_segment *segments;
    int32_t segment_count;
    /// NULL without AVX2, and for the densest maps. Results are the same either way.
    struct pp_sieve *sieves;
    struct pp_sieve_contents *sieve_contents;
} pp_wall_index;

/// False when out of memory.
bool pp_wall_index_build(pp_wall_index *index, const pp_map *map, pp_arena *arena);

/// Calls `visit`, perhaps more than once, for each square of side 2^bits that a wall passes through
/// or near. Gives up and returns false after a few million.
bool pp_wall_squares_visit(const pp_wall_index *index, const pp_map *map, int32_t bits,
                           void (*visit)(void *context, int32_t x, int32_t y), void *context);
