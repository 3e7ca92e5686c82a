#include "server/sim/workings.h"
#include "tests/scenes/checks.h"

TestSuite(route, .timeout = 120);

static void send(pp_stage *stage, const pp_body *body, int32_t i, int32_t j)
{
    pp_order *order = pp_stage_order(stage, body, PP_ORDER_GOTO);
    order->goal_i = i;
    order->goal_j = j;
}

/// The ticks until an event of this kind, or PP_NONE.
static int32_t run_until(pp_stage *stage, pp_event_kind kind, int32_t most)
{
    for (int32_t tick = 1; tick <= most; tick++) {
        pp_stage_step(stage);
        if (pp_stage_event(stage, kind)) return tick;
    }
    return PP_NONE;
}

Test(route, a_hopeless_search_on_the_largest_map_is_spread_out_and_delays_no_short_order)
{
    pp_stage *stage = pp_stage_create(PP_MAX_MAP_SIDE, PP_MAX_MAP_SIDE);
    pp_stage_circle(stage, PP_AT(900, 900), 5 * PP_ONE);
    pp_stage_open(stage);
    const pp_body *hopeless = pp_stage_spawn(stage, 0, 0, PP_AT(5.5, 5.5));
    const pp_body *other = pp_stage_spawn(stage, 0, 0, PP_AT(9.5, 9.5));
    send(stage, hopeless, 900, 900);
    pp_stage_step(stage);
    send(stage, other, 13, 9);
    int32_t ticks = 0;
    for (int32_t visited = 0; !pp_stage_event(stage, PP_EVENT_REFUSED); ticks++) {
        const int32_t now = pp_search_visited_count(stage->world->workings->long_searches->search);
        cr_assert_leq(now - visited, 4000);
        visited = now;
        cr_assert_eq(stage->seen[PP_EVENT_ARRIVE], ticks > 60);
        pp_stage_step(stage);
    }
    cr_assert(stage->refused[PP_REFUSED_NO_PATH] == 1 && ticks > 250 && ticks < 300);
    pp_stage_destroy(stage);
}

Test(route, a_path_longer_than_a_route_holds_is_walked_whole_at_any_tick_rate)
{
    for (int32_t tick_rate = 10; tick_rate <= 240; tick_rate += 115) {
        pp_stage *stage = pp_stage_create(200, 200);
        stage->rules.tick_rate = tick_rate;
        pp_stage_open(stage);
        send(stage, pp_stage_spawn(stage, 0, 0, PP_AT(0.5, 0.5)), 199, 101);
        const int32_t ticks = run_until(stage, PP_EVENT_ARRIVE, 100 * tick_rate);
        cr_assert_eq(pp_stage_event(stage, PP_EVENT_ARRIVE)->steps, 300);
        cr_assert_float_eq(ticks, 75.0 * tick_rate, 3 + tick_rate / 20.0);
        pp_stage_destroy(stage);
    }
}

Test(route, units_that_cross_in_a_crowd_all_arrive_and_on_a_grid_never_share_a_tile)
{
    PP_FOR_SEEDS(60) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(9, 9);
        stage->rules.movement = (pp_movement)(seed % 2);
        pp_stage_open(stage);
        const int32_t shift = pp_random_between(&random, 0, 3);
        for (int32_t n = 0; n < 8; n++)
            pp_stage_spawn(stage, 0, 0, PP_AT(n < 4 ? 0.5 : 8.5, 2.5 + n % 4));
        for (int32_t n = 0; n < 8; n++) {
            send(stage, &stage->world->bodies[n], n < 4 ? 7 : 1, 2 + (n + shift) % 4);
            pp_stage_run(stage, pp_random_between(&random, 0, 4));
        }
        for (int tick = 0; tick < 900; tick++) {
            bool taken[9][9] = {0};
            pp_stage_step(stage);
            for (int32_t n = 0; n < 8 && stage->rules.movement == PP_MOVEMENT_GRID; n++) {
                const pp_vec3 at = stage->world->bodies[n].motion.at;
                PP_CHECK(!taken[pp_floor(at.y)][pp_floor(at.x)]);
                taken[pp_floor(at.y)][pp_floor(at.x)] = true;
            }
        }
        PP_CHECK(stage->seen[PP_EVENT_ARRIVE] == 8);
        pp_stage_destroy(stage);
    }
}

