// The first test of a ray against a cell: which segments have an end on each side of its line.
#pragma once

#include "common/space/wall_index.h"

/// One bit for each of the first `count` segments that touches the line through `from` along `by`.
static inline uint32_t pp_straddling(const pp_bundle *bundle, int32_t count, pp_vec2 from,
                                     pp_vec2 by)
{
    uint32_t lanes = 0;
    const int64_t line = pp_cross2(by, from);
    for (int32_t lane = 0; lane < count; lane++) {
        const int64_t a = pp_cross2(by, (pp_vec2){bundle->ax[lane], bundle->ay[lane]});
        const int64_t b = pp_cross2(by, (pp_vec2){bundle->bx[lane], bundle->by[lane]});
        const bool apart = ((a > line) & (b > line)) | ((a < line) & (b < line));
        lanes |= (uint32_t)!apart << lane;
    }
    return lanes;
}

bool pp_cpu_has_avx2(void);

/// Equal to `pp_straddling`. Call it only where `pp_cpu_has_avx2`.
uint32_t pp_straddling_avx2(const pp_bundle *bundle, int32_t count, pp_vec2 from, pp_vec2 by);
