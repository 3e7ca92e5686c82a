#include "server/sim/state.h"
#include "tests/scenes/stage.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdlib.h>

enum { LASER, SPARE, DOOR = 0 };

static pp_stage *stage;
static const pp_body *ann, *bob;

static void set_stage(void)
{
    stage = pp_stage_create(30, 20);
    pp_weapon *laser = pp_stage_weapon(stage, PP_WEAPON_HITSCAN);
    laser->damage = 10;
    laser->cooldown_us = PP_MICROSECONDS;
    pp_stage_weapon(stage, PP_WEAPON_HITSCAN)->damage = 25;
    stage->rules.units[0].weapon_count = 1;
    pp_stage_wall(stage, PP_AT(20, 14), PP_AT(20, 16))->traits.door = true;
    pp_stage_open(stage);
    ann = pp_stage_spawn(stage, 0, 0, PP_AT(5, 5));
    bob = pp_stage_spawn(stage, 0, 1, PP_AT(15, 5));
}

static void strike_stage(void)
{
    pp_stage_destroy(stage);
}

TestSuite(interventions, .init = set_stage, .fini = strike_stage, .timeout = 120);

static void add(pp_ruling ruling)
{
    *pp_stage_ruling(stage, ruling.kind) = ruling;
}

static void rule(pp_ruling ruling)
{
    add(ruling);
    pp_stage_step(stage);
}

Test(interventions, damage_credits_its_attacker_and_healing_stops_at_full)
{
    rule((pp_ruling){PP_RULING_DAMAGE, bob->id, .points = 30});
    cr_assert_eq(bob->hp, 70);
    rule((pp_ruling){PP_RULING_HEAL, bob->id, .points = INT32_MAX});
    cr_assert(bob->hp == 100 && pp_stage_event(stage, PP_EVENT_HEAL)->points == 30);
    rule((pp_ruling){PP_RULING_DAMAGE, bob->id, .points = INT32_MAX, .attacker = ann->id});
    cr_assert_eq(pp_stage_event(stage, PP_EVENT_DEATH)->killer, ann->id);
    rule((pp_ruling){PP_RULING_HEAL, bob->id, .points = 5});
    cr_assert_eq(bob->hp, 0);
}

Test(interventions, damage_does_not_pass_to_the_next_body_in_the_slot)
{
    add((pp_ruling){PP_RULING_DAMAGE, bob->id, .points = 30});
    add((pp_ruling){PP_RULING_REMOVE, .body = bob->id});
    cr_assert_eq(pp_stage_spawn(stage, 0, 1, PP_AT(15, 5))->hp, 100);
}

Test(interventions, pushes_add_up_and_a_move_ends_them)
{
    stage->rules.units[0].friction = 0;
    add((pp_ruling){PP_RULING_PUSH, bob->id, .push = PP_AT(1, 0)});
    rule((pp_ruling){PP_RULING_PUSH, bob->id, .push = PP_AT(2, 4)});
    cr_assert(pp_equal2(bob->motion.push, PP_AT(3, 4)));
    rule((pp_ruling){PP_RULING_MOVE, bob->id, .at = pp_at_height(PP_AT(25, 18), 0)});
    pp_stage_run(stage, 5);
    cr_assert(pp_equal2(pp_plan(bob->motion.at), PP_AT(25, 18)));
}

Test(interventions, a_rewound_shot_misses_where_a_moved_body_was)
{
    add((pp_ruling){PP_RULING_MOVE, bob->id, .at = pp_at_height(PP_AT(15, 15), 0)});
    pp_stage_order(stage, ann, PP_ORDER_FIRE)->rewind_ticks = 3;
    pp_stage_step(stage);
    cr_assert(pp_stage_event(stage, PP_EVENT_FIRE)->rewind_ticks == 3 && bob->hp == 100);
}

Test(interventions, a_given_weapon_fires_and_keeps_its_own_cooldown)
{
    pp_stage_fire(stage, ann, SPARE, 0);
    cr_assert_eq(stage->refused[PP_REFUSED_NO_WEAPON], 1);
    pp_stage_fire(stage, ann, LASER, 0);
    add((pp_ruling){PP_RULING_GIVE, ann->id, .weapon = SPARE});
    add((pp_ruling){PP_RULING_GIVE, ann->id, .weapon = SPARE});
    add((pp_ruling){PP_RULING_TAKE, ann->id, .weapon = LASER});
    pp_stage_fire(stage, ann, SPARE, 0);
    cr_assert(bob->hp == 65 && ann->arms.count == 1);
    pp_stage_fire(stage, ann, LASER, 0);
    cr_assert_eq(stage->refused[PP_REFUSED_NO_WEAPON], 2);
}

Test(interventions, a_door_does_not_shut_on_a_body)
{
    rule((pp_ruling){PP_RULING_DOOR, .wall = DOOR, .open = true});
    cr_assert(pp_stage_event(stage, PP_EVENT_DOOR)->open);
    add((pp_ruling){PP_RULING_MOVE, bob->id, .at = pp_at_height(PP_AT(20, 15), 0)});
    rule((pp_ruling){PP_RULING_DOOR, .wall = DOOR});
    cr_assert(stage->world->walls[DOOR].open && stage->refused[PP_REFUSED_DOOR_BLOCKED] == 1);
}

static int32_t any_value(pp_random *random)
{
    static const int32_t values[] = {INT32_MIN, -PP_ONE, -1, 0, 0, 1, 2, 7 * PP_ONE, INT32_MAX};
    return values[pp_random_between(random, 0, PP_COUNT_OF(values) - 1)];
}

static pp_ruling any_intervention(pp_random *random)
{
    pp_ruling ruling = {.body = pp_random_chance(random, 50) ? ann->id : bob->id};
    ruling.kind = (pp_ruling_kind)pp_random_between(random, PP_RULING_MOVE, PP_RULING_TEXT);
    int32_t *numbers[] = {&ruling.team, &ruling.wall, &ruling.weapon, &ruling.squad_place,
                          &ruling.at.x, &ruling.at.y, &ruling.push.x, &ruling.push.y};
    for (size_t n = 0; n < PP_COUNT_OF(numbers); n++) *numbers[n] = any_value(random);
    ruling.points = pp_min(any_value(random), 1);
    const char letter = "1\"\xff"[pp_random_between(random, 0, 2)];
    memset(ruling.name, letter, (size_t)pp_random_between(random, 0, sizeof ruling.name));
    return ruling;
}

Test(interventions, any_values_leave_a_world_that_saves_and_loads)
{
    pp_world *copy = pp_world_create(&stage->world->def, &stage->arena);
    static uint8_t bytes[1 << 17];
    pp_error error;
    for (uint64_t seed = pp_test_seed(), end = seed + 150; seed < end; seed++) {
        pp_random random = {seed};
        pp_stage_publish(stage, (pp_entry){"key", PP_NONE, "1"});
        for (int n = 0; n < 12; n++) add(any_intervention(&random));
        pp_stage_step(stage);
        const size_t size = pp_world_save(stage->world, bytes, sizeof bytes);
        cr_assert(pp_world_load(copy, bytes, size, &error), "PP_SEED=%" PRIu64, seed);
        cr_assert_eq(pp_world_hash(copy), pp_world_hash(stage->world));
    }
    cr_assert_gt(stage->world->published.size, 0);
}
