#include "common/space/clearings.h"

enum { PIECES = 4 };

bool pp_clearing_holds_line(const pp_clearing *clearing, pp_vec2 a, pp_vec2 b)
{
    if (!pp_is_countable(clearing, pp_patch_around(clearing, a, b, 0))) return false;
    // It runs rightwards, so each piece's bounds are the last one's, moved. The rim covers what the
    // division drops.
    const pp_vec2 from = a.x < b.x ? a : b, to = a.x < b.x ? b : a;
    const pp_vec2 step = {(to.x - from.x) / PIECES, (to.y - from.y) / PIECES};
    pp_box box = {
        {from.x - PP_CLEARING_RIM, from.y + pp_min(step.y, 0) - PP_CLEARING_RIM},
        {from.x + step.x + PP_CLEARING_RIM, from.y + pp_max(step.y, 0) + PP_CLEARING_RIM}};
    const int32_t bits = clearing->bits;
    uint32_t gaps = 0;
#pragma GCC unroll 4
    for (int piece = 0; piece < PIECES; piece++) {
        gaps |= pp_gaps_in(clearing, (pp_patch){box.min.x >> bits, box.min.y >> bits,
                                                (box.max.x >> bits) + 1, (box.max.y >> bits) + 1});
        box = (pp_box){pp_add2(box.min, step), pp_add2(box.max, step)};
    }
    return gaps == 0;
}
