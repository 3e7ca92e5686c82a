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

static inline pp_wall_state pp_wall_state_at_start(const pp_wall *wall)
{
    return pp_wall_state_of(wall, wall->traits.strength, wall->traits.open);
}

/// It stands open, or is gone.
static inline bool pp_wall_is_clear(pp_wall_state state)
{
    return state.open || state.strength == 0;
}

static inline const pp_wall_traits *pp_scene_traits(const pp_scene *scene, int32_t wall)
{
    return wall == PP_NONE ? &scene->level->terrain_traits : &scene->level->map->walls[wall].traits;
}

/// Puts the walls back as the map has them.
void pp_wall_states_reset(const pp_level *level, pp_wall_state *walls);

void pp_wall_states_copy(const pp_level *level, pp_wall_state *to, const pp_wall_state *from);

/// Every wall as the map has it, or NULL when out of memory.
pp_wall_state *pp_wall_states_create(const pp_map *map, pp_arena *arena);
