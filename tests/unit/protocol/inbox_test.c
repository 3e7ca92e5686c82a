#include "protocol/inbox.h"

#include <criterion/criterion.h>

static pp_inbox *inbox;
static pp_client_input input;
static pp_id bodies[2];
static pp_order orders[2];

static void set_up(void)
{
    pp_rules rules = pp_default_rules();
    rules.squad_size = 2;
    inbox = pp_inbox_create(&rules);
    bodies[0] = 100;
    bodies[1] = 101;
}

static void tear_down(void)
{
    pp_inbox_destroy(inbox);
}

TestSuite(inbox, .init = set_up, .fini = tear_down, .timeout = 60);

static const pp_unit_order east = {.parts = PP_ORDER_MOVE, .move = {PP_ONE, 0}};

static void give(uint32_t tick, pp_unit_order order)
{
    input.orders[input.order_count++] = (pp_timed_order){tick, order};
}

static bool send(uint32_t tick)
{
    input.tick = tick;
    return pp_inbox_receive(inbox, &input);
}

/// The parts of the first unit's order.
static uint32_t take(uint32_t tick)
{
    return pp_inbox_take(inbox, tick, bodies, 12, orders) > 0 ? orders[0].parts : 0;
}

Test(inbox, a_tap_waits_for_its_tick_and_runs_once_however_often_it_is_sent)
{
    const uint32_t start = UINT32_MAX - 3;
    cr_assert_eq(pp_inbox_lead(inbox, start), PP_NO_LEAD);
    give(start + 5, (pp_unit_order){.parts = PP_ORDER_USE});
    for (uint32_t n = 0; n < 12; n++) {
        cr_assert(send(start + 5 + n));
        cr_assert_not(send(start + 4 + n), "an overtaken input");
        cr_assert_eq(take(start + n), n == 5 ? PP_ORDER_USE : 0);
        cr_assert_eq(pp_inbox_lead(inbox, start + n), 5);
    }
}

Test(inbox, late_shots_run_one_a_tick_each_with_its_own_aim_and_rewind)
{
    input.lag_ticks = 4;
    give(10, (pp_unit_order){.parts = PP_ORDER_AIM | PP_ORDER_FIRE, .aim = 1000});
    give(11, (pp_unit_order){.parts = PP_ORDER_AIM, .aim = 2000});
    give(12, (pp_unit_order){.parts = PP_ORDER_FIRE, .weapon = 1});
    give(13, (pp_unit_order){.parts = PP_ORDER_AIM | PP_ORDER_MOVE, .aim = 3000, .move = {5, 0}});
    send(13);
    cr_assert_eq(take(15) & ~PP_ORDER_PITCH, PP_ORDER_AIM | PP_ORDER_FIRE | PP_ORDER_MOVE);
    cr_assert(orders[0].aim == 1000 && orders[0].rewind_ticks == 9 && orders[0].move.x == 5);
    cr_assert_eq(take(16), PP_ORDER_AIM | PP_ORDER_FIRE);
    cr_assert(orders[0].aim == 2000 && orders[0].weapon == 1 && orders[0].rewind_ticks == 8);
    cr_assert(take(17) == PP_ORDER_AIM && orders[0].aim == 3000);
    cr_assert_eq(take(18), 0);
}

Test(inbox, a_flood_gives_one_order_a_unit_and_no_more_rewind_than_allowed)
{
    input.lag_ticks = 9999;
    for (int32_t n = 0; n < PP_MAX_INPUT_ORDERS; n++)
        give(1 + n / 8, (pp_unit_order){.place = n % 4, .parts = PP_ORDER_MOVE | PP_ORDER_FIRE});
    for (int32_t n = 0; n < 20; n++) send(100 + n);
    cr_assert_eq(pp_inbox_take(inbox, 200, bodies, 12, orders), 2);
    cr_assert(orders[0].body == 100 && orders[1].body == 101 && orders[0].rewind_ticks == 12);
}

Test(inbox, what_finds_no_room_is_not_confirmed)
{
    for (int32_t n = 0; n < PP_MAX_INPUT_ORDERS; n++)
        give(1 + n, (pp_unit_order){.parts = PP_ORDER_USE});
    send(PP_MAX_INPUT_ORDERS);
    cr_assert_lt(pp_inbox_lead(inbox, 0), 100);
    for (uint32_t tick = 1; tick <= PP_MAX_INPUT_ORDERS + 1; tick++) {
        send(PP_MAX_INPUT_ORDERS);
        cr_assert_eq(take(tick), tick <= PP_MAX_INPUT_ORDERS ? PP_ORDER_USE : 0);
    }
}

Test(inbox, units_stop_after_half_a_second_of_silence_and_go_on_after_it)
{
    give(1, east);
    give(1, (pp_unit_order){.parts = PP_ORDER_HOLD_FIRE});
    send(1);
    cr_assert_eq(take(1), PP_ORDER_MOVE | PP_ORDER_FIRE | PP_ORDER_HELD);
    for (uint32_t tick = 2; tick <= 31; tick++)
        cr_assert_eq(take(tick), PP_ORDER_FIRE | PP_ORDER_HELD);
    cr_assert(take(32) == PP_ORDER_MOVE && orders[0].move.x == 0);
    cr_assert_eq(take(33), 0);
    send(34);
    cr_assert(take(34) & PP_ORDER_FIRE && orders[0].move.x == PP_ONE);
}

Test(inbox, a_new_body_is_told_what_holds_and_a_goto_outlasts_silence)
{
    give(1, east);
    give(5, (pp_unit_order){.parts = PP_ORDER_GOTO, .goal_i = 3});
    send(5);
    take(1);
    bodies[0] = PP_NO_BODY;
    cr_assert_eq(take(2), 0);
    bodies[0] = 200;
    cr_assert(take(3) == PP_ORDER_MOVE && orders[0].body == 200 && orders[0].move.x == PP_ONE);
    cr_assert(take(5) == PP_ORDER_GOTO && orders[0].goal_i == 3);
    for (uint32_t tick = 6; tick < 60; tick++) cr_assert_eq(take(tick), 0);
}

Test(inbox, a_restart_stops_the_units_and_takes_any_tick)
{
    give(500, east);
    send(500);
    take(500);
    pp_inbox_restart(inbox);
    cr_assert(take(501) == PP_ORDER_MOVE && orders[0].move.x == 0);
    input.order_count = 0;
    give(3, east);
    cr_assert(send(3));
    cr_assert(take(502) == PP_ORDER_MOVE && orders[0].move.x == PP_ONE);
}
