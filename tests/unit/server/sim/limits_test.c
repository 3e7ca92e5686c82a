// Every capacity when it is full, and values at the stated limits. UBSan watches for overflow.
#include "server/sim/state.h"
#include "tests/scenes/checks.h"

TestSuite(limits, .timeout = 200);

enum { LONGEST = PP_MAX_LENGTH * PP_ONE };

/// The least, the greatest, or an everyday value.
static int32_t extreme(pp_random *random, int32_t low, int32_t everyday, int32_t high)
{
    const int32_t choice = pp_random_between(random, 0, 3);
    return choice == 0 ? low : choice == 1 ? high : everyday;
}

static pp_fixed length(pp_random *random, pp_fixed everyday)
{
    return extreme(random, 0, everyday, LONGEST);
}

static pp_vec3 point(pp_random *random)
{
    pp_vec3 at = {.x = extreme(random, -LONGEST, 3 * PP_ONE, LONGEST)};
    at.y = extreme(random, -LONGEST, 2 * PP_ONE, LONGEST);
    at.z = extreme(random, -LONGEST, PP_ONE, LONGEST);
    return at;
}

static void draw_map(pp_stage *stage, pp_random *random)
{
    pp_map *map = &stage->map;
    map->ground = extreme(random, -LONGEST, 0, LONGEST);
    map->modifiers[map->modifier_count++] = (pp_modifier){"", LONGEST, length(random, 0), 0};
    map->materials[map->material_count++] = (pp_material){"", pp_default_wall_traits()};
    map->materials[0].traits.surface = (pp_surface)pp_random_between(random, 0, 2);
    map->terrain = 0;
    pp_stage_tiles(stage, (pp_rect){0, 0, 3, 3}, point(random).z)->modifier = 0;
    pp_stage_tiles(stage, (pp_rect){3, 3, 1, 1}, 0)->slope = (pp_vec2){LONGEST, -LONGEST};
    pp_stage_tiles(stage, (pp_rect){0, 4, 3, 2}, 0)->kind = PP_TILE_VOID;
    pp_stage_tiles(stage, (pp_rect){4, 0, 2, 1}, map->ground)->cost = LONGEST;
    pp_stage_platform(stage, (pp_rect){2, 1, 2, 2}, point(random).z, LONGEST);
    for (int n = 0; n < 6; n++) {
        const pp_vec2 start = pp_plan(point(random));
        pp_wall *wall = n % 2 ? pp_stage_wall(stage, start, pp_plan(point(random)))
                              : pp_stage_circle(stage, start, extreme(random, 1, PP_ONE, LONGEST));
        wall->traits.surface = (pp_surface)(n % 3);
        wall->traits.scatter = PP_WHOLE;
        wall->traits.speed_loss = extreme(random, 0, 1, PP_WHOLE);
        wall->traits.top = extreme(random, -LONGEST, PP_NO_TOP, LONGEST);
        wall->traits.strength = extreme(random, 1, PP_UNBREAKABLE, PP_MAX_POINTS);
        wall->traits.filled = wall->traits.door = n > 3;
    }
}

static void draw_type(pp_unit_type *type, pp_random *random)
{
    type->radius = extreme(random, PP_SMALLEST, PP_ONE / 4, LONGEST);
    type->eye = type->height = extreme(random, PP_SMALLEST, PP_ONE, LONGEST);
    type->mass = extreme(random, PP_SMALLEST, PP_ONE, LONGEST);
    pp_fixed *lengths[] = {&type->speed, &type->friction, &type->step,
                           &type->jump,  &type->max_drop, &type->sight};
    for (size_t n = 0; n < PP_COUNT_OF(lengths); n++) *lengths[n] = length(random, *lengths[n]);
    type->hp = PP_MAX_POINTS;
    type->bounce = extreme(random, 0, 0, PP_WHOLE);
    type->max_slope = extreme(random, 0, 50 * PP_ONE, 90 * PP_ONE);
    type->jump_curve = (pp_jump_curve)pp_random_chance(random, 50);
    type->jump_time_us = extreme(random, 10000, 600000, 60 * PP_MICROSECONDS);
}

