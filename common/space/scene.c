#include "common/space/scene.h"

pp_wall_state pp_wall_state_of(const pp_wall *wall, int32_t strength, bool open)
{
    const pp_wall_traits *traits = &wall->traits;
    pp_wall_state state = {.strength = strength, .open = open && traits->door};
    if (strength == 0 || state.open) return state;
    state.blocks = (uint8_t)((traits->walk_through ? 0 : PP_BLOCKS_BODIES) |
                             (traits->shoot_through ? 0 : PP_BLOCKS_SHOTS) |
                             (traits->see_through ? 0 : PP_BLOCKS_SIGHT));
    return state;
}

void pp_wall_states_reset(const pp_level *level, pp_wall_state *walls)
{
    for (int32_t n = 0; n < level->changing_wall_count; n++) {
        const int32_t wall = level->changing_walls[n];
        walls[wall] = pp_wall_state_at_start(&level->map->walls[wall]);
    }
}

void pp_wall_states_copy(const pp_level *level, pp_wall_state *to, const pp_wall_state *from)
{
    for (int32_t n = 0; n < level->changing_wall_count; n++)
        to[level->changing_walls[n]] = from[level->changing_walls[n]];
}
