#include "tests/unit/client/course.h"

TestSuite(prediction, .timeout = 120, .fini = close_course);

enum { STEP = 4 * PP_ONE / 60 + 1 };

static pp_unit_order walk(pp_fixed x, pp_fixed y)
{
    return (pp_unit_order){.parts = PP_ORDER_MOVE, .move = {x, y}};
}

/// Walks into everything, with jumps tapped and held.
static void romp(pp_rig_client *client, pp_random *random, int32_t ticks)
{
    for (int32_t tick = 0; tick < ticks; tick++) {
        const pp_vec2 move = pp_along2(pp_direction_of((pp_angle)pp_random_next(random)), PP_ONE);
        pp_unit_order order = {.move = move, .held_jump = pp_random_chance(random, 20)};
        if (pp_random_chance(random, 5)) order.parts |= PP_ORDER_MOVE;
        if (pp_random_chance(random, 2)) order.parts |= PP_ORDER_JUMP;
        if (pp_random_chance(random, 2)) order.parts |= PP_ORDER_HOLD_JUMP;
        if (pp_random_chance(random, 10)) order.parts |= PP_ORDER_FIRE;
        tell(client, order);
        pp_rig_run(rig, 1);
    }
}

static pp_vec3 drawn_at(pp_rig_client *client, int32_t player)
{
    const pp_view *drawn = pp_session_drawn(client->session);
    for (int32_t n = 0; n < drawn->bodies.count; n++)
        if (drawn->bodies.rows[n].player == player) return drawn->bodies.rows[n].at;
    cr_assert_fail("player %d is not drawn", player);
    return (pp_vec3){0};
}

Test(prediction, alone_at_150_ms_it_needs_no_correction)
{
    static const struct {
        const char *rules;
        int32_t rate;
    } cases[] = {{"", 0},
                 {"", 20},
                 {", \"movement\": \"grid\"", 0},
                 {", \"tick_rate\": 20", 0},
                 {", \"tick_rate\": 240", 60}};
    for (size_t n = 0; n < PP_COUNT_OF(cases); n++) {
        open_course(cases[n].rules);
        rig->def.first_tick = UINT32_MAX - 400;
        pp_session_def def = player_of(0);
        def.send_rate = def.input_rate = cases[n].rate;
        pp_rig_client *client = enter(def, 150);
        pp_rig_run(rig, rig->rules.tick_rate);
        romp(client, &(pp_random){pp_test_seed() + n}, 1500);
        cr_expect_eq(stats_of(client).corrections, 0, "case %zu; PP_SEED=%" PRIu64, n,
                     pp_test_seed());
        cr_expect_eq(stats_of(client).mismatches, 0);

        tell(client, (pp_unit_order){.parts = PP_ORDER_MOVE | PP_ORDER_HOLD_JUMP});
        pp_rig_run(rig, 2 * rig->rules.tick_rate);
        const pp_vec3 drawn = drawn_at(client, 0), truth = pp_rig_unit(client, 0)->motion.at;
        cr_expect(pp_equal2(pp_plan(drawn), pp_plan(truth)) && drawn.z == truth.z, "case %zu", n);
        close_course();
    }
}

Test(prediction, a_unit_moves_at_once_and_before_the_server_knows)
{
    open_course("");
    pp_rig_client *client = enter(player_of(0), 150);
    pp_rig_run(rig, 60);
    const pp_fixed start = drawn_at(client, 0).x;
    tell(client, walk(PP_ONE, 0));
    pp_rig_run(rig, 3);
    cr_assert_geq(drawn_at(client, 0).x - start, STEP);
    cr_assert_eq(pp_rig_unit(client, 0)->motion.at.x, start);
}

Test(prediction, jitter_and_loss_are_absorbed_by_a_longer_lead)
{
    open_course("");
    pp_rig_client *client = enter(player_of(0), 150);
    client->up.jitter_us = client->down.jitter_us = 30000;
    client->up.loss_percent = client->down.loss_percent = 10;
    pp_rig_run(rig, 120);
    romp(client, &(pp_random){pp_test_seed()}, 3000);
    cr_log_info("%" PRId64 " corrections in %" PRId64 " deltas", stats_of(client).corrections,
                stats_of(client).deltas);
    cr_assert_lt(stats_of(client).corrections, stats_of(client).deltas / 100);
}

Test(prediction, the_clock_follows_the_round_trip_up_and_down)
{
    open_course("");
    pp_rig_client *client = enter(player_of(0), 0);
    static const int32_t trips_ms[] = {0, 400, 60, 900, 150};
    for (size_t n = 0; n < PP_COUNT_OF(trips_ms); n++) {
        client->up.delay_us = client->down.delay_us = trips_ms[n] * 500;
        pp_rig_run(rig, 6 * 60);
        const pp_session_stats stats = stats_of(client);
        cr_expect(stats.lead_ticks >= 0 && stats.lead_ticks <= 2, "a lead of %d at %d ms",
                  stats.lead_ticks, trips_ms[n]);
        cr_expect_lt(pp_abs64(stats.round_trip_us - trips_ms[n] * 1000), 30000);
    }
}

Test(prediction, a_door_that_opens_corrects_it_without_a_jump)
{
    open_course("");
    pp_rig_client *client = enter(player_of(0), 150);
    tell(client, (pp_unit_order){.parts = PP_ORDER_GOTO, .goal_i = 4, .goal_j = 7});
    pp_rig_run(rig, 120);
    tell(client, walk(0, PP_ONE));
    pp_rig_run(rig, 30);
    cr_assert_eq(stats_of(client).corrections, 0, "a goto is not predicted, so it is never wrong");
    tell(client, (pp_unit_order){.parts = PP_ORDER_USE});
    pp_fixed y = drawn_at(client, 0).y;
    for (int32_t tick = 0; tick < 90; tick++) {
        pp_rig_run(rig, 1);
        cr_assert_leq(pp_abs(drawn_at(client, 0).y - y), 4 * STEP);
        y = drawn_at(client, 0).y;
    }
    cr_assert_gt(stats_of(client).corrections, 0);
    cr_assert(y > 9 * PP_ONE && y == pp_rig_unit(client, 0)->motion.at.y);
}

Test(prediction, others_move_evenly_through_a_low_send_rate_jitter_and_loss)
{
    open_course("");
    pp_session_def def = player_of(0);
    def.send_rate = 20;
    pp_rig_client *watcher = enter(def, 100), *walker = enter(player_of(1), 0);
    watcher->down.jitter_us = 30000;
    watcher->down.loss_percent = 10;
    pp_rig_run(rig, 120);
    tell(walker, walk(PP_ONE, 0));
    pp_rig_run(rig, 60);
    for (int32_t tick = 0; tick < 400; tick++) {
        const pp_fixed before = drawn_at(watcher, 1).x;
        pp_rig_run(rig, 1);
        const pp_fixed x = drawn_at(watcher, 1).x, behind = pp_rig_unit(walker, 0)->motion.at.x - x;
        cr_assert(x - before > STEP / 3 && x - before < 2 * STEP, "tick %d: %d", tick, x - before);
        cr_assert(behind > 3 * STEP && behind < 12 * STEP, "tick %d: %d", tick, behind);
    }
}
