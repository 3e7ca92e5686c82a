// A level at one moment: what every question about space is asked of.
#pragma once

#include "common/space/crowd.h"
#include "common/space/level.h"

enum { PP_BLOCKS_BODIES = 1, PP_BLOCKS_SHOTS = 2, PP_BLOCKS_SIGHT = 4 };

/// Made by `pp_wall_state_of`, which keeps `blocks` in step with the rest.
typedef struct pp_wall_state {
    /// 0 when destroyed, or PP_UNBREAKABLE.
    int32_t strength;
    bool open;
    uint8_t blocks;
} pp_wall_state;

typedef struct pp_scene {
    const pp_level *level;
    /// One for each wall of the map.
    const pp_wall_state *walls;
    /// NULL for a scene without bodies.
    const pp_crowd *crowd;
} pp_scene;

pp_wall_state pp_wall_state_of(const pp_wall *wall, int32_t strength, bool open);

/// Every wall as the map has it, or NULL when out of memory.
pp_wall_state *pp_wall_states_create(const pp_map *map, pp_arena *arena);
