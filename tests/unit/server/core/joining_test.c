#include "tests/unit/server/core/fixture.h"

#include <stdio.h>

TestSuite(joining, .timeout = 60, .fini = destroy_rig);

static pp_rig_client *join_match(const char *name)
{
    pp_session_def def = pp_default_session_def();
    def.match = name;
    return pp_rig_join(rig, &def);
}

static pp_rig_client *resume(const char *key)
{
    pp_session_def def = pp_default_session_def();
    def.resume_key = key;
    return pp_rig_join(rig, &def);
}

Test(joining, a_name_makes_a_match_with_its_own_seed_and_an_empty_match_ends)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *a = join_match("red"), *b = join_match("red"), *c = join_match(NULL);
    pp_rig_settle(rig);
    cr_assert_eq(pp_core_match_count(rig->core), 2);
    cr_assert_str_eq(c->welcome.match, "default");
    cr_assert_neq(a->welcome.team, b->welcome.team);
    cr_assert_neq(pp_rig_world(a)->def.seed, pp_rig_world(c)->def.seed);
    cr_assert_neq(pp_rig_world(a)->def.seed, rig->def.seed);

    pp_session_end(a->session, "left", "");
    pp_session_end(c->session, "left", "");
    pp_rig_run(rig, 5);
    cr_assert_eq(pp_core_match_count(rig->core), 1);
    cr_assert_eq(pp_session_view(b->session)->players.count, 1);
    cr_assert_eq(pp_session_view(b->session)->bodies.count, 1);
}

Test(joining, each_limit_is_refused_by_name)
{
    rig = pp_rig_create(FIELD(""), RULES(", \"max_bodies\": 2"));
    rig->def.max_matches = 1;
    join_team(0);
    join_team(1);
    pp_rig_client *third = join_team(0), *other = join_match("other"), *lost = join_team(2);
    pp_rig_client *mute = pp_rig_join(rig, NULL);
    pp_rig_run(rig, 601);
    assert_dismissed(third, "full", "limit of 2 players");
    assert_dismissed(other, "full", "limit of 1 matches");
    assert_dismissed(lost, "denied", "no team 2");
    assert_dismissed(mute, "timeout", "no hello");
}

Test(joining, a_late_comer_is_given_the_whole_present)
{
    rig = pp_rig_create(YARDS, RULES(""));
    pp_rig_client *first = join_team(1);
    pp_rig_settle(rig);
    give(first, (pp_unit_order){.parts = PP_ORDER_USE});
    pp_rig_run(rig, 300);
    pp_rig_client *late = join_team(1);
    pp_rig_settle(rig);
    const pp_view *view = pp_session_view(late->session);
    cr_assert(view->bodies.count == 2 && view->players.count == 2);
    cr_assert(view->walls.count == 1 && view->walls.rows[0].open);
}

Test(joining, a_resume_key_takes_the_units_back_at_once_from_a_connection_that_lingers)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *crashed = join_team(1);
    pp_rig_settle(rig);
    const pp_id unit = pp_rig_unit(crashed, 0)->id;
    crashed->frozen = true;
    cr_assert_eq(strlen(crashed->welcome.resume_key), 32);

    pp_rig_client *again = resume(crashed->welcome.resume_key);
    pp_rig_run(rig, 10);
    assert_dismissed(crashed, "replaced", "another connection");
    give(again, walk(0, 1));
    pp_rig_run(rig, 30);
    cr_assert_eq(pp_rig_unit(again, 0)->id, unit);
    cr_assert_gt(pp_rig_unit(again, 0)->motion.at.y, 11 * PP_ONE);
}

Test(joining, a_wrong_key_takes_nothing)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *owner = join_team(0), *other = join_team(0);
    pp_rig_settle(rig);
    cr_assert_str_neq(owner->welcome.resume_key, other->welcome.resume_key);
    pp_welcome altered = owner->welcome;
    altered.resume_key[31] ^= 1;
    pp_rig_client *guesser = resume(altered.resume_key);
    pp_rig_run(rig, 5);
    assert_dismissed(guesser, "denied", "resume key");
    cr_assert_not_null(owner->connection);
}

