// Named parts of a map, for game modes.
#pragma once

#include "common/model/map.h"

/// Whether a body with its feet here is in the region. The test is exact. Of two rectangles or
/// polygons that share an edge, a point on it is in one.
bool pp_region_holds(const pp_region *region, pp_vec3 feet);

/// A point to make for: the middle or, for a polygon that lacks its own, another point inside.
pp_vec2 pp_region_middle(const pp_region *region);

/// The index of the region with this name, or PP_NONE.
int32_t pp_map_find_region(const pp_map *map, const char *name);
