#include "tests/unit/server/core/fixture.h"

#include <stdio.h>

TestSuite(timing, .timeout = 60, .fini = destroy_rig);

Test(timing, ticks_do_not_drift)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.silence_ms = INT32_MAX;
    const pp_world *world = pp_rig_world(join_by_hand(0));
    const uint32_t first = world->tick;
    const int64_t start_us = pp_core_advance(rig->core, rig->now_us);
    int64_t due_us = start_us;
    while (world->tick - first < 6000) due_us = pp_core_advance(rig->core, due_us + 700);
    cr_assert_eq(due_us - start_us, 100 * (int64_t)PP_MICROSECONDS);
}

Test(timing, a_short_stall_is_caught_up_a_tick_at_a_time_and_a_long_one_is_given_up)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    const pp_world *world = pp_rig_world(join_by_hand(0));
    const uint32_t first = world->tick;
    int32_t calls = 1;
    while (pp_core_advance(rig->core, rig->now_us + 100000) <= rig->now_us + 100000) calls++;
    cr_assert(calls == 6 && world->tick == first + 6);
    while (pp_core_advance(rig->core, rig->now_us + 5000000) <= rig->now_us + 5000000) continue;
    cr_assert_leq(world->tick, first + 8);
}

static int32_t ticks_run;

static void count_tick(void *context, const pp_tick_report *report)
{
    (void)context;
    (void)report;
    ticks_run++;
}

Test(timing, matches_tick_at_different_moments)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.on_tick = count_tick;
    for (int n = 0; n < 16; n++) {
        pp_message hello = {.type = PP_MESSAGE_HELLO};
        snprintf(hello.hello.match, sizeof hello.hello.match, "%d", n);
        pp_rig_say(pp_rig_join(rig, NULL), &hello);
    }
    pp_rig_run(rig, 3);
    int64_t due_us = pp_core_advance(rig->core, rig->now_us);
    for (int n = 0; n < 40; n++) {
        ticks_run = 0;
        due_us = pp_core_advance(rig->core, due_us);
        cr_assert_eq(ticks_run, 2);
    }
}

Test(timing, deltas_come_at_the_lower_of_the_rules_rate_and_the_clients)
{
    rig = pp_rig_create(FIELD(""), RULES(", \"send_rate\": 20"));
    pp_session_def def = pp_default_session_def();
    def.send_rate = 10;
    def.encoding = PP_ENCODING_PACKED;
    pp_rig_client *clients[2];
    clients[0] = join_team(0);
    clients[1] = pp_rig_join(rig, &def);
    pp_rig_settle(rig);
    give(clients[0], fire(RIFLE, 0));
    const int64_t before[] = {clients[0]->sent_deltas, clients[1]->sent_deltas};
    pp_rig_run(rig, 120);
    cr_assert_eq(clients[0]->sent_deltas - before[0], 40);
    cr_assert_eq(clients[1]->sent_deltas - before[1], 20);
    cr_assert_eq(count_events(clients[1], PP_EVENT_HIT), 1);
}

Test(timing, a_silent_client_is_dismissed_and_may_come_back)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.silence_ms = 1000;
    pp_rig_client *client = join_team(0);
    pp_rig_settle(rig);
    client->frozen = true;
    pp_rig_run(rig, 62);
    assert_dismissed(client, "timeout", "no input came for 1 s");
    cr_assert_not_null(pp_rig_unit(client, 0));
}

Test(timing, events_come_once_through_loss_and_across_the_ticks_wrap)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.first_tick = UINT32_MAX - 400;
    pp_rig_client *shooter = join_team(0), *target = join_team(1);
    target->up = target->down = (pp_lane){.delay_us = 60000,
                                          .jitter_us = 40000,
                                          .loss_percent = 30,
                                          .duplicate_percent = 10,
                                          .random = {pp_test_seed()}};
    pp_rig_settle(rig);
    for (int32_t shot = 0; shot < 40; shot++) {
        give(shooter, fire(RIFLE, 0));
        pp_rig_run(rig, 20);
    }
    pp_rig_run(rig, 120);
    cr_assert_eq(count_events(target, PP_EVENT_HIT), 40, "PP_SEED=%" PRIu64, pp_test_seed());
    cr_assert_eq(pp_session_stats_of(target->session).mismatches, 0);
}
