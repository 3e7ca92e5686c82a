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
