#include "server/core/control.h"
#include "tests/unit/server/core/fixture.h"

TestSuite(control, .timeout = 60, .fini = destroy_rig);

/// With a core, which the rig makes for its first client.
static pp_rig_client *start_with_a_player(void)
{
    pp_rig_client *player = join_team(0);
    pp_rig_settle(rig);
    return player;
}

static bool start_match(const char *name, pp_denial *denial)
{
    return pp_core_start_match(rig->core, rig->now_us, name, "", "", denial);
}

Test(control, a_match_made_ahead_waits_only_so_long)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.empty_ms = 1000;
    start_with_a_player();
    pp_denial denial;
    cr_assert(start_match("ahead", &denial));
    pp_rig_run(rig, 58);
    cr_assert_not_null(pp_core_world(rig->core, "ahead"));
    pp_rig_run(rig, 4);
    cr_assert_null(pp_core_world(rig->core, "ahead"));
    const pp_census census = pp_core_census(rig->core);
    cr_assert(census.matches == 1 && census.matches_started == 2 && census.matches_ended == 1);
    cr_assert_eq(census.tick_lateness.count, census.ticks);
}

Test(control, a_kick_frees_the_place_of_one_who_is_present_or_away)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *present = start_with_a_player(), *away = join_team(1);
    pp_rig_settle(rig);
    pp_rig_cut(away);
    pp_player_summary players[2];
    pp_core_list_players(rig->core, PP_DEFAULT_MATCH, players);
    cr_assert(players[0].connected && !players[1].connected && players[1].team == 1);

    cr_assert(pp_core_kick(rig->core, PP_DEFAULT_MATCH, 1));
    cr_assert_not(pp_core_kick(rig->core, PP_DEFAULT_MATCH, 1));
    cr_assert_not(pp_core_kick(rig->core, PP_DEFAULT_MATCH, INT32_MAX));
    cr_assert(pp_core_kick(rig->core, PP_DEFAULT_MATCH, 0));
    assert_dismissed(present, "kicked", "operator");
    cr_assert_eq(pp_core_census(rig->core).players, 0);
}

static void advance_late(int32_t turns, int64_t gap_us)
{
    for (int32_t turn = 0; turn < turns; turn++) pp_core_advance(rig->core, rig->now_us += gap_us);
}

Test(control, one_long_pause_is_not_overload_but_steady_lateness_is)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.overload_us = 50000;
    start_with_a_player();
    pp_denial denial;
    advance_late(1, 5000000);
    for (int32_t tick = 0; tick < 180; tick++) {
        pp_rig_run(rig, 1);
        cr_assert_not(pp_core_census(rig->core).overloaded);
    }
    cr_assert_geq(pp_core_census(rig->core).skipped_ticks, 298);

    advance_late(100, 33000);
    cr_assert_not(start_match("new", &denial));
    cr_assert_eq(denial.rebuff, PP_REBUFF_OVERLOADED);
    cr_assert_eq(pp_core_census(rig->core).refusals[PP_REBUFF_OVERLOADED], 1);
    pp_rig_run(rig, 150);
    cr_assert(start_match("new", &denial));
}

Test(control, real_play_stays_within_a_rate_that_a_flood_breaks)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.max_message_rate = 100;
    pp_rig_client *player = start_with_a_player();
    pp_rig_run(rig, 600);
    cr_assert_not_null(player->connection);
    // {"type": "x"}, which is ignored.
    static const char message[] = "\x81\xa4type\xa1x";
    int32_t sent = 0;
    for (; player->connection && sent < 1000; sent++)
        pp_core_receive(player->connection, rig->now_us, message, sizeof message - 1);
    cr_assert(sent > 190 && sent <= 201, "%d", sent);
    assert_dismissed(player, "flood", "100 a second");
    cr_assert_eq(pp_core_census(rig->core).refusals[PP_REBUFF_MAX_MESSAGE_RATE], 1);
}

Test(control, a_match_ends_after_its_rounds)
{
    rig =
        pp_rig_create(FIELD(""), RULES(", \"rounds\": 2, \"time_limit\": 1, \"intermission\": 0"));
    const pp_rig_client *player = start_with_a_player();
    pp_rig_run(rig, 150);
    const pp_view_round *round = pp_session_view(player->session)->round.rows;
    cr_assert(round->number == 2 && round->over);
    pp_rig_run(rig, 60);
    assert_dismissed(player, "ended", "last round");
}
