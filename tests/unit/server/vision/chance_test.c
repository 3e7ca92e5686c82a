// The chance that a player is told, against what real steps then do.
#include "server/sim/state.h"
#include "server/sim/trial.h"
#include "server/vision/adviser.h"
#include "server/vision/vision.h"
#include "tests/scenes/checks.h"
#include "tests/scenes/stage.h"

#include <math.h>

TestSuite(chance, .timeout = 200);

enum { FIRINGS = 2000, TARGET_HP = 100000 };

static pp_stage *stage;
static pp_weapon *weapon;
static const pp_body *shooter, *target;

static void begin(pp_weapon_kind kind, double spread)
{
    stage = pp_stage_create(24, 12);
    stage->rules.has_turns = true;
    stage->rules.turns = (pp_turn_rules){.settle_us = 5000000};
    stage->rules.tick_rate = 20;
    stage->rules.units[0].hp = TARGET_HP;
    stage->rules.squad_size = 1;
    stage->def.max_bodies = 8;
    weapon = pp_stage_weapon(stage, kind);
    weapon->damage = 10;
    weapon->spread = PP_TILES(spread);
}

static pp_wall *screen(double x, pp_share cover)
{
    pp_wall *wall = pp_stage_wall(stage, PP_AT(x, 0), PP_AT(x, 12));
    wall->traits.cover = cover;
    wall->traits.see_through = true;
    return wall;
}

static void take_places(double target_x)
{
    pp_stage_open(stage);
    *pp_stage_ruling(stage, PP_RULING_JOIN) = (pp_ruling){.kind = PP_RULING_JOIN};
    shooter = pp_stage_spawn(stage, 0, 0, PP_AT(2.5, 5.5));
    target = pp_stage_spawn(stage, 0, 1, PP_AT(target_x, 6.5));
    stage->world->bodies[0].player = stage->world->bodies[0].squad_place = 0;
    pp_stage_step(stage);
}

static pp_chance ask(void)
{
    pp_vision *vision = pp_vision_create(stage->world, 0);
    cr_assert(pp_vision_update(vision, stage->world, &stage->events, 0));
    const pp_view *view = pp_vision_view(vision);
    pp_chance_question question = {0};
    for (int32_t n = 0; n < view->bodies.count; n++)
        if (view->bodies.rows[n].at.x == target->motion.at.x)
            question.target = view->bodies.rows[n].id;
    pp_chance answer;
    cr_assert_null(
        pp_advise_chance(pp_trial_create(&stage->def, &stage->arena), view, 0, &question, &answer));
    pp_vision_destroy(vision);
    return answer;
}

/// Gives the order in a match with this seed, and returns the damage once it has played out.
static int32_t fire_for_real(const pp_chance *told, uint64_t seed)
{
    stage->world->def.seed = seed;
    pp_order *order = pp_stage_order(stage, shooter, PP_ORDER_AIM | PP_ORDER_PITCH | PP_ORDER_FIRE);
    order->aim = told->aim, order->pitch = told->pitch, order->weapon = 0;
    do pp_stage_step(stage);
    while (stage->world->turn.phase == PP_TURN_PLAYING_OUT);
    return TARGET_HP - target->hp;
}

/// `low` and `high` bound the chance in percent, so that a scene tests what it is meant to.
static void compare(double low, double high)
{
    static uint8_t bytes[1 << 14];
    const pp_chance told = ask();
    const size_t size = pp_world_save(stage->world, bytes, sizeof bytes);
    double hits = 0, damage = 0, squares = 0;
    PP_FOR_SEEDS(FIRINGS) {
        pp_error error;
        cr_assert(pp_world_load(stage->world, bytes, size, &error));
        const double dealt = fire_for_real(&told, seed);
        hits += dealt > 0, damage += dealt, squares += dealt * dealt;
    }
    const double rate = hits / FIRINGS, mean = damage / FIRINGS, chance = told.chance / 1e4;
    const double error = 4.5 * sqrt(1.0 / FIRINGS + 1.0 / told.samples);
    cr_log_info("told %.1f%% and %.2f from %d; measured %.1f%% and %.2f", 100 * chance,
                told.damage / 100.0, told.samples, 100 * rate, mean);
    cr_assert(100 * chance >= low && 100 * chance <= high, "told %g%%", 100 * chance);
    cr_assert_leq(fabs(chance - rate),
                  error * sqrt(fmax(rate * (1 - rate), chance * (1 - chance))));
    cr_assert_leq(fabs(told.damage / 100.0 - mean), error * sqrt(squares / FIRINGS - mean * mean));
    pp_stage_destroy(stage);
}

