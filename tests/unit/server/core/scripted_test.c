// What a script does to clients, through the real core: teams, unit types and the match's end.
#include "server/core/state.h"
#include "tests/unit/server/core/fixture.h"

TestSuite(scripted, .fini = destroy_rig, .timeout = 60);

#define TWO_TYPES(more) \
    "{\"parapet\": 1, \"squad\": [\"s\"], \"units\": {\"s\": {\"weapons\": [\"laser\"]}," \
    "\"heavy\": {\"speed\": 2, \"weapons\": [\"rifle\", \"laser\"]}}, \"weapons\": {" \
    "\"laser\": {\"kind\": \"hitscan\"}, \"rifle\": {\"kind\": \"bullet\"}}" more "}"

static pp_rig_client *blue, *red;

static void start(const char *rules, const char *lua)
{
    rig = pp_rig_create(YARDS, rules);
    rig->rules.script = "mode.lua";
    rig->game.script = (pp_script_source){"mode.lua", {(const uint8_t *)lua, strlen(lua)}};
    blue = join_team(0);
    red = join_team(1);
    pp_rig_settle(rig);
}

static void say(pp_rig_client *client, const char *name)
{
    pp_error error;
    cr_assert(pp_session_send(client->session, name, NULL, &error), "%s", error.message);
    pp_rig_run(rig, 8);
}

Test(scripted, a_player_who_changes_team_comes_back_knowing_only_what_that_team_does)
{
    start(TWO_TYPES(""), "function on.start() game.publish('a', 0, 0) game.publish('b', 1, 1) end\n"
                         "function on.message(player) game.set_team(player, 1) end");
    pp_rig_client *stayer = join_team(0);
    pp_rig_settle(rig);
    say(blue, "defect");
    cr_assert(!blue->connection && blue->goodbye.code[0] == '\0');
    pp_rig_reconnect(blue);
    pp_rig_settle(rig);
    pp_rig_run(rig, 8);
    cr_assert(blue->welcome.team == 1 && blue->welcome.player == 0);
    const pp_view *view = pp_session_view(blue->session);
    cr_assert(view->bodies.count == 2 &&
              view->bodies.rows[0].team + view->bodies.rows[1].team == 2);
    const pp_published *published = pp_session_published(blue->session);
    cr_assert(!pp_published_find(published, "a", 0) && pp_published_find(published, "b", 1));
    view = pp_session_view(stayer->session);
    cr_assert(view->bodies.count == 1 && view->players.rows[0].team == 1);
    const int32_t *sizes = red->connection->match->team_sizes;
    cr_assert(sizes[0] == 1 && sizes[1] == 2);
    for (const pp_rig_client *client = rig->clients; client; client = client->next)
        cr_assert_eq(pp_session_stats_of(client->session).mismatches, 0);
}

Test(scripted, a_client_wields_and_predicts_the_type_that_was_deployed)
{
    start(TWO_TYPES(""),
          "function on.deploy(player) return player.team == 0 and 'heavy' or nil end");
    pp_rig_run(rig, 8);
    const pp_arms arms = pp_session_weapons(blue->session, 0);
    cr_assert(arms.count == 2 && arms.weapons[0] == RIFLE);
    cr_assert_eq(pp_session_weapons(red->session, 0).count, 1);
    give(blue, walk(1, 0));
    give(red, walk(1, 0));
    pp_rig_run(rig, 60);
    cr_assert_eq(pp_session_stats_of(blue->session).corrections,
                 pp_session_stats_of(red->session).corrections);
    cr_assert_lt(pp_rig_unit(blue, 0)->motion.at.x, 8 * PP_ONE);
}

Test(scripted, a_match_ends_in_play_in_a_lobby_and_after_a_round_with_no_intermission)
{
    const char *const at_once = "function on.message() game.end_match(1, 'won') end";
    const char *const cases[][2] = {{TWO_TYPES(", \"intermission\": 0"), at_once},
                                    {TWO_TYPES(", \"intermission\": 0, \"turns\": {}"), at_once},
                                    {TWO_TYPES(", \"intermission\": 0"),
                                     "function on.message() game.end_round(1, 'won') end\n"
                                     "function on.finish() game.end_match() end"}};
    for (size_t n = 0; n < PP_COUNT_OF(cases); n++) {
        if (n > 0) destroy_rig();
        start(cases[n][0], cases[n][1]);
        say(blue, "resign");
        cr_assert_eq(pp_rig_world(red)->round.number, 1);
        cr_assert_str_eq(pp_published_find(pp_session_published(red->session), "result", PP_NONE),
                         "{\"winner\":1,\"reason\":\"won\"}");
        pp_rig_run(rig, 60);
        assert_dismissed(red, "ended", "last round");
    }
}
