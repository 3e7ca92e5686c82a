#include "tests/scenes/closed_room.h"

#include "tests/scenes/random_maps.h"

static pp_angle aim_in_room(pp_random *random, const pp_room *room, pp_vec2 from)
{
    if (room->corner_count == 0 || pp_random_chance(random, 50)) return pp_random_heading(random);
    const pp_vec2 corner = room->corners[pp_random_between(random, 0, room->corner_count - 1)];
    return pp_angle_of(pp_sub2(corner, from));
}

static void arm(pp_stage *stage, pp_random *random, pp_weapon_kind kind)
{
    pp_weapon *weapon = pp_stage_weapon(stage, kind);
    weapon->cooldown_us = 0;
    weapon->ballistics.ricochets = PP_MAX_RICOCHETS;
    weapon->ballistics.range = PP_MAX_LENGTH * PP_ONE;
    weapon->ballistics.speed = pp_random_between(random, 20, PP_MAX_LENGTH) * PP_ONE;
    if (pp_random_chance(random, 30)) weapon->ballistics.muzzle.x = 2 * PP_ONE;
}

static void count_leaks(const pp_stage *stage, const pp_room *room, pp_room_trial *trial)
{
    for (int32_t n = 0; n < stage->events.count; n++) {
        const pp_event *event = &stage->events.items[n];
        trial->ricochets += event->kind == PP_EVENT_RICOCHET;
        // A roll is reported on its wall, which may end on the outline.
        if (event->shot != 0 && event->kind != PP_EVENT_COVER)
            trial->leaks += !pp_room_holds(room, pp_plan(event->at));
    }
    for (int32_t n = 0; n < stage->world->bullet_count; n++)
        trial->leaks += !pp_room_holds(room, pp_plan(stage->world->bullets[n].at));
    for (int32_t slot = 0; slot < stage->world->body_extent; slot++)
        trial->leaks += !pp_room_holds(room, pp_plan(stage->world->bodies[slot].motion.at));
}

pp_room_trial pp_shoot_in_room(uint64_t seed, int32_t volleys)
{
    pp_random random = {seed};
    pp_stage *stage = pp_stage_create(PP_ROOM_MAP_SIDE, PP_ROOM_MAP_SIDE);
    const pp_room room = pp_add_random_room(stage, &random);
    arm(stage, &random, PP_WEAPON_HITSCAN);
    arm(stage, &random, PP_WEAPON_BULLET);
    stage->def.seed = seed;
    pp_stage_open(stage);
    const pp_body *shooter = pp_stage_spawn(stage, 0, 0, room.centre);
    pp_room_trial trial = {0};
    for (int32_t volley = 0; volley < volleys; volley++) {
        pp_stage_fire(stage, shooter, volley % 2, aim_in_room(&random, &room, room.centre));
        count_leaks(stage, &room, &trial);
    }
    pp_stage_destroy(stage);
    return trial;
}

static void fling(pp_stage *stage, pp_random *random, const pp_room *room, int32_t type)
{
    pp_vec3 at;
    for (int tries = 0; tries < 50; tries++) {
        if (!pp_stage_find_room(stage, random, type, &at) || !pp_room_holds(room, pp_plan(at)))
            continue;
        pp_ruling *spawn = pp_stage_ruling(stage, PP_RULING_SPAWN);
        const pp_dir2 heading = pp_direction_of(aim_in_room(random, room, pp_plan(at)));
        spawn->type = type;
        spawn->at = at;
        spawn->push =
            pp_along2(heading, (int64_t)PP_MAX_LENGTH * PP_ONE >> pp_random_between(random, 0, 14));
        pp_stage_step(stage);
        return;
    }
}

pp_room_trial pp_fling_in_room(uint64_t seed, int32_t ticks)
{
    pp_random random = {seed};
    pp_stage *stage = pp_stage_create(PP_ROOM_MAP_SIDE, PP_ROOM_MAP_SIDE);
    const pp_room room = pp_add_random_room(stage, &random);
    for (int n = 0; n < 3; n++) {
        pp_unit_type *type = pp_stage_unit_type(stage);
        type->radius = n == 0 ? PP_SMALLEST : pp_random_between(&random, PP_SMALLEST, PP_ONE);
        type->bounce = pp_random_between(&random, 0, 2) * (PP_WHOLE / 2);
        type->speed = pp_random_between(&random, 1, 60) * PP_ONE;
    }
    pp_stage_open(stage);
    for (int32_t type = 0; type < stage->rules.unit_count; type++)
        fling(stage, &random, &room, type);
    pp_room_trial trial = {0};
    for (int32_t tick = 0; tick < ticks; tick++) {
        for (int32_t slot = 0; slot < stage->world->body_extent; slot++) {
            const pp_body *body = &stage->world->bodies[slot];
            if (!pp_random_chance(&random, 3)) continue;
            const pp_angle heading = aim_in_room(&random, &room, pp_plan(body->motion.at));
            pp_stage_order(stage, body, PP_ORDER_MOVE | PP_ORDER_JUMP)->move =
                pp_direction_of(heading);
        }
        pp_stage_step(stage);
        count_leaks(stage, &room, &trial);
    }
    pp_stage_destroy(stage);
    return trial;
}
