// Which spawns are cut off from the rest, with every door open and every breakable wall gone.
#pragma once

#include "common/space/level.h"

typedef struct pp_spawn_reach {
    /// One in the region that has the most spawns, and the largest of such regions.
    int32_t main_spawn;
    /// For each spawn: there is no place that a unit from it and one from `main_spawn` both reach.
    bool *cut_off;
} pp_spawn_reach;

/// Every spawn has ground and room. False when out of memory.
bool pp_spawn_reach_find(pp_spawn_reach *reach, const pp_level *level, const pp_unit_type *type,
                         pp_arena *arena);
