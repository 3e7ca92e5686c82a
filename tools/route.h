// A path between two tiles, as a command asks for it.
#pragma once

#include "common/space/scene.h"

typedef struct pp_route_end {
    int32_t i, j;
    /// It is on the storey nearest this height, so PP_NO_BOTTOM picks the lowest.
    pp_fixed z;
} pp_route_end;

typedef struct pp_tile_route {
    /// The start and one more for each step, in `pp_terrain.solids`.
    int32_t *nodes;
    int32_t steps;
    /// In 16.16.
    int64_t cost;
} pp_tile_route;

/// The type of this name or, for NULL, the first of the squad or a default body.
bool pp_choose_unit(const pp_rules *rules, const char *name, pp_unit_type *type, pp_error *error);

/// Fails, saying why, where there is no path.
bool pp_route_find(pp_tile_route *route, const pp_scene *scene, const pp_unit_type *type,
                   const pp_route_end ends[2], pp_arena *arena, pp_error *error);
