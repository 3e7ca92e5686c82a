#include "common/space/terrain.h"

const pp_solid *pp_terrain_storey(const pp_terrain *terrain, int32_t i, int32_t j, pp_fixed z)
{
    if (!pp_terrain_has_tile(terrain, i, j)) return NULL;
    const pp_solid *nearest = NULL;
    for (const pp_solid *solid = pp_column(terrain, i, j); solid;
         solid = pp_solid_above(terrain, solid)) {
        if (!pp_solid_is_storey(solid)) continue;
        if (!nearest || pp_abs64((int64_t)solid->top - z) < pp_abs64((int64_t)nearest->top - z))
            nearest = solid;
    }
    return nearest;
}

const pp_solid *pp_terrain_under(const pp_terrain *terrain, pp_vec3 feet)
{
    const int32_t i = pp_floor(feet.x), j = pp_floor(feet.y);
    if (!pp_terrain_has_tile(terrain, i, j)) return NULL;
    const pp_solid *under = NULL;
    for (const pp_solid *solid = pp_column(terrain, i, j); solid;
         solid = pp_solid_above(terrain, solid))
        if (pp_abs64((int64_t)pp_solid_top(solid, pp_plan(feet)) - feet.z) <= PP_SEAM)
            under = solid;
    return under;
}
