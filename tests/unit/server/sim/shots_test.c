#include "tests/scenes/checks.h"

#include <math.h>

TestSuite(shots, .timeout = 60);

Test(shots, a_rewound_attack_meets_the_target_where_it_was_within_the_bound)
{
    // The target crosses the line of fire, and is past it by `lateness` ticks when the attack
    // comes.
    const struct {
        int32_t lateness, rewind;
        bool hits;
    } cases[] = {{0, 0, true}, {10, 0, false}, {10, 10, true}, {12, 1000, true}, {24, 24, false}};
    for (size_t n = 0; n < 4 * PP_COUNT_OF(cases); n++) {
        pp_stage *stage = pp_stage_create(20, 40);
        stage->rules.units[0].speed = 12 * PP_ONE;
        pp_weapon *weapon = pp_stage_weapon(stage, (pp_weapon_kind)(n % 4));
        weapon->ballistics.speed = 60 * PP_ONE;
        weapon->blade.ends[0] = (pp_vec3){PP_TILES(1.5), -PP_ONE / 8, PP_ONE};
        weapon->blade.ends[1] = (pp_vec3){PP_TILES(1.5), PP_ONE / 8, PP_ONE};
        weapon->swing.angle = 10 * PP_ONE;
        pp_stage_open(stage);
        const pp_body *attacker = pp_stage_spawn(stage, 0, 0, PP_AT(5, 10));
        pp_stage_order(stage, pp_stage_spawn(stage, 0, 1, PP_AT(6.5, 4)), PP_ORDER_MOVE)->move =
            PP_AT(0, 1);
        pp_stage_run(stage, 29 + cases[n / 4].lateness);
        pp_stage_order(stage, attacker, PP_ORDER_FIRE)->rewind_ticks = cases[n / 4].rewind;
        pp_stage_run(stage, 30);
        cr_assert_eq(stage->seen[PP_EVENT_HIT], cases[n / 4].hits, "case %zu, weapon %zu", n / 4,
                     n % 4);
        pp_stage_destroy(stage);
    }
}

Test(shots, a_shooters_rolls_do_not_depend_on_anyone_elses_shots)
{
    pp_angle headings[2];
    for (int busy = 0; busy < 2; busy++) {
        pp_stage *stage = pp_stage_create(20, 20);
        pp_stage_weapon(stage, PP_WEAPON_BULLET)->spread = 20 * PP_ONE;
        pp_stage_open(stage);
        const pp_body *other = pp_stage_spawn(stage, 0, 0, PP_AT(5, 5)),
                      *shooter = pp_stage_spawn(stage, 0, 0, PP_AT(5, 9));
        if (busy) pp_stage_fire(stage, other, 0, 0);
        pp_stage_fire(stage, shooter, 0, 0);
        headings[busy] = pp_stage_event(stage, PP_EVENT_FIRE)->heading;
        pp_stage_destroy(stage);
    }
    cr_assert(headings[0] == headings[1] && headings[0] != 0);
}

Test(shots, damage_after_two_rough_ricochets_is_rounded_once_halves_up)
{
    pp_stage *stage = pp_stage_create(20, 20);
    for (int n = 0; n < 2; n++) {
        pp_wall_traits *traits =
            &pp_stage_wall(stage, PP_AT(2 + 6 * n, 0), PP_AT(2 + 6 * n, 20))->traits;
        traits->surface = PP_SURFACE_ROUGH;
        traits->scatter = 0;
    }
    pp_stage_weapon(stage, PP_WEAPON_HITSCAN)->damage = 50;
    pp_stage_open(stage);
    pp_stage_spawn(stage, 0, 1, PP_AT(5, 13));
    pp_stage_fire(stage, pp_stage_spawn(stage, 0, 0, PP_AT(5, 1)), 0, PP_DEGREES(45));
    cr_assert_eq(pp_stage_event(stage, PP_EVENT_HIT)->damage, 25);
    pp_stage_destroy(stage);
}

Test(shots, a_lobbed_shot_bounces_off_the_floor_where_the_parabola_says_at_any_tick_rate)
{
    for (int n = 0; n < 6; n++) {
        pp_stage *stage = pp_stage_create(40, 3);
        stage->rules.tick_rate = 10 + n / 2 * 115;
        stage->map.materials[stage->map.material_count++] =
            (pp_material){"ice", {.surface = PP_SURFACE_SMOOTH}};
        stage->map.terrain = 0;
        pp_ballistics *lob =
            &pp_stage_weapon(stage, n % 2 ? PP_WEAPON_HITSCAN : PP_WEAPON_BULLET)->ballistics;
        *lob = (pp_ballistics){.muzzle.z = PP_ONE,
                               .speed = 20 * PP_ONE,
                               .gravity = 10 * PP_ONE,
                               .range = lob->range,
                               .ricochets = 1,
                               .pulses = 1};
        pp_stage_open(stage);
        pp_stage_fire(stage, pp_stage_spawn(stage, 0, 0, PP_AT(1, 1)), 0, 0);
        while (!pp_stage_event(stage, PP_EVENT_IMPACT)) pp_stage_step(stage);
        PP_ASSERT_NEAR(pp_stage_event(stage, PP_EVENT_IMPACT)->at.x, 1 + 3 * 20 * sqrt(0.2), 0.04);
        pp_stage_destroy(stage);
    }
}

Test(shots, a_body_that_leans_on_a_wall_is_not_hit_through_it)
{
    PP_FOR_SEEDS(100) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(20, 20);
        pp_stage_wall(stage, (pp_vec2){pp_random_between(&random, 8 * PP_ONE, 12 * PP_ONE), 0},
                      PP_AT(10, 20));
        pp_stage_weapon(stage, PP_WEAPON_HITSCAN)->cooldown_us = 0;
        pp_stage_open(stage);
        const pp_body *target = pp_stage_spawn(stage, 0, 1, PP_AT(13, 10)),
                      *shooter = pp_stage_spawn(stage, 0, 0, PP_AT(5, 10));
        pp_stage_order(stage, target, PP_ORDER_MOVE)->move = PP_AT(-1, 0);
        for (int tick = 0; tick < 120; tick++)
            pp_stage_fire(stage, shooter, 0,
                          pp_angle_of(pp_sub2(pp_plan(target->motion.at), PP_AT(5, 10))));
        PP_CHECK(stage->seen[PP_EVENT_HIT] == 0 && stage->seen[PP_EVENT_IMPACT] == 120);
        pp_stage_destroy(stage);
    }
}