static void draw_weapon(pp_weapon *weapon, pp_random *random)
{
    pp_ballistics *ballistics = &weapon->ballistics;
    pp_blade *blade = &weapon->blade;
    pp_fixed *lengths[] = {&ballistics->gravity, &ballistics->range,   &blade->depth,
                           &blade->thickness,    &blade->speed,        &blade->drag,
                           &blade->grow,         &weapon->swing.inner, &weapon->swing.reach};
    for (size_t n = 0; n < PP_COUNT_OF(lengths); n++) *lengths[n] = length(random, *lengths[n]);
    weapon->damage = weapon->power = extreme(random, 0, 1, PP_MAX_POINTS);
    weapon->cooldown_us = (int64_t)extreme(random, 0, 1, PP_MAX_SECONDS) * PP_MICROSECONDS;
    weapon->fan = 360 * PP_ONE;
    weapon->spread = 180 * PP_ONE;
    weapon->impulse = point(random).x;
    weapon->count = weapon->kind == PP_WEAPON_SLASH ? 1 : extreme(random, 1, 2, PP_MAX_COPIES);
    ballistics->muzzle = point(random);
    ballistics->speed = extreme(random, PP_SMALLEST, 40 * PP_ONE, LONGEST);
    ballistics->ricochets = weapon->count > 2 ? 3 : PP_MAX_RICOCHETS;
    ballistics->pulses = weapon->count > 2 ? 1 : PP_MAX_COPIES;
    ballistics->duration_us = (int64_t)PP_MAX_SECONDS * PP_MICROSECONDS;
    blade->ends[0] = point(random);
    blade->ends[1] = point(random);
    blade->spin = point(random).x;
    blade->lifetime_us = extreme(random, 0, 5000, 20000);
    weapon->swing.angle = extreme(random, 0, 90 * PP_ONE, 360 * PP_ONE);
    weapon->swing.rays = extreme(random, 1, 0, PP_MAX_COPIES);
}

static void order_extremes(pp_stage *stage, pp_random *random, const pp_body *body)
{
    pp_order *order = pp_stage_order(stage, body, (uint32_t)pp_random_next(random));
    int32_t *fields[] = {&order->move.x, &order->move.y, &order->rewind_ticks,
                         &order->goal_i, &order->goal_j, &order->goal_z};
    for (size_t n = 0; n < PP_COUNT_OF(fields); n++)
        *fields[n] = extreme(random, INT32_MIN, 4, INT32_MAX);
    order->aim = pp_random_heading(random);
    order->pitch = pp_random_heading(random);
    order->weapon = pp_random_between(random, -1, 4);
}

static bool survives_saving(pp_stage *stage)
{
    static uint8_t bytes[1 << 20];
    pp_error error;
    const uint64_t hash = pp_world_hash(stage->world);
    const size_t size = pp_world_save(stage->world, bytes, sizeof bytes);
    return pp_world_load(stage->world, bytes, size, &error) && pp_world_hash(stage->world) == hash;
}

Test(limits, values_at_the_limits_overflow_nothing_and_leave_a_valid_world)
{
    PP_FOR_SEEDS(60) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(seed % 4 ? 6 : PP_MAX_MAP_SIDE, 6);
        stage->rules.tick_rate = extreme(&random, PP_MIN_TICK_RATE, 60, PP_MAX_TICK_RATE);
        stage->rules.gravity = length(&random, 20 * PP_ONE);
        stage->rules.lean_distance = length(&random, PP_ONE);
        stage->rules.movement = (pp_movement)pp_random_chance(&random, 20);
        draw_map(stage, &random);
        draw_type(stage->rules.units, &random);
        draw_type(pp_stage_unit_type(stage), &random);
        for (int kind = 0; kind < 4; kind++)
            draw_weapon(pp_stage_weapon(stage, (pp_weapon_kind)kind), &random);
        pp_stage_open(stage);
        for (int n = 0; n < 3; n++) {
            pp_ruling *spawn = pp_stage_ruling(stage, PP_RULING_SPAWN);
            spawn->type = n % 2;
            spawn->at = pp_at_height(pp_random_point(&random, &stage->map),
                                     extreme(&random, INT32_MIN, stage->map.ground, INT32_MAX));
            spawn->push = (pp_vec2){extreme(&random, INT32_MIN, 0, INT32_MAX), n * LONGEST};
        }
        pp_stage_step(stage);
        for (int tick = 0; tick < 30; tick++) {
            const pp_body *body = &stage->world->bodies[tick % 3];
            const pp_looker viewer = pp_body_looker(stage->world, body),
                            other = pp_body_looker(stage->world, stage->world->bodies);
            pp_sees(&stage->world->scene, &viewer, &other);
            pp_sees_wall(&stage->world->scene, &viewer, tick % 6);
            order_extremes(stage, &random, body);
            pp_stage_step(stage);
            PP_CHECK(survives_saving(stage));
        }
        pp_stage_destroy(stage);
    }
}