Test(joining, a_place_is_kept_for_the_grace_period_with_its_events)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.grace_ms = 2000;
    pp_rig_client *away = join_team(0), *stayer = join_team(1);
    pp_rig_settle(rig);
    give(away, walk(0, 1));
    pp_rig_run(rig, 10);
    pp_rig_cut(away);
    const pp_fixed y = pp_rig_unit(away, 0)->motion.at.y;
    give(stayer, fire(LASER, 0));
    pp_rig_run(rig, 110);
    cr_assert_eq(pp_rig_unit(away, 0)->motion.at.y, y);
    pp_rig_reconnect(away);
    pp_rig_run(rig, 20);
    cr_assert_eq(count_events(away, PP_EVENT_FIRE), 1);

    pp_rig_cut(away);
    pp_rig_run(rig, 122);
    cr_assert_null(pp_rig_unit(away, 0));
    pp_rig_reconnect(away);
    pp_rig_run(rig, 5);
    assert_dismissed(away, "denied", "resume key");
}

Test(joining, a_client_that_vanished_while_loading_does_not_keep_others_out)
{
    rig = pp_rig_create(FIELD(""), RULES(", \"max_players\": 1"));
    pp_rig_client *ghost = pp_rig_join(rig, NULL);
    pp_rig_say(ghost, &(pp_message){.type = PP_MESSAGE_HELLO});
    pp_rig_run(rig, 3);
    cr_assert_eq(pp_rig_world(ghost)->body_extent, 0);
    pp_rig_cut(ghost);
    pp_rig_client *next = join_team(0);
    pp_rig_settle(rig);
    cr_assert_not_null(pp_rig_unit(next, 0));
}

static const char *large_map(void)
{
    static char text[2 << 20];
    int size = snprintf(text, sizeof text, "{\"parapet\": 1, \"size\": [256, 256], \"walls\": [");
    for (int n = 0; n < 20000; n++)
        size += snprintf(text + size, sizeof text - size, "{\"circle\": [%d.1, %d.1, 0.1]},",
                         n % 200 + 20, n / 200 + 20);
    snprintf(text + size, sizeof text - size, "], \"spawns\": [{\"at\": [5, 5]}]}");
    return text;
}

Test(joining, a_large_map_is_paced_holds_nobody_up_and_is_sent_once)
{
    rig = pp_rig_create(large_map(), RULES(""));
    cr_assert_gt(rig->game.content.size, 300000);
    pp_rig_client *playing = join_team(0);
    pp_rig_settle(rig);
    pp_rig_client *loading = join_team(1);
    loading->down.delay_us = 150000;
    const int64_t deltas = playing->sent_deltas;
    pp_rig_run(rig, 20);
    cr_assert_lt(loading->sent_bytes, (int64_t)rig->game.content.size);
    cr_assert_eq(playing->sent_deltas, deltas + 20);
    pp_rig_settle(rig);
    cr_assert_lt(loading->largest_backlog, 100 * 1024);

    const int64_t bytes = loading->sent_bytes;
    pp_rig_cut(loading);
    pp_rig_reconnect(loading);
    pp_rig_run(rig, 60);
    cr_assert_eq(pp_session_state_of(loading->session), PP_SESSION_PLAYING);
    cr_assert_lt(loading->sent_bytes - bytes, 20000);
}

Test(joining, shutting_down_tells_everyone)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *clients[3];
    clients[0] = join_team(0);
    clients[1] = spectate(PP_NONE);
    clients[2] = pp_rig_join(rig, NULL);
    pp_rig_settle(rig);
    pp_core_destroy(rig->core);
    rig->core = NULL;
    for (int n = 0; n < 3; n++) assert_dismissed(clients[n], "shutdown", "shutting down");
}
