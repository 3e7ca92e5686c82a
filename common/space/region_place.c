#include "common/model/region.h"
#include "common/space/placement.h"

const pp_solid *pp_region_storey(const pp_terrain *terrain, const pp_region *region)
{
    const pp_vec2 at = pp_region_middle(region);
    if (!pp_terrain_has_tile(terrain, pp_floor(at.x), pp_floor(at.y))) return NULL;
    for (const pp_solid *solid = pp_column(terrain, pp_floor(at.x), pp_floor(at.y)); solid;
         solid = pp_solid_above(terrain, solid))
        if (pp_solid_is_storey(solid) &&
            pp_region_holds(region, pp_at_height(at, pp_solid_top(solid, at))))
            return solid;
    return NULL;
}

pp_place pp_region_place(const pp_terrain *terrain, const pp_region *region)
{
    const pp_vec2 at = pp_region_middle(region);
    const pp_solid *storey =
        region->bottom != PP_NO_BOTTOM ? pp_region_storey(terrain, region) : NULL;
    return (pp_place){at, storey != NULL, storey ? pp_solid_top(storey, at) : 0};
}