Test(limits, a_full_match_refuses_the_next_body_and_the_next_shot)
{
    pp_stage *stage = pp_stage_create(PP_MAX_MAP_SIDE, PP_MAX_MAP_SIDE);
    pp_weapon *weapon = pp_stage_weapon(stage, PP_WEAPON_BULLET);
    weapon->count = PP_MAX_SHOTS / (PP_MAX_BODIES / 2);
    stage->def.max_bodies = PP_MAX_BODIES;
    stage->def.max_shots = PP_MAX_SHOTS;
    pp_stage_open(stage);
    for (int32_t n = 0; n <= PP_MAX_BODIES; n++)
        pp_stage_ruling(stage, PP_RULING_SPAWN)->at =
            (pp_vec3){(n % 64 * 15 + 5) * PP_ONE, (n / 64 * 15 + 5) * PP_ONE, 0};
    pp_stage_step(stage);
    cr_assert(stage->seen[PP_EVENT_SPAWN] == PP_MAX_BODIES &&
              stage->refused[PP_REFUSED_TOO_MANY_BODIES] == 1);
    for (int32_t slot = 0; slot <= PP_MAX_BODIES / 2; slot++)
        pp_stage_order(stage, &stage->world->bodies[slot], PP_ORDER_FIRE);
    pp_stage_step(stage);
    cr_assert(stage->world->bullet_count == PP_MAX_SHOTS &&
              stage->refused[PP_REFUSED_TOO_MANY_SHOTS] == 1);

    const pp_body *refused = &stage->world->bodies[PP_MAX_BODIES / 2];
    cr_assert_eq(refused->cooldowns[0], 0);
    pp_stage_run(stage, 25);
    pp_stage_fire(stage, refused, 0, 0);
    cr_assert_not_null(pp_stage_event(stage, PP_EVENT_FIRE));
    pp_stage_destroy(stage);
}

Test(limits, a_slash_with_no_room_to_remember_a_hit_does_not_land_it)
{
    pp_stage *stage = pp_stage_create(20, 20);
    pp_stage_weapon(stage, PP_WEAPON_SLASH)->count = 4;
    stage->def.max_bodies = 16;
    stage->def.max_shots = 4;
    pp_stage_open(stage);
    for (int n = 0; n < 15; n++) pp_stage_spawn_at(stage, 0, 1, pp_at_height(PP_AT(10.7, 10), 0));
    const pp_body *attacker = pp_stage_spawn(stage, 0, 0, PP_AT(10, 10));
    for (int attack = 1; attack <= 2; attack++) {
        pp_stage_fire(stage, attacker, 0, 0);
        pp_stage_run(stage, 20);
        cr_assert_eq(stage->seen[PP_EVENT_HIT], attack * (4 * 4 + 16));
    }
    pp_stage_destroy(stage);
}

Test(limits, events_without_room_are_counted_and_change_nothing)
{
    uint64_t hashes[2];
    for (int cramped = 0; cramped < 2; cramped++) {
        pp_stage *stage = pp_stage_create(20, 20);
        pp_stage_weapon(stage, PP_WEAPON_HITSCAN)->count = 100;
        pp_stage_open(stage);
        if (cramped) stage->events.make_room = NULL;
        pp_stage_fire(stage, pp_stage_spawn(stage, 0, 0, PP_AT(10, 10)), 0, 0);
        cr_assert_eq(stage->events.dropped, cramped ? 200 - stage->events.capacity : 0);
        hashes[cramped] = pp_world_hash(stage->world);
        pp_stage_destroy(stage);
    }
    cr_assert_eq(hashes[0], hashes[1]);
}
