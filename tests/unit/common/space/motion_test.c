#include "tests/scenes/checks.h"

#include <math.h>

TestSuite(motion, .timeout = 120);

static const int32_t tick_rates[] = {10, 24, 60, 144, 240};

static void walk(pp_stage *stage, const pp_body *body, pp_vec2 move, double seconds)
{
    pp_stage_order(stage, body, PP_ORDER_MOVE)->move = move;
    pp_stage_run(stage, (int32_t)lround(seconds * stage->rules.tick_rate));
}

static const pp_body *open_with_body(pp_stage *stage, pp_vec2 at)
{
    pp_stage_open(stage);
    return pp_stage_spawn(stage, 0, 0, at);
}

Test(motion, a_body_slides_along_slanted_seams_at_full_speed)
{
    PP_FOR_SEEDS(100) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(40, 40);
        const pp_dir2 along = pp_direction_of((pp_angle)pp_random_next(&random)),
                      into = pp_right_of(along);
        for (int n = -3; n < 40; n++)
            pp_stage_wall(stage, pp_add2(PP_AT(20, 20), pp_along2(along, n * 20000)),
                          pp_add2(PP_AT(20, 20), pp_along2(along, (n + 1) * 20000)));
        const pp_vec2 start = pp_add2(PP_AT(20, 20), pp_along2(into, PP_TILES(-0.31)));
        const pp_body *body = open_with_body(stage, start);
        walk(stage, body, pp_add2(pp_along2(along, PP_TILES(0.6)), pp_along2(into, PP_TILES(0.8))),
             4);
        const pp_vec2 moved = pp_sub2(pp_plan(body->motion.at), start);
        PP_CHECK(fabs(pp_real(pp_project2(moved, along)) - 9.6) < 0.02);
        PP_CHECK(fabs(pp_real(pp_project2(moved, into)) - 0.01) < 0.001);
        pp_stage_destroy(stage);
    }
}

Test(motion, a_body_comes_to_rest_deep_in_a_wedge_at_any_tick_rate)
{
    for (size_t n = 0; n < PP_COUNT_OF(tick_rates); n++) {
        pp_stage *stage = pp_stage_create(20, 20);
        stage->rules.tick_rate = tick_rates[n];
        pp_stage_polyline(stage, (pp_vec2[]){PP_AT(2, 8), PP_AT(18, 10), PP_AT(2, 12)}, 3);
        const pp_body *body = open_with_body(stage, PP_AT(4, 9));
        walk(stage, body, PP_AT(1, 0), 5);
        PP_ASSERT_NEAR(body->motion.at.x, 18 - 0.3 * sqrt(65), 0.002);
        cr_assert(pp_is_zero2(pp_plan(body->moved)));
        pp_stage_destroy(stage);
    }
}

Test(motion, a_body_slides_round_the_inside_of_a_circle)
{
    pp_stage *stage = pp_stage_create(20, 20);
    pp_stage_circle(stage, PP_AT(10, 10), 3 * PP_ONE);
    const pp_body *body = open_with_body(stage, PP_AT(10, 7.5));
    walk(stage, body, PP_AT(1, 0), 6);
    PP_ASSERT_NEAR(body->motion.at.x, 12.7, 0.002);
    PP_ASSERT_NEAR(body->motion.at.y, 10, 0.02);
    pp_stage_destroy(stage);
}

Test(motion, a_body_as_wide_as_a_corridor_passes_it)
{
    pp_stage *stage = pp_stage_create(12, 3);
    pp_stage_tiles(stage, (pp_rect){2, 0, 8, 1}, 0)->kind = PP_TILE_BLOCKED;
    pp_stage_wall(stage, PP_AT(2, 2), PP_AT(10, 2));
    stage->rules.units[0].radius = PP_HALF;
    const pp_body *body = open_with_body(stage, PP_AT(0.5, 1.5));
    walk(stage, body, PP_AT(1, 0), 2.5);
    PP_ASSERT_NEAR(body->motion.at.x, 10.5, 0.002);
    pp_stage_destroy(stage);
}

Test(motion, a_jump_reaches_a_ledge_of_its_own_height_and_no_higher_at_any_tick_rate)
{
    for (size_t n = 0; n < 4 * PP_COUNT_OF(tick_rates); n++) {
        const bool too_high = n & 1;
        pp_stage *stage = pp_stage_create(20, 3);
        stage->rules.tick_rate = tick_rates[n / 4];
        stage->rules.units[0].jump_curve = n & 2 ? PP_JUMP_EASE : PP_JUMP_PARABOLA;
        pp_stage_tiles(stage, (pp_rect){4, 0, 16, 3}, too_high ? PP_TILES(1.02) : PP_ONE);
        const pp_body *body = open_with_body(stage, PP_AT(3.7, 1.5));
        pp_stage_order(stage, body, PP_ORDER_JUMP);
        walk(stage, body, PP_AT(1, 0), 1);
        cr_assert_eq(body->motion.at.z, too_high ? 0 : PP_ONE, "case %zu", n);
        pp_stage_destroy(stage);
    }
}

