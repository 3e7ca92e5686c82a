#include "tests/scenes/standard.h"

#include <stdio.h>

enum { SIDE = 32 };

static void build_room(pp_stage *stage)
{
    const pp_vec2 corners[] = {PP_AT(0.5, 0.5), PP_AT(31.5, 0.5), PP_AT(31.5, 31.5),
                               PP_AT(0.5, 31.5)};
    for (size_t n = 0; n < PP_COUNT_OF(corners); n++)
        pp_stage_wall(stage, corners[n], corners[(n + 1) % PP_COUNT_OF(corners)]);
    pp_stage_wall(stage, PP_AT(7, 8), PP_AT(10, 6));
    pp_stage_wall(stage, PP_AT(22, 26), PP_AT(25, 24));
    pp_stage_circle(stage, PP_AT(23, 8), PP_ONE);
    pp_stage_circle(stage, PP_AT(9, 24), PP_ONE);
    for (int32_t n = 0; n < stage->map.wall_count; n++)
        stage->map.walls[n].traits.surface = PP_SURFACE_SMOOTH;
}

static void add_player(pp_stage *stage, int32_t player)
{
    pp_ruling *join = pp_stage_ruling(stage, PP_RULING_JOIN);
    join->player = player;
    join->team = player % 2;
    snprintf(join->name, sizeof join->name, "player %d", player);
    pp_ruling *spawn = pp_stage_ruling(stage, PP_RULING_SPAWN);
    spawn->player = player;
    spawn->team = player % 2;
    spawn->type = spawn->squad_place = 0;
    spawn->at = (pp_vec3){pp_tile_centre(2 + 3 * player), pp_tile_centre(12 + player % 2 * 8), 0};
}

void pp_standard_arm(pp_stage *stage)
{
    pp_weapon *rifle = pp_stage_weapon(stage, PP_WEAPON_BULLET);
    rifle->damage = 20;
    rifle->cooldown_us = PP_MICROSECONDS / 10;
    rifle->ballistics.ricochets = 1;
    stage->rules.units[0].hp = PP_MAX_POINTS;
}

pp_stage *pp_standard_create(uint64_t seed)
{
    pp_stage *stage = pp_stage_create(SIDE, SIDE);
    build_room(stage);
    pp_standard_arm(stage);
    stage->rules.squad_size = 1;
    stage->rules.fog = false;
    stage->def.seed = seed;
    pp_stage_open(stage);
    for (int32_t player = 0; player < PP_STANDARD_PLAYERS; player++) add_player(stage, player);
    pp_stage_step(stage);
    return stage;
}

static bool once_in(pp_random *random, int32_t ticks)
{
    return pp_random_between(random, 1, ticks) == 1;
}

void pp_standard_order(pp_stage *stage, const pp_body *body, pp_random *random, pp_angle most_turn,
                       int32_t trigger_ticks)
{
    pp_order *order = pp_stage_order(stage, body, PP_ORDER_HELD);
    order->weapon = 0;
    order->move = pp_along2(pp_direction_of((pp_angle)pp_random_next(random)), PP_ONE);
    order->aim =
        body->aim - most_turn + (pp_angle)(pp_random_next(random) % (2 * (uint64_t)most_turn));
    if (once_in(random, 30)) order->parts |= PP_ORDER_MOVE;
    if (once_in(random, 2)) order->parts |= PP_ORDER_AIM;
    if (once_in(random, 260)) order->parts |= PP_ORDER_JUMP;
    if (once_in(random, trigger_ticks)) order->parts |= PP_ORDER_FIRE;
}

void pp_standard_step(pp_stage *stage, pp_random *random, pp_angle most_turn)
{
    for (int32_t slot = 0; slot < PP_STANDARD_PLAYERS; slot++)
        pp_standard_order(stage, &stage->world->bodies[slot], random, most_turn,
                          PP_STANDARD_TRIGGER_TICKS);
    pp_stage_step(stage);
}