Test(chance, a_sure_shot_takes_one_sample)
{
    begin(PP_WEAPON_BULLET, 0);
    take_places(12.5);
    cr_assert_eq(ask().samples, 1);
    compare(100, 100);
}

Test(chance, through_glass)
{
    begin(PP_WEAPON_BULLET, 1);
    screen(8, PP_WHOLE);
    take_places(12.5);
    compare(0, 0);
}

Test(chance, spread)
{
    begin(PP_WEAPON_BULLET, 4);
    take_places(12.5);
    compare(39, 47);
}

Test(chance, two_covers_and_one_that_is_leant_on)
{
    begin(PP_WEAPON_BULLET, 0);
    screen(3, 9000), screen(8, 4000), screen(12, 5000);
    take_places(12.5);
    compare(26, 34);
}

Test(chance, pellets_through_cover)
{
    begin(PP_WEAPON_BULLET, 3);
    weapon->count = 6;
    weapon->fan = 15 * PP_ONE;
    screen(9, 5000);
    take_places(9.5);
    compare(45, 75);
}

Test(chance, pulses_that_break_a_pane)
{
    begin(PP_WEAPON_HITSCAN, 4);
    weapon->ballistics.pulses = 4;
    weapon->ballistics.duration_us = 200000;
    screen(8, PP_WHOLE)->traits.strength = 2;
    take_places(12.5);
    compare(60, 75);
}

Test(chance, from_the_ground_cover_counts_and_from_above_it_does_not)
{
    for (int height = 0; height <= 4; height += 4) {
        begin(PP_WEAPON_BULLET, 3);
        pp_stage_tiles(stage, (pp_rect){2, 5, 1, 1}, height * PP_ONE);
        screen(12, 6000)->traits.top = PP_TILES(1.4);
        take_places(12.5);
        compare(height ? 52 : 19, height ? 62 : 27);
    }
}

Test(chance, a_lob_up_a_cliff)
{
    begin(PP_WEAPON_BULLET, 3);
    weapon->ballistics.speed = 18 * PP_ONE;
    weapon->ballistics.gravity = 12 * PP_ONE;
    pp_stage_tiles(stage, (pp_rect){12, 0, 4, 12}, 2 * PP_ONE);
    take_places(12.5);
    compare(52, 62);
}

Test(chance, past_a_body_and_off_a_rough_wall)
{
    begin(PP_WEAPON_BULLET, 12);
    pp_stage_wall(stage, PP_AT(0, 7.2), PP_AT(24, 7.2))->traits.surface = PP_SURFACE_ROUGH;
    take_places(12.5);
    pp_stage_spawn(stage, 0, 1, PP_AT(7.5, 5.75));
    compare(8, 30);
}

Test(chance, blows_over_a_hedge)
{
    for (pp_weapon_kind kind = PP_WEAPON_SLASH; kind <= PP_WEAPON_SECTOR; kind++) {
        begin(kind, 0);
        stage->rules.lean_distance = 0;
        weapon->blade.speed = 8 * PP_ONE;
        screen(3.1, 3000);
        take_places(3.5);
        compare(65, 75);
    }
}

Test(chance, the_heaviest_weapon_costs_a_bounded_number_of_firings)
{
    begin(PP_WEAPON_HITSCAN, 10);
    weapon->count = weapon->ballistics.pulses = PP_MAX_COPIES;
    weapon->ballistics.duration_us = 60000000;
    take_places(12.5);
    const pp_chance told = ask();
    cr_assert(told.samples == 1 && told.chance == PP_WHOLE);
    pp_stage_destroy(stage);
}
