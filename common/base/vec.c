#include "common/base/vec.h"

#include "common/base/wide.h"

pp_dir3 pp_direction3(pp_vec3 v)
{
    const uint64_t bits = pp_magnitude(v.x) | pp_magnitude(v.y) | pp_magnitude(v.z);
    if (bits == 0) return v;
    // Scaled up to 31 bits first, so that the rounded length loses nothing.
    const int64_t scale = (int64_t)1 << pp_max(__builtin_clzll(bits) - 33, 0);
    const pp_vec3 large = {(pp_fixed)(v.x * scale), (pp_fixed)(v.y * scale),
                           (pp_fixed)(v.z * scale)};
    const int64_t length = pp_length3(large);
    return (pp_dir3){(int32_t)pp_div_round((int64_t)large.x * PP_UNIT, length),
                     (int32_t)pp_div_round((int64_t)large.y * PP_UNIT, length),
                     (int32_t)pp_div_round((int64_t)large.z * PP_UNIT, length)};
}

pp_vec2 pp_limit2(pp_vec2 v, pp_fixed length)
{
    if (pp_dot2(v, v) <= pp_square(length)) return v;
    return pp_along2(pp_direction2(v), length);
}
