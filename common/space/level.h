// A map made ready to play under some rules. Built once, then shared read-only by every match.
#pragma once

#include "common/model/rules.h"
#include "common/space/clearings.h"

typedef struct pp_level {
    const pp_map *map;
    const pp_rules *rules;
    pp_terrain terrain;
    pp_wall_index index;
    pp_clearings clearings;
    /// What the terrain does to a shot.
    pp_wall_traits terrain_traits;
    /// The walls that can change in a match: doors, and those with a strength. In rising order.
    int32_t *changing_walls;
    int32_t changing_wall_count;
} pp_level;

/// Borrows `map` and `rules` for the level's life. An error's message starts with the place in the
/// map, such as "platforms[3]", and leaves the file's name to the caller.
bool pp_level_build(pp_level *level, const pp_map *map, const pp_rules *rules, pp_arena *arena,
                    pp_error *error);
