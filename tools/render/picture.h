// A map from above, as SVG with a legend.
#pragma once

#include "tools/render/shot.h"
#include "tools/route.h"

#include <stdio.h>

typedef struct pp_picture {
    const pp_scene *scene;
    /// The tiles to show.
    pp_rect area;
    /// What begins at this height or above is cut away; PP_NO_TOP keeps all.
    pp_fixed below;
    /// So are the storeys of a column past this many; 0 keeps all.
    int32_t storeys;
    /// Either may be NULL.
    const pp_tile_route *route;
    const pp_traced_shot *shot;
} pp_picture;

/// False when out of memory.
bool pp_picture_draw(const pp_picture *picture, FILE *out, pp_arena *scratch);
