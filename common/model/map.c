#include "common/model/map.h"

pp_wall_traits pp_default_wall_traits(void)
{
    return (pp_wall_traits){
        .bottom = PP_NO_BOTTOM,
        .top = PP_NO_TOP,
        .surface = PP_SURFACE_ABSORB,
        .scatter = PP_WHOLE * 20 / 100,
        .speed_loss = PP_WHOLE * 30 / 100,
        .cover = PP_WHOLE,
        .strength = PP_UNBREAKABLE,
    };
}

pp_map pp_default_map(int32_t width, int32_t height)
{
    return (pp_map){
        .name = "",
        .width = width,
        .height = height,
        .terrain = PP_NONE,
        .image = {.file = ""},
        .frame = {.tile_size = PP_FRAME_UNIT},
    };
}
