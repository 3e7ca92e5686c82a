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

enum { PP_BUNDLE_SIZE = 8 };

/// The ends of up to eight segments of one cell, laid out to be tested together.
typedef struct pp_bundle {
    pp_fixed ax[PP_BUNDLE_SIZE], ay[PP_BUNDLE_SIZE], bx[PP_BUNDLE_SIZE], by[PP_BUNDLE_SIZE];
    /// In `pp_wall_index.segments`.
    int32_t segment[PP_BUNDLE_SIZE];
} pp_bundle;

typedef struct pp_cell {
    /// Its segments fill bundles from this one on.
    int32_t first_bundle, segment_count;
    /// A run of `pp_wall_index.circles`.
    int32_t first_circle, circle_count;
} pp_cell;

typedef struct pp_wall_index {
    /// A cell's side is 2^cell_bits in 16.16: four tiles, or more where walls are very long.
    int32_t cell_bits, cells_wide, cells_high;
    pp_cell *cells;
    pp_bundle *bundles;
    pp_segment *segments;
    int32_t segment_count;
    /// Wall indices. A filled circle is in every cell that it covers.
    int32_t *circles;
    /// Set when the CPU has it. Results are the same either way.
    bool use_avx2;
} pp_wall_index;

/// False when out of memory.
bool pp_wall_index_build(pp_wall_index *index, const pp_map *map, pp_arena *arena);
