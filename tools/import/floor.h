// A floor that is decided tile by tile, and then written as few rectangles.
#pragma once

#include "common/base/arena.h"
#include "common/model/map.h"

/// One plain entry for each tile of the map, row by row. NULL when out of memory.
pp_tile_patch *pp_floor_create(const pp_map *map, pp_arena *arena);

/// Makes the map's `tiles` of them, in the same memory.
void pp_floor_finish(pp_map *map, pp_tile_patch *floor);
