#include "tests/unit/client/course.h"

#include <string.h>

TestSuite(session, .timeout = 120, .fini = close_course);

static int32_t count_shots(pp_rig_client *client)
{
    int32_t count = 0;
    for (pp_view_event event; pp_session_next_event(client->session, &event);)
        count += event.kind == PP_EVENT_FIRE;
    return count;
}

static void spoil(pp_rig_client *client, int32_t loss_percent)
{
    client->up.jitter_us = client->down.jitter_us = 80000;
    client->up.duplicate_percent = client->down.duplicate_percent = 20;
    client->up.loss_percent = client->down.loss_percent = loss_percent;
}

Test(session, each_tap_runs_once_through_loss_reordering_and_an_outage)
{
    open_course("");
    pp_rig_client *client = enter(player_of(0), 200);
    int32_t taps = 0;
    for (int32_t tick = 0; tick < 900; tick += 9, taps++) {
        spoil(client, 30);
        if (tick > 300 && tick < 390) client->up.loss_percent = 100;
        tell(client, (pp_unit_order){.parts = PP_ORDER_FIRE});
        pp_rig_run(rig, 9);
    }
    pp_rig_run(rig, 120);
    cr_assert_eq(pp_rig_unit(client, 0)->shots_fired, (uint32_t)taps);
    cr_assert_eq(count_shots(client), taps);
    cr_assert_eq(stats_of(client).mismatches + stats_of(client).event_gaps, 0);
}

Test(session, the_largest_squad_can_change_every_order_every_tick)
{
    char rules[256] = ", \"squad\": [\"s\"";
    size_t size = strlen(rules);
    for (int32_t n = 1; n < PP_MAX_SQUAD; n++, size += 4) memcpy(rules + size, ",\"s\"", 5);
    memcpy(rules + size, "]", 2);
    open_course(rules);
    pp_rig_client *client = enter(player_of(1), 200);
    spoil(client, 10);
    pp_rig_run(rig, 30);
    for (int32_t tick = 1; tick <= 120; tick++) {
        for (int32_t place = 0; place < PP_MAX_SQUAD; place++)
            tell(client, (pp_unit_order){.place = place,
                                         .parts = PP_ORDER_MOVE | PP_ORDER_AIM |
                                                  (tick == 3 * place + 1 ? PP_ORDER_FIRE : 0),
                                         .move = {tick % 2 * PP_HALF, 0},
                                         .aim = (pp_angle)(tick + place) << 20});
        pp_rig_run(rig, 1);
        if (tick > 40)
            cr_assert_geq(pp_rig_unit(client, 0)->aim >> 20, (uint32_t)tick - 30,
                          "its orders lag at tick %d", tick);
    }
    pp_rig_run(rig, 60);
    for (int32_t place = 0; place < PP_MAX_SQUAD; place++) {
        const pp_body *body = pp_rig_unit(client, place);
        cr_assert(body->aim == (pp_angle)(120 + place) << 20 && body->move.x == 0);
        cr_assert_eq(body->shots_fired, 1);
    }
    cr_assert_not(pp_session_order(client->session, &(pp_unit_order){.place = PP_MAX_SQUAD}));
}

Test(session, on_a_new_link_it_keeps_its_place_its_content_and_what_it_holds)
{
    open_course("");
    pp_rig_client *other = enter(player_of(0), 0), *client = enter(player_of(1), 100);
    tell(client, (pp_unit_order){.parts = PP_ORDER_MOVE, .move = {PP_ONE, 0}});
    pp_rig_run(rig, 30);
    const pp_level *level = pp_session_scene(client->session)->level;
    pp_rig_cut(client);
    tell(other, (pp_unit_order){.parts = PP_ORDER_FIRE});
    pp_rig_run(rig, 200);
    cr_assert_eq(pp_rig_unit(client, 0)->move.x, 0);
    pp_rig_reconnect(client);
    pp_rig_run(rig, 60);
    cr_assert_eq(pp_session_welcome(client->session)->player, 1);
    cr_assert_eq(pp_session_scene(client->session)->level, level);
    cr_assert_eq(pp_rig_unit(client, 0)->move.x, PP_ONE);
    cr_assert(count_shots(client) == 1 && stats_of(client).reconnects == 1);
}

Test(session, sessions_with_one_cache_share_a_level_and_download_it_once)
{
    open_course("");
    pp_session_def def = player_of(PP_NONE);
    def.cache = pp_content_cache_create();
    pp_rig_client *first = enter(def, 0);
    const int64_t first_bytes = stats_of(first).bytes_in - stats_of(first).delta_bytes;
    pp_rig_client *second = enter(def, 0);
    cr_assert_eq(pp_session_scene(first->session)->level, pp_session_scene(second->session)->level);
    cr_assert_lt(stats_of(second).bytes_in - stats_of(second).delta_bytes,
                 first_bytes - first->welcome.content_size);
    close_course();
    pp_content_cache_destroy(def.cache);
}

