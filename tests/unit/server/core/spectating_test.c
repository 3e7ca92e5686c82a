#include "tests/unit/server/core/fixture.h"

TestSuite(spectating, .timeout = 60, .fini = destroy_rig);

static int32_t bodies_seen_by(const pp_rig_client *client)
{
    return pp_session_view(client->session)->bodies.count;
}

Test(spectating, by_default_no_spectator_sees_a_players_present)
{
    rig = pp_rig_create(YARDS, RULES(""));
    pp_rig_client *player = join_team(1);
    pp_rig_settle(rig);
    pp_rig_client *all = spectate(PP_NONE), *follower = spectate(1), *rival = spectate(0);
    pp_rig_settle(rig);
    cr_assert_str_eq(all->notice.code, "delay");
    cr_assert_not_null(strstr(follower->notice.text, "30 s behind"));
    cr_assert_eq(pp_session_view(all->session)->players.count, 1);

    give(player, fire(RIFLE, 0));
    for (int32_t second = 0; second < 29; second++) {
        pp_rig_run(rig, 60);
        cr_assert_eq(bodies_seen_by(all) + bodies_seen_by(follower), 0);
        cr_assert_eq(count_events(all, PP_EVENT_FIRE), 0);
    }
    give(player, walk(0, 1));
    pp_rig_run(rig, 120);
    cr_assert(bodies_seen_by(all) == 1 && bodies_seen_by(follower) == 1);
    cr_assert_eq(bodies_seen_by(rival), 0);
    cr_assert_eq(count_events(all, PP_EVENT_FIRE), 1);
    cr_assert_eq(pp_session_view(all->session)->bodies.rows[0].at.y, 10 * PP_ONE);
    cr_assert_eq(pp_session_stats_of(all->session).mismatches, 0);
}

Test(spectating, the_servers_own_bots_are_shown_live_until_a_player_joins)
{
    rig = pp_rig_create(YARDS, RULES(""));
    rig->def.spectator_delay_ms = 1000;
    rig->in_house = true;
    join_team(0);
    join_team(1);
    rig->in_house = false;
    pp_rig_client *all = spectate(PP_NONE);
    pp_rig_run(rig, 10);
    cr_assert_eq(bodies_seen_by(all), 2);
    cr_assert_str_empty(all->notice.code);
    count_events(all, PP_EVENT_JOIN);

    pp_session_def def = pp_default_session_def();
    def.bot = true;
    pp_rig_join(rig, &def);
    pp_rig_run(rig, 55);
    cr_assert_eq(bodies_seen_by(all), 0);
    pp_rig_run(rig, 20);
    cr_assert_eq(bodies_seen_by(all), 3);
    cr_assert_eq(count_events(all, PP_EVENT_JOIN), 1);
}

Test(spectating, a_delay_that_the_host_sets_is_exact_and_holds_without_fog)
{
    rig = pp_rig_create(FIELD(""), RULES(", \"fog\": false"));
    rig->def.spectator_delay_ms = 500;
    rig->def.always_delay = true;
    pp_rig_client *player = join_team(0), *all = spectate(PP_NONE);
    pp_rig_run(rig, 60);
    give(player, walk(0, 1));
    pp_rig_run(rig, 120);
    const pp_fixed live = pp_session_view(player->session)->bodies.rows[0].at.y;
    const pp_fixed late = pp_session_view(all->session)->bodies.rows[0].at.y;
    cr_assert_lt(pp_abs(live - late - 2 * PP_ONE), PP_ONE / 20);
}

Test(spectating, a_spectators_orders_command_nothing)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *player = join_team(0), *watcher = pp_rig_join(rig, NULL);
    pp_rig_say(watcher, &(pp_message){.type = PP_MESSAGE_HELLO, .hello = {.spectate = true}});
    pp_rig_settle(rig);
    send_by_hand(watcher, walk(1, 0), 0, 0);
    pp_rig_run(rig, 10);
    cr_assert_gt(watcher->sent_deltas, 0);
    cr_assert_eq(pp_rig_unit(player, 0)->motion.at.x, 5 * PP_ONE);
}

Test(spectating, one_who_waits_for_the_picture_is_not_told_of_hidden_deaths)
{
    rig = pp_rig_create(YARDS, "{\"parapet\": 1, \"friendly_fire\": true, \"units\": {\"s\": "
                               "{\"weapons\": [\"axe\"]}}, \"weapons\": {\"axe\": {\"kind\": "
                               "\"sector\", \"damage\": 100, \"reach\": 5, \"angle\": 360}}}");
    pp_rig_client *killer = join_team(1), *victim = join_team(1);
    pp_rig_settle(rig);
    give(killer, fire(0, 0));
    pp_rig_run(rig, 10);
    const int32_t player = victim->welcome.player;
    cr_assert_eq(pp_rig_world(victim)->players[player].deaths, 1);
    pp_rig_client *all = spectate(PP_NONE), *follower = spectate(1);
    pp_rig_run(rig, 10);
    cr_assert_eq(pp_session_view(all->session)->players.rows[player].deaths, 0);
    cr_assert_eq(pp_session_view(follower->session)->players.rows[player].deaths, 0);
}
