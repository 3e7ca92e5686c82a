// A second form of the wall index, for CPUs with AVX2: a cell's segments, cut to the cell and
// rounded to 16 bits, in one cache line. It only tells which segments need the exact test.
#pragma once

#include "common/space/wall_index.h"

enum {
    PP_SIEVE_LANES = 7,
    /// A cell's side is 2^PP_SIEVE_BITS units. Segments are cut PP_SIEVE_RIM units outside it.
    PP_SIEVE_BITS = 14,
    PP_SIEVE_RIM = 32,
    /// Heights are in units of 2^PP_SIEVE_HEIGHT_BITS.
    PP_SIEVE_HEIGHT_BITS = 12,
    /// Set in `used` when one of the three flags is.
    PP_SIEVE_FLAGGED = 1 << PP_SIEVE_LANES,
};

/// From the cell's centre, and less than one unit off on each axis.
typedef struct pp_sieve_point {
    int16_t x, y;
} pp_sieve_point;

/// Each half is loaded as eight lanes, of which the last holds the other fields.
typedef struct pp_sieve {
    pp_sieve_point a[PP_SIEVE_LANES];
    /// A bit for each lane. A plain wall never changes, and stops all sight and every shot from
    /// `bottom` to `top`.
    uint8_t used, plain;
    bool has_next : 1, has_circles : 1, is_outside : 1;
    pp_sieve_point b[PP_SIEVE_LANES];
    int16_t bottom, top;
} pp_sieve;

_Static_assert(sizeof(pp_sieve) == 64, "a sieve is one cache line");

/// What is needed only once something has got through a sieve.
typedef struct pp_sieve_contents {
    /// Copies, so that on a large map they are fetched with the sieve and not after it.
    _Alignas(sizeof(pp_sieve)) pp_segment segments[PP_SIEVE_LANES];
    /// The sieve that holds more of the cell.
    int32_t next;
} pp_sieve_contents;

/// A ring of cells that are outside surrounds the map's.
static inline int32_t pp_sieve_of_cell(const pp_wall_index *index, int32_t x, int32_t y)
{
    return (y + 1) * (index->cells_wide + 2) + x + 1;
}

bool pp_cpu_has_avx2(void);

/// Adds sieves to a finished index, unless they would be too many. False when out of memory.
bool pp_sieves_build(pp_wall_index *index, const pp_map *map, pp_arena *arena);
