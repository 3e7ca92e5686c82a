#include "tests/unit/library/table.h"

TestSuite(mode, .fini = pp_table_close);

static void tell(parapet_client *client, pp_message message)
{
    pp_packet packet;
    pp_message_encode(&message, &packet);
    cr_assert_eq(parapet_link_receive(client, packet.data, packet.size), PARAPET_OK);
}

Test(mode, a_teams_entry_hides_everyones_until_it_is_removed)
{
    parapet_client *client = pp_table_join(NULL);
    cr_assert_str_eq(parapet_published(client, "flag"), "");
    tell(client, (pp_message){PP_MESSAGE_STATE, .state = {0, PP_NONE, "flag", "\"home\""}});
    tell(client, (pp_message){PP_MESSAGE_STATE, .state = {0, 0, "flag", "[1, 2]"}});
    cr_assert_str_eq(parapet_published(client, "flag"), "[1, 2]");
    parapet_entry before, after;
    cr_assert(parapet_get_entry(client, 1, &before, sizeof before) && before.team == 0);
    cr_assert_not(parapet_get_entry(client, 2, &after, sizeof after));

    tell(client, (pp_message){PP_MESSAGE_STATE, .state = {0, 0, "flag", ""}});
    cr_assert(parapet_get_entry(client, 0, &after, sizeof after));
    cr_assert(strcmp(after.key, "flag") == 0 && after.revision != before.revision);
    cr_assert_str_eq(parapet_published(client, "flag"), after.value);
    cr_assert_str_eq(after.value, "\"home\"");
}

Test(mode, a_round_ends_with_a_winner_a_score_and_a_reason)
{
    pp_table_open(NULL, "{\"parapet\": 1, \"score_limit\": 1, \"fog\": false,"
                        " \"units\": {\"soldier\": {\"weapons\": [\"rifle\"]}},"
                        " \"weapons\": {\"rifle\": {\"kind\": \"bullet\", \"damage\": 999}}}");
    parapet_client *client = pp_table_join(NULL);
    pp_table_join(NULL);
    parapet_aim(client, 0, 0, 0);
    parapet_fire(client, 0, RIFLE);
    cr_assert_eq(pp_table_await(client, PARAPET_EVENT_ROUND_END).team, 0);
    pp_table_run(5);
    parapet_match match;
    parapet_team team;
    cr_assert(parapet_get_match(client, &match, sizeof match) && match.round_over);
    cr_assert(match.winner == 0 && parapet_get_team(client, 0, &team, sizeof team));
    cr_assert_eq(team.score, 1);
    ASSERT_SAYS(parapet_published(client, "result"), "score_limit");
}

Test(mode, a_unit_carries_what_it_is_given)
{
    parapet_client *client = pp_table_join(NULL);
    cr_assert_eq(parapet_unit_weapon(client, 1, 0), GRENADE);
    tell(client, (pp_message){PP_MESSAGE_WEAPONS, .weapons = {1, {{RACKET}, 1}}});
    cr_assert_eq(parapet_unit_weapon(client, 1, 0), RACKET);
    cr_assert_eq(parapet_unit_weapon(client, 1, 1), PARAPET_NONE);
    cr_assert(parapet_cooldown(client, 1, RACKET) == 0 && parapet_cooldown(client, 1, RIFLE) == -1);
    cr_assert_eq(parapet_unit_weapon(client, 2, 0), PARAPET_NONE);
}