Test(motion, a_fall_follows_the_parabola_and_friction_its_distance_at_any_tick_rate)
{
    for (size_t n = 0; n < PP_COUNT_OF(tick_rates); n++) {
        pp_stage *stage = pp_stage_create(20, 3);
        stage->rules.tick_rate = tick_rates[n];
        pp_stage_open(stage);
        pp_stage_ruling(stage, PP_RULING_SPAWN)->at = (pp_vec3){PP_ONE, PP_ONE, 50 * PP_ONE};
        pp_ruling *pushed = pp_stage_ruling(stage, PP_RULING_SPAWN);
        pushed->at = (pp_vec3){2 * PP_ONE, PP_ONE, 0};
        pushed->push = PP_AT(13, 0);
        pp_stage_run(stage, 2 * tick_rates[n]);
        PP_ASSERT_NEAR(stage->world->bodies[0].motion.at.z, 10, 0.005);
        PP_ASSERT_NEAR(stage->world->bodies[1].motion.at.x, 2 + 13.0 * 13 / 40, 0.002);
        pp_stage_destroy(stage);
    }
}

static pp_stage *ramp_of(double slope, double lip)
{
    pp_stage *stage = pp_stage_create(20, 3);
    pp_stage_tiles(stage, (pp_rect){4, 0, 4, 3}, PP_TILES(2 * slope))->slope.x = PP_TILES(slope);
    pp_stage_tiles(stage, (pp_rect){8, 0, 12, 3}, PP_TILES(4 * slope + lip));
    return stage;
}

Test(motion, the_steepest_ramp_is_walked_both_ways_even_with_a_lip_or_a_wide_body)
{
    for (size_t n = 0; n < 4 * PP_COUNT_OF(tick_rates); n++) {
        pp_stage *stage = ramp_of(1.19, n & 1 ? 0.25 : 0);
        stage->rules.tick_rate = tick_rates[n / 4];
        if (n & 2) stage->rules.units[0].radius = PP_TILES(1.4);
        const pp_body *body = open_with_body(stage, PP_AT(2, 1.5));
        walk(stage, body, PP_AT(1, 0), 2.5);
        PP_ASSERT_NEAR(body->motion.at.x, 12, 0.01);
        walk(stage, body, PP_AT(-1, 0), 2.5);
        cr_assert(body->motion.at.z == 0 && stage->seen[PP_EVENT_LAND] == 0, "case %zu", n);
        pp_stage_destroy(stage);
    }
}

Test(motion, a_slope_that_is_too_steep_is_not_climbed_but_is_slid_along)
{
    pp_stage *stage = ramp_of(1.25, 0);
    const pp_body *body = open_with_body(stage, PP_AT(2, 0.5));
    walk(stage, body, PP_AT(0.96, 0.28), 1.5);
    PP_ASSERT_NEAR(body->motion.at.x, 3.96, 0.05);
    PP_ASSERT_NEAR(body->motion.at.y, 0.5 + 0.28 * 6, 0.01);
    cr_assert_eq(body->motion.at.z, 0);
    pp_stage_destroy(stage);
}

Test(motion, a_body_that_comes_down_astride_a_wall_goes_to_the_nearer_side_with_room)
{
    const double starts[] = {4.9, 5.1, 9.9}, ends[] = {4.7, 5.3, 10.3};
    for (int n = 0; n < 3; n++) {
        pp_stage *stage = pp_stage_create(20, 3);
        pp_stage_wall(stage, PP_AT(5, 0), PP_AT(5, 3))->traits.top = PP_ONE;
        pp_stage_wall(stage, PP_AT(10, 0), PP_AT(10, 3))->traits.top = PP_ONE;
        pp_stage_wall(stage, PP_AT(9.5, 0), PP_AT(9.5, 3));
        pp_stage_open(stage);
        const pp_body *body =
            pp_stage_spawn_at(stage, 0, 0, pp_at_height(PP_AT(starts[n], 1.5), 2 * PP_ONE));
        pp_stage_run(stage, 60);
        PP_ASSERT_NEAR(body->motion.at.x, ends[n], 0.001);
        cr_assert(body->motion.grounded && body->motion.at.z == 0);
        pp_stage_destroy(stage);
    }
}

Test(motion, a_body_falls_when_what_it_stands_on_walks_away)
{
    pp_stage *stage = pp_stage_create(20, 3);
    const pp_body *lower = open_with_body(stage, PP_AT(2, 1.5));
    const pp_body *upper =
        pp_stage_spawn_at(stage, 0, 0, pp_at_height(PP_AT(2, 1.5), PP_TILES(1.5)));
    cr_assert(upper->motion.grounded);
    walk(stage, lower, PP_AT(1, 0), 1);
    cr_assert(upper->motion.at.z == 0 && upper->motion.at.x == 2 * PP_ONE);
    pp_stage_destroy(stage);
}

Test(motion, a_ball_bounces_off_a_pillar_at_the_true_angle_at_any_tick_rate)
{
    for (size_t n = 0; n < PP_COUNT_OF(tick_rates); n++) {
        pp_stage *stage = pp_stage_create(40, 40);
        stage->rules.tick_rate = tick_rates[n];
        stage->rules.units[0].friction = 0;
        stage->rules.units[0].bounce = PP_WHOLE;
        pp_stage_circle(stage, PP_AT(20, 20), PP_TILES(0.7));
        pp_stage_open(stage);
        pp_ruling *ball = pp_stage_ruling(stage, PP_RULING_SPAWN);
        ball->at = pp_at_height(PP_AT(15, 20.5), 0);
        ball->push = PP_AT(10, 0);
        pp_stage_run(stage, tick_rates[n]);
        PP_ASSERT_NEAR(stage->world->bodies[0].motion.push.x, -5, 0.005);
        PP_ASSERT_NEAR(stage->world->bodies[0].motion.at.y, 20.5 + (5 + sqrt(0.75)) * sqrt(0.75),
                       0.005);
        pp_stage_destroy(stage);
    }
}