Test(route, a_unit_goes_round_one_that_stands_in_its_way_and_gives_up_on_a_taken_goal)
{
    for (int32_t goal = 5; goal <= 9; goal += 4) {
        pp_stage *stage = pp_stage_create(10, 3);
        pp_stage_open(stage);
        pp_stage_spawn(stage, 0, 0, PP_AT(5.5, 1.5));
        send(stage, pp_stage_spawn(stage, 0, 0, PP_AT(0.5, 1.5)), goal, 1);
        const int32_t ticks = run_until(stage, goal == 5 ? PP_EVENT_REFUSED : PP_EVENT_ARRIVE, 400);
        cr_assert(goal == 5 ? ticks >= 240 && ticks <= 250 && stage->refused[PP_REFUSED_BLOCKED]
                            : ticks > 0 && ticks < 200,
                  "%d", ticks);
        pp_stage_destroy(stage);
    }
}

Test(route, a_door_that_shuts_ahead_is_gone_round_or_ends_the_order)
{
    for (int32_t height = 1; height <= 2; height++) {
        pp_stage *stage = pp_stage_create(10, height);
        pp_wall *door = pp_stage_wall(stage, PP_AT(6, 0), PP_AT(6, 1));
        door->traits.door = door->traits.open = true;
        pp_stage_open(stage);
        const pp_body *walker = pp_stage_spawn(stage, 0, 0, PP_AT(0.5, 0.5));
        send(stage, walker, 9, 0);
        pp_stage_run(stage, 70);
        pp_stage_order(stage, walker, PP_ORDER_USE);
        pp_stage_run(stage, 200);
        cr_assert(stage->seen[PP_EVENT_DOOR] == 1);
        cr_assert(height == 1 ? stage->refused[PP_REFUSED_NO_PATH] == 1
                              : stage->seen[PP_EVENT_ARRIVE] == 1);
        pp_stage_destroy(stage);
    }
}

Test(route, a_ledge_that_another_body_fills_ends_as_blocked)
{
    pp_stage *stage = pp_stage_create(6, 1);
    pp_stage_tiles(stage, (pp_rect){3, 0, 3, 1}, PP_TILES(0.8));
    pp_stage_open(stage);
    pp_stage_spawn(stage, 0, 0, PP_AT(3.3, 0.5));
    send(stage, pp_stage_spawn(stage, 0, 0, PP_AT(0.5, 0.5)), 5, 0);
    cr_assert_gt(run_until(stage, PP_EVENT_REFUSED, 400), 0);
    cr_assert_eq(stage->refused[PP_REFUSED_BLOCKED], 1);
    pp_stage_destroy(stage);
}

Test(route, move_cancels_goto_and_goto_clears_move)
{
    pp_stage *stage = pp_stage_create(20, 3);
    pp_stage_open(stage);
    const pp_body *body = pp_stage_spawn(stage, 0, 0, PP_AT(0.5, 1.5));
    pp_stage_order(stage, body, PP_ORDER_MOVE)->move = PP_AT(1, 0);
    send(stage, body, 2, 1);
    pp_stage_run(stage, 90);
    PP_ASSERT_NEAR(body->motion.at.x, 2.5, 1e-9);
    send(stage, body, 19, 1);
    pp_stage_run(stage, 15);
    pp_stage_order(stage, body, PP_ORDER_MOVE);
    pp_stage_run(stage, 300);
    PP_ASSERT_NEAR(body->motion.at.x, 3.5, 0.001);
    cr_assert(stage->seen[PP_EVENT_ARRIVE] == 1 && stage->seen[PP_EVENT_REFUSED] == 0);
    pp_stage_destroy(stage);
}