Test(mode, a_message_is_sent_reliably_or_refused_with_the_reason)
{
    parapet_client *client = pp_table_join(NULL);
    cr_assert_eq(parapet_send(client, "buy", "{\"item\": 3}"), PARAPET_OK);
    parapet_packet packet;
    pp_message sent;
    pp_error error;
    cr_assert(parapet_link_next_packet(client, &packet, sizeof packet) && packet.reliable);
    cr_assert(pp_message_decode(packet.bytes, (size_t)packet.size, &sent, &error));
    cr_assert_str_eq(sent.custom.name, "buy");
    cr_assert_str_eq(sent.custom.value, "{\"item\": 3}");

    cr_assert_eq(parapet_send(client, NULL, NULL), PARAPET_BAD_ARGUMENT);
    cr_assert_eq(parapet_send(client, "buy", "{item"), PARAPET_BAD_ARGUMENT);
    ASSERT_SAYS(parapet_last_error(client), "JSON");
    for (int n = 0; n < 20; n++) cr_assert_eq(parapet_send(client, "wave", NULL), PARAPET_OK);
    cr_assert_eq(parapet_send(client, "wave", NULL), PARAPET_BUSY);
}

Test(mode, the_final_scores_can_be_read_once_the_match_has_ended)
{
    pp_table_open(NULL, "{\"parapet\": 1, \"score_limit\": 1, \"rounds\": 1, \"fog\": false,"
                        " \"units\": {\"soldier\": {\"weapons\": [\"rifle\"]}},"
                        " \"weapons\": {\"rifle\": {\"kind\": \"bullet\", \"damage\": 999}}}");
    parapet_client *client = pp_table_join(NULL);
    pp_table_join(NULL);
    parapet_aim(client, 0, 0, 0);
    parapet_fire(client, 0, RIFLE);
    for (int n = 0; parapet_poll(client) != PARAPET_ENDED; n++) {
        cr_assert_lt(n, 3000);
        pp_table_run(1);
    }
    cr_assert_str_eq(parapet_end_code(client), "ended");
    parapet_match match;
    parapet_player player;
    parapet_map map;
    cr_assert(parapet_get_match(client, &match, sizeof match));
    cr_assert(match.round_over && match.winner == 0);
    cr_assert(parapet_find_player(client, match.player, &player, sizeof player));
    cr_assert(player.kills == 1 && parapet_get_map(client, &map, sizeof map));
    cr_assert_gt(pp_table_unit(client, PARAPET_DRAWN, 0).hp, 0);
    cr_assert_eq(parapet_unit_weapon(client, 0, 0), RIFLE);
    cr_assert_geq(parapet_cooldown(client, 0, RIFLE), 0);
    ASSERT_SAYS(parapet_rules_json(client), "rifle");
    cr_assert_eq(parapet_jump(client, 0), PARAPET_NOT_PLAYING);
    cr_assert_eq(parapet_send(client, "wave", NULL), PARAPET_NOT_PLAYING);
}

static void open_with_script(void)
{
    pp_table_open(NULL, "tests/engines/games/echo.json");
}

Test(mode, a_script_gets_a_message_and_answers_it)
{
    open_with_script();
    parapet_client *client = pp_table_join(NULL);
    cr_assert_eq(parapet_send(client, "buy", "[3, \"épée\", {\"now\": true}]"), PARAPET_OK);
    const parapet_event given = pp_table_await(client, PARAPET_EVENT_GIVE);
    pp_table_run(5);
    cr_assert_str_eq(parapet_published(client, "buy"), "[3,\"épée\",{\"now\":true}]");
    cr_assert_eq(given.weapon, parapet_find_weapon(client, "épée"));
    cr_assert_eq(parapet_unit_weapon(client, 0, 1), given.weapon);
}

Test(mode, a_player_who_leaves_is_gone_at_once_and_its_last_message_arrives)
{
    open_with_script();
    parapet_client *client = pp_table_join(NULL), *other = pp_table_join(NULL);
    parapet_send(client, "resign", "true");
    parapet_leave(client);
    cr_assert_eq(parapet_poll(client), PARAPET_ENDED);
    cr_assert_str_eq(parapet_end_code(client), "left");
    pp_table_run(10);
    parapet_player player;
    cr_assert_not(parapet_find_player(other, 0, &player, sizeof player));
    cr_assert_str_eq(parapet_published(other, "resign"), "\"shadowed\"");
    parapet_leave(NULL);
}