/// What it costs the first unit to reach a tile within 6, or -1.
static int64_t cost_to(pp_rig_client *client, int32_t i, int32_t j)
{
    pp_reached_tile tiles[128];
    const int32_t body = pp_session_view(client->session)->own.rows[0].id;
    const int32_t count =
        pp_session_reach(client->session, body, 6 * PP_ONE, tiles, PP_COUNT_OF(tiles));
    for (int32_t n = 0; n < count; n++) {
        cr_assert(tiles[n].cost <= 6 * PP_ONE && (n == 0 || tiles[n].cost >= tiles[n - 1].cost));
        if (tiles[n].i == i && tiles[n].j == j) return tiles[n].cost / PP_ONE;
    }
    return -1;
}

Test(session, reach_follows_costs_and_the_doors_as_they_are_known)
{
    open_course("");
    pp_rig_client *client = enter(player_of(0), 0);
    cr_assert(cost_to(client, 5, 5) == 0 && cost_to(client, 4, 5) == 3 &&
              cost_to(client, 2, 5) == 5);
    tell(client, (pp_unit_order){.parts = PP_ORDER_GOTO, .goal_i = 4, .goal_j = 7});
    pp_rig_run(rig, 90);
    for (int32_t uses = 0; uses < 3; uses++) {
        cr_assert_eq(cost_to(client, 4, 9), uses % 2 ? 2 : -1);
        tell(client, (pp_unit_order){.parts = PP_ORDER_USE});
        pp_rig_run(rig, 10);
    }
    pp_reached_tile tiles[2];
    const int32_t body = pp_session_view(client->session)->own.rows[0].id;
    cr_assert_eq(pp_session_reach(client->session, body, 99 * PP_ONE, tiles, 2), 2);
    cr_assert_eq(pp_session_reach(client->session, body, 0, tiles, 2), 1);
    cr_assert_eq(pp_session_reach(client->session, body + 99, PP_ONE, tiles, 2), -1);
}

static void hand(pp_session *session, pp_message message)
{
    pp_packet packet;
    pp_message_encode(&message, &packet);
    pp_session_receive(session, 0, packet.data, packet.size);
}

static void assert_refuses(pp_message message, const char *words)
{
    pp_error error;
    const pp_session_def def = pp_default_session_def();
    pp_session *session = pp_session_create(&def, &error);
    pp_session_start(session, 0);
    hand(session,
         (pp_message){PP_MESSAGE_WELCOME,
                      .welcome = {.send_every = 1, .content_hash = "abc", .content_size = 3}});
    hand(session, message);
    cr_assert_eq(pp_session_state_of(session), PP_SESSION_ENDED);
    cr_assert_not_null(strstr(pp_session_goodbye(session)->reason, words), "%s",
                       pp_session_goodbye(session)->reason);
    bool reliable;
    const pp_packet *last = pp_session_next_packet(session, &reliable);
    cr_assert(reliable && pp_message_decode(last->data, last->size, &message, &error));
    cr_assert_str_eq(message.goodbye.code, "malformed");
    pp_session_destroy(session);
}

Test(session, a_server_that_makes_no_sense_is_told_why_it_is_left)
{
    const uint8_t *bytes = (const uint8_t *)"\x92\x80\x80\x80";
    assert_refuses((pp_message){PP_MESSAGE_CONTENT, .content = {1, {bytes, 1}}}, "out of place");
    assert_refuses((pp_message){PP_MESSAGE_CONTENT, .content = {0, {bytes, 4}}}, "out of place");
    assert_refuses((pp_message){PP_MESSAGE_CONTENT, .content = {0, {bytes, 3}}}, "hash");
    assert_refuses((pp_message){PP_MESSAGE_EVENTS, .events = {.events = {bytes, 3}}},
                   "out of turn");
}

Test(session, a_bad_definition_is_refused_by_name)
{
    pp_error error;
    pp_session_def def = pp_default_session_def();
    def.name = "caf\xe9";
    cr_assert_null(pp_session_create(&def, &error));
    cr_assert_str_eq(error.message, "the player's name is not UTF-8");
    char match[65] = {0};
    def.match = memset(match, 'm', 64);
    cr_assert_null(pp_session_create(&def, &error));
    cr_assert_str_eq(error.message, "the match's name has 64 bytes; the limit is 63");
}

Test(session, players_and_spectators_work_with_and_without_prediction)
{
    open_course("");
    for (int32_t n = 0; n < 4; n++) {
        pp_session_def def = player_of(1);
        def.predict = n % 2;
        def.spectate = n / 2;
        pp_rig_client *client = enter(def, 50);
        cr_assert_eq(pp_session_order(client->session, &(pp_unit_order){.parts = PP_ORDER_FIRE}),
                     !def.spectate);
        pp_rig_run(rig, 20);
        const pp_view *drawn = pp_session_drawn(client->session);
        cr_assert_eq(drawn == pp_session_view(client->session), !def.predict);
        if (!def.spectate) cr_assert_eq(pp_rig_unit(client, 0)->shots_fired, 1);
    }
}
