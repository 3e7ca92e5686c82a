#include "common/model/rules.h"

#include <string.h>

pp_rules pp_default_rules(void)
{
    return (pp_rules){
        .tick_rate = 60,
        .gravity = 20 * PP_ONE,
        .lean_distance = PP_ONE,
        .max_rewind_us = 200000,
        .fog = true,
        .hearing_grain = 4 * PP_ONE,
        .script = "",
        .script_memory = 16,
        .script_instructions = 1000000,
        .teams = 2,
        .max_players = 64,
        .score_limit = 30,
        .time_limit_us = INT64_C(600) * PP_MICROSECONDS,
        .respawn_us = INT64_C(3) * PP_MICROSECONDS,
        .intermission_us = INT64_C(5) * PP_MICROSECONDS,
    };
}

pp_unit_type pp_default_unit_type(void)
{
    return (pp_unit_type){
        .name = "",
        .radius = PP_FIXED(3, 10),
        .height = PP_FIXED(3, 2),
        .eye = PP_FIXED(135, 100),
        .mass = 80 * PP_ONE,
        .hp = 100,
        .speed = 4 * PP_ONE,
        .friction = 20 * PP_ONE,
        .step = PP_FIXED(3, 10),
        .jump = PP_ONE,
        .max_drop = 2 * PP_ONE,
        .sight = 30 * PP_ONE,
        .max_slope = 50 * PP_ONE,
        .fov = 360 * PP_ONE,
        .jump_time_us = 600000,
        .solid = true,
        .move_points = 6 * PP_ONE,
        .action_points = 2,
    };
}

pp_weapon pp_default_weapon(pp_weapon_kind kind)
{
    return (pp_weapon){
        .name = "",
        .kind = kind,
        .power = 1,
        .cooldown_us = 200000,
        .count = 1,
        .recoil = PP_WHOLE,
        .action_points = 1,
        .ballistics = {.muzzle = {0, 0, PP_ONE},
                       .speed = 40 * PP_ONE,
                       .range = 60 * PP_ONE,
                       .ricochets = 3,
                       .pulses = 1},
        .blade = {.ends = {{PP_HALF, -PP_FIXED(8, 10), PP_ONE}, {PP_HALF, PP_FIXED(8, 10), PP_ONE}},
                  .depth = PP_FIXED(3, 10),
                  .thickness = PP_FIXED(2, 10),
                  .grow = PP_ONE,
                  .lifetime_us = 250000},
        .swing = {.inner = PP_HALF, .reach = 2 * PP_ONE, .angle = 90 * PP_ONE, .targets = 1},
    };
}

int32_t pp_rules_find_unit(const pp_rules *rules, const char *name)
{
    for (int32_t unit = 0; unit < rules->unit_count; unit++)
        if (strcmp(rules->units[unit].name, name) == 0) return unit;
    return PP_NONE;
}
